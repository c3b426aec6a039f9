// The record of a graded card, for a single maze and for an event.
import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import type { Card } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { getReading, type Reading } from '../../robot/model/reading.js';
import { CardRun, type Step, type Verdict } from '../../robot/model/simulator.js';
import { formatSquareLocation } from '../../robot/model/square-selectors.js';
import { describeHoles } from '../punchcard/hole-rows.js';
import { type Attempt, describeSource } from './attempt.js';

interface EntrySource extends Pick<Attempt, 'file' | 'place' | 'row' | 'page' | 'time' | 'maze'> {
  readonly team: string;
  /** Cards that name the same team are its attempts. With `file`, each card is ranked separately. */
  readonly teamFrom: NonNullable<Attempt['teamFrom']> | 'file';
  readonly goal: Reading;
}

interface UnreadableResult extends Pick<Attempt, 'holes' | 'doubtful'> {
  readonly outcome: 'unreadable';
  readonly slot: null;
  readonly length: null;
  readonly card: null;
  /** `cause` is `problem` prefixed with the file's name. */
  readonly cause: string;
  readonly problem: string;
}

export type Entry = EntrySource &
  ((Verdict & { readonly card: Card; readonly trace?: Step[] }) | UnreadableResult);

/** Runs `attempt.card` on `maze`. If `maxSteps` is positive, the entry has a trace of that many steps. */
export function runAttempt(attempt: Attempt, maze: Maze, slots: number, maxSteps = 0): Entry {
  const { card } = attempt;
  if (!card) return createUnreadableEntry(attempt, getReading(maze));
  const run = new CardRun(maze, card, { slots });
  const trace = maxSteps > 0 && { trace: run.getFirstSteps(maxSteps) };
  return Object.assign(getSource(attempt, getReading(maze)), run.verdict, { card, ...trace });
}

/** The entry of an attempt that has a `problem`. */
export function createUnreadableEntry(attempt: Attempt, goal: Reading): Entry {
  const { file, place, line, holes, doubtful = [] } = attempt;
  const problem = attempt.problem + (holes && !attempt.card ? `. It reads ${describeHoles(holes)}` : '');
  const name = describeSource({ file: file === '-' ? 'standard input' : file, place });
  return {
    ...getSource(attempt, goal),
    ...{ outcome: 'unreadable', slot: null, length: null, card: null },
    cause: new InputError(problem, line, name).message,
    problem: new InputError(problem, line).message,
    holes,
    doubtful,
  };
}

function getSource(attempt: Attempt, goal: Reading): EntrySource {
  const { file, team = '', teamFrom, place, row, page, time, maze } = attempt;
  return { file, team, teamFrom: teamFrom ?? 'file', place, row, page, time, maze, goal };
}

/** Where the run ended, to follow `entry.outcome`. It reveals none of the card's instructions. */
export function describeEnd(entry: Entry): string {
  if (entry.outcome === 'unreadable') return '';
  const { slot, length, pose } = entry;
  return {
    goal: `in slot ${slot} of ${length}`,
    crash: `in slot ${slot} at ${formatSquareLocation(pose)}`,
    stopped: `after ${formatCount(length, 'slot')} at ${formatSquareLocation(pose)}`,
    invalid: `at slot ${slot}`,
  }[entry.outcome];
}

/** `describeEnd` with the cause, for the organiser. */
export function describeOutcome(entry: Entry): string {
  if (entry.outcome === 'unreadable') return `(${entry.problem})`;
  if (entry.outcome === 'stopped') return `${describeEnd(entry)}, short of the goal`;
  return describeEnd(entry) + (entry.cause ? `: ${entry.cause}` : '');
}
