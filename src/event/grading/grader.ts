// Applies the rulings, assigns each attempt a team, a maze and a timestamp, and runs it.
import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import { getCardLength } from '../../robot/model/card.js';
import type { ArrivalLog } from './arrivals.js';
import { type Attempt, type AttemptNames, type CardFile, describeSource } from './attempt.js';
import { createUnreadableEntry, type Entry, runAttempt } from './entry.js';
import type { Event } from './event.js';
import { Roster } from './roster.js';
import { applyHoleRulings, describeRuling, type Ruling } from './rulings.js';
import { createUnknownTime, TimeParser } from './times.js';
import { NO_TIME, type Timestamp } from './timestamp.js';

/** An entry with its status. Unless it is `unreadable`, `team` and `maze` are names from the settings. */
export type EventEntry = Entry & {
  /** `refused` means unreadable, or not attributable to a team and a maze. */
  readonly status: 'counted' | 'refused' | 'late' | 'void' | 'blank';
  readonly rulings: readonly string[];
};

export interface GradingResult {
  readonly entries: readonly EventEntry[];
  readonly timestamps: ReadonlyMap<EventEntry, Timestamp>;
  readonly times: TimeParser;
  /** A line for each card that is validly excluded, and each time that is missing or unreadable. */
  readonly notices: readonly string[];
  /** A line for each error that the organiser has to resolve. */
  readonly problems: readonly string[];
}

interface GradedAttempt {
  readonly entry: EventEntry;
  readonly timeProblem?: string;
  /** The reason for each of its rulings that was not applied. */
  readonly rejected: ReadonlyMap<Ruling, string>;
}

/** Caches results, so that each attempt runs once however often `gradeFiles` is called. */
export class Grader {
  private readonly roster: Roster;
  private readonly rulingsByCard: Map<string, Ruling[]>;
  private readonly cache = new WeakMap<Attempt, GradedAttempt>();

  constructor(
    readonly event: Event,
    private readonly rulings: readonly Ruling[],
  ) {
    this.roster = new Roster(event);
    this.rulingsByCard = Map.groupBy(rulings, ({ card }) => card.normalize());
  }

  /** `isComplete` is false while files remain to be read, when an unmatched ruling is not yet an error. */
  gradeFiles(files: readonly CardFile[], arrivals: ArrivalLog, isComplete = true): GradingResult {
    const attempts = files.flatMap((file) =>
      file.attempts.map((attempt) => ({ file, attempt, ...this.gradeAttempt(file.name, attempt) })),
    );
    const timeTexts = attempts.flatMap(({ entry }) => (entry.status === 'void' ? [] : (entry.time ?? [])));
    const times = new TimeParser(this.event, timeTexts);
    const wasWatchedAtClose = Date.parse(arrivals.watched ?? '') >= times.closes;
    const timestamps = new Map<EventEntry, Timestamp>();
    const [notices, problems]: string[][] = [[], []];
    let untimedCount = 0;

    for (const { file, attempt, entry: graded, timeProblem } of attempts) {
      const source = describeSource(attempt);
      const timestamp = timeProblem
        ? createUnknownTime(timeProblem)
        : graded.time
          ? times.parseTimestamp(graded.time)
          : (arrivals.getTimestamp(file, attempt, times) ?? NO_TIME);
      const isLate = timestamp === NO_TIME ? wasWatchedAtClose && !attempt.row : times.isLate(timestamp);
      const isOpen = graded.status === 'counted' || (graded.status === 'refused' && attempt.content);
      const entry: EventEntry = isLate && isOpen ? { ...graded, status: 'late' } : graded;
      timestamps.set(entry, timestamp);

      const teamSuffix = !attempt.card && attempt.team ? ` (${attempt.team})` : '';
      if (entry.status === 'refused')
        problems.push(`${entry.cause}`.replace(source, () => source + teamSuffix));
      else if (entry.status === 'blank') notices.push(`${source}: a blank card`);
      else if (entry.status === 'void') notices.push(`${source}: void, by a ruling`);
      else if (entry.status === 'late') {
        const timeSuffix = timestamp === NO_TIME ? '' : ` (${timestamp.text})`;
        notices.push(`${source}: late, since ${entry.team || 'it'} came after the close${timeSuffix}`);
      } else if (isLate === null && entry.outcome === 'goal') {
        const ambiguity = timestamp.ambiguity ?? timestamp.frame?.ambiguity;
        problems.push(`${source}: counted, but it may be late: ${ambiguity}`);
      } else if (timestamp.intervals[0][1] === Infinity && timestamp.ambiguity)
        notices.push(`${timeProblem ? attempt.file : source}: the time is unknown: ${timestamp.ambiguity}`);
      else if (timestamp === NO_TIME) untimedCount++;
    }
    if (untimedCount > 0 && this.event.closes && isComplete)
      notices.push(`the close cannot keep out ${formatCount(untimedCount, 'card')} with no time`);

    for (const line of this.listUnappliedRulings(attempts, isComplete)) problems.push(line);
    return { entries: [...timestamps.keys()], timestamps, times, notices: [...new Set(notices)], problems };
  }

