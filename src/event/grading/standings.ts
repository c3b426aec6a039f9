// An event's teams, ranked by their best attempt on each maze.
import { quoteText } from '../../common/input-error.js';
import type { Reading } from '../../robot/model/reading.js';
import type { Event } from './event.js';
import type { EventEntry, GradingResult } from './grader.js';
import {
  findOrderAmbiguity,
  isBefore,
  NO_TIME,
  pickEarlier,
  pickLater,
  type Timestamp,
} from './timestamp.js';

export interface Standing {
  readonly team: string;
  /** One more than the number of teams above it. */
  readonly rank: number;
  readonly solved: number;
  /** The slots in its best cards. */
  readonly total: number;
  /** When the last of its best cards arrived, as an ISO date. Null if unknown. */
  readonly time: string | null;
  /** That time as text, if another team ties with it on every other criterion. */
  readonly tieBreak: string | null;
  /** Why the times cannot order the teams that share its rank. */
  readonly doubt: string | null;
  readonly goal: Reading;
  /** In the event's order. */
  readonly mazes: readonly MazeScore[];
}

/** With the length and the source of the best card, if any reaches the goal. */
interface MazeScore {
  readonly name: string;
  readonly scored: boolean;
  readonly attempts: number;
  readonly length: number | null;
  readonly file: string | null;
  readonly place: string | null;
}

/** A team's cards on one maze. */
interface BestAttempt {
  attempts: number;
  entry?: EventEntry;
  /** When it first had a card that short. */
  timestamp: Timestamp;
}

interface TeamScore {
  readonly team: string;
  readonly bests: readonly BestAttempt[];
  readonly solved: number;
  /** A bit for each scored maze that it solved. A later maze outweighs all those before. */
  readonly solvedMask: number;
  readonly total: number;
  readonly timestamp: Timestamp;
}

export interface Ranking {
  /** Every team, by rank, and in the event's order where they tie. */
  readonly standings: readonly Standing[];
  /** Each team's best card on each maze. */
  readonly bestCards: readonly EventEntry[];
  /** A line for each rank that is shared because the times are ambiguous. */
  readonly ambiguities: readonly string[];
}

export function rankTeams(event: Event, grading: GradingResult): Ranking {
  const compareScores = (a: TeamScore, b: TeamScore): number =>
    b.solved - a.solved || b.solvedMask - a.solvedMask || a.total - b.total;
  const scores = scoreTeams(event, grading).sort(compareScores);
  const standings: Standing[] = [];
  const ambiguities: string[] = [];
  while (standings.length < scores.length) {
    const equalScores = scores.filter((score) => compareScores(score, scores[standings.length]) === 0);
    const showsTimes = equalScores.length > 1 && equalScores.some(({ timestamp }) => timestamp !== NO_TIME);
    for (const tied of splitByTime(equalScores)) {
      const rank = standings.length + 1;
      const doubt = findAmbiguity(tied.map(({ timestamp }) => timestamp)) ?? null;
      const teams = tied.map(({ team }) => quoteText(team)).join(' and ');
      if (doubt) ambiguities.push(`${teams} share a rank, since their order is in doubt: ${doubt}`);
      for (const { team, bests, solved, total, timestamp } of tied)
        standings.push({
          team,
          rank,
          solved,
          total,
          time: timestamp.instant === undefined ? null : new Date(timestamp.instant).toISOString(),
          tieBreak: showsTimes ? timestamp.text : null,
          doubt,
          goal: event.goal,
          mazes: bests.map(({ attempts, entry }, i) => ({
            name: event.mazes[i].name,
            scored: event.mazes[i].scored,
            attempts,
            length: entry?.length ?? null,
            file: entry?.file ?? null,
            place: entry?.place ?? null,
          })),
        });
    }
  }
  const bestCards = scores.flatMap(({ bests }) => bests.flatMap(({ entry }) => entry ?? []));
  return { standings, bestCards, ambiguities };
}

function scoreTeams({ teams, mazes }: Event, { timestamps }: GradingResult): TeamScore[] {
  const createBests = (): Map<string, BestAttempt> =>
    new Map(mazes.map(({ name }) => [name, { attempts: 0, timestamp: NO_TIME }]));
  const byTeam = new Map(teams.map((team) => [team, createBests()]));
  for (const [entry, timestamp] of timestamps) {
    const best = entry.status === 'counted' && byTeam.get(entry.team)?.get(entry.maze ?? '');
    if (!best) continue;
    best.attempts++;
    const shortest = best.entry?.length ?? Infinity;
    if (entry.outcome !== 'goal' || entry.length > shortest) continue;
    if (entry.length < shortest || isBefore(timestamp, best.timestamp)) best.entry = entry;
    best.timestamp = entry.length < shortest ? timestamp : pickEarlier(best.timestamp, timestamp);
  }
  return [...byTeam].map(([team, byMaze]) => {
    const bests = [...byMaze.values()];
    const solvedBests = bests.filter(({ entry }, i) => entry && mazes[i].scored);
    return {
      team,
      bests,
      solved: solvedBests.length,
      solvedMask: bests.reduce((bits, best, i) => bits + (solvedBests.includes(best) ? 2 ** i : 0), 0),
      total: solvedBests.reduce((sum, { entry }) => sum + (entry?.length ?? 0), 0),
      timestamp:
        solvedBests.length > 0 ? solvedBests.map(({ timestamp }) => timestamp).reduce(pickLater) : NO_TIME,
    };
  });
}

/** Partitions `equalScores` so that every timestamp of a group is certainly before all of the next. */
function splitByTime(equalScores: readonly TeamScore[]): TeamScore[][] {
  const getStart = ({ timestamp }: TeamScore): number => timestamp.intervals[0][0];
  const sorted = equalScores.toSorted(
    (a, b) => Number(getStart(a) > getStart(b)) - Number(getStart(a) < getStart(b)),
  );
  const groups: TeamScore[][] = [];
  for (let start = 0, end = 0, i = 0; i < sorted.length; i++) {
    const lastOverlap = sorted.findLastIndex(({ timestamp }) => !isBefore(sorted[i].timestamp, timestamp));
    end = Math.max(end, lastOverlap);
    if (i < end) continue;
    groups.push(sorted.slice(start, i + 1).sort((a, b) => equalScores.indexOf(a) - equalScores.indexOf(b)));
    start = i + 1;
  }
  return groups;
}

/** In a group, either all tie exactly with the first or the order of some pair is ambiguous. */
function findAmbiguity([first, ...others]: readonly Timestamp[]): string | undefined {
  return others.map((timestamp) => findOrderAmbiguity(first, timestamp)).find(Boolean);
}