  private listUnappliedRulings(
    attempts: readonly (GradedAttempt & { file: CardFile; attempt: Attempt })[],
    isComplete: boolean,
  ): string[] {
    if (this.rulings.length === 0) return [];
    const rejected = new Map(attempts.flatMap(({ rejected }) => [...rejected]));
    const cards = new Set(attempts.map(({ file, attempt }) => formatCardName(file.name, attempt)));
    return this.rulings.flatMap((ruling) => {
      const { card, line } = ruling;
      const reason = isComplete && !cards.has(card.normalize()) ? 'it matches no card' : rejected.get(ruling);
      return reason ? `rulings.yaml, line ${line}: the ruling on ${card} is not applied: ${reason}` : [];
    });
  }

  /** `name` is that of the attempt's `CardFile`. */
  gradeAttempt(name: string, original: Attempt): GradedAttempt {
    const cached = this.cache.get(original);
    if (cached) return cached;
    let attempt = original;
    const applied: Ruling[] = [];
    const rejected = new Map<Ruling, string>();
    for (const ruling of this.rulingsByCard.get(formatCardName(name, original)) ?? [])
      try {
        attempt = this.applyRuling(ruling, attempt);
        applied.push(ruling);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        rejected.set(ruling, error.reason);
      }

    const team = applied.findLast((ruling) => ruling.team)?.team;
    const maze = applied.findLast((ruling) => ruling.maze)?.maze;
    const entry = this.buildEntry(attempt, name, { team, maze });
    const isBlank = attempt.page && attempt.card && getCardLength(attempt.card) === 0;
    const baseStatus = isBlank ? 'blank' : entry.outcome === 'unreadable' ? 'refused' : 'counted';
    const status = applied.some((ruling) => ruling.void) ? 'void' : baseStatus;
    const graded: GradedAttempt = {
      entry: Object.assign(entry, { status, rulings: applied.map(describeRuling) } as const),
      timeProblem: attempt.timeProblem,
      rejected,
    };
    this.cache.set(original, graded);
    return graded;
  }

  /** Applies all of `ruling` except `team` and `maze`, which are only validated. Throws InputError. */
  private applyRuling(ruling: Ruling, attempt: Attempt): Attempt {
    const { was, team, maze, time } = ruling;
    if (was !== attempt.content) throw new InputError('the card has changed since');
    if (team) this.roster.resolveTeam(team);
    if (maze) this.roster.resolveMaze(maze);
    const ambiguity = time && new TimeParser(this.event).parseTimestamp(time).ambiguity;
    if (ambiguity) throw new InputError(ambiguity);
    return { ...applyHoleRulings(attempt, ruling), ...(time && { time, timeProblem: undefined }) };
  }

  private buildEntry(attempt: Attempt, fileName: string, overrides: AttemptNames): Entry {
    const path = fileName.replace(/(?<=[^/])\.[^./]*$/, '').split('/');
    const { goal } = this.event;
    if (!attempt.card) return createUnreadableEntry(attempt, goal);
    try {
      const { team, maze } = this.roster.attributeAttempt(attempt, path, overrides);
      return runAttempt({ ...attempt, team, maze: maze.name }, maze.maze, maze.slots);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return createUnreadableEntry({ ...attempt, problem: error.reason }, goal);
    }
  }
}

/** A ruling's `card` field. It is normalised, since macOS may store a file's name decomposed (NFD). */
export function formatCardName(file: string, { place }: Pick<Attempt, 'place'>): string {
  return describeSource({ file, place }).normalize();
}
