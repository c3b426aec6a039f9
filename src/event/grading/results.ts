// The common model of results, from which the terminal output, the board, CSV and JSON are written.
import { formatCount } from '../../common/counts.js';
import type { Cell as CsvCell } from '../../common/csv.js';
import { describeReading } from '../../robot/model/describe-reading.js';
import { describeEnd, describeOutcome, type Entry } from './entry.js';
import type { Event } from './event.js';
import { describeDistance, describeTotals, type Grade, selectBestPerTeam, sortByRank } from './grades.js';
import { describeOptimum, formatOptimumRange, type Optimum } from './optimum.js';
import type { Standing } from './standings.js';

export interface Column {
  readonly title: string;
  /** On a board, in ems. The team's column has none, and fills the remaining width. */
  readonly width?: number;
  readonly isNumeric?: boolean;
  /** Its title is the organiser's own, and keeps its case. */
  readonly isMaze?: boolean;
}

export type Cell = string | { readonly outcome: Entry['outcome']; readonly text: string };

/** A row starts with a rank and a team. */
export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  readonly footer?: readonly string[];
}

/** It reveals no solution: no card, and no cause, since a cause may quote its card. */
export interface Board extends Table {
  readonly title: string;
  /** Sentences under the title. */
  readonly notes: readonly string[];
  /** When an event's board was written. Such a board is paginated. */
  readonly updated?: string;
  /** Set if a watch wrote the board, which then polls its file. */
  readonly watch?: 'on' | 'stopped';
}

export interface Results {
  readonly json: unknown;
  buildCsv(): CsvCell[][];
  buildBoard(): Board;
}

const RANK_AND_TEAM = [{ title: 'rank', width: 3, isNumeric: true }, { title: 'team' }];
/** More columns would make the font too small on a projector. */
const MAX_BOARD_MAZES = 8;

// biome-ignore format: one list
const GRADE_FIELDS = [
  'rank', 'team', 'outcome', 'length', 'optimum', 'distance', 'distanceAtLeast', 'distanceAtMost', 'slot', 'card',
  'cause', 'file', 'place', 'time', 'goal',
] as const;
const STANDING_FIELDS = ['rank', 'team', 'solved', 'total', 'time', 'goal'] as const;

/** How every release's CSV for one maze begins. */
export const RESULTS_CSV_PREFIX = 'rank,team,outcome,length,optimum,distance,';

export function buildGradeResults(grades: readonly Grade[], optimum: Optimum, title: string): Results {
  return {
    json: grades,
    buildCsv: () => [
      [...GRADE_FIELDS],
      ...sortByRank(grades).map((row) =>
        GRADE_FIELDS.map((field) => (field === 'card' ? row.card?.join(' ') : row[field])),
      ),
    ],
    buildBoard: () => ({
      title,
      notes: [describeTotals(grades), describeOptimum(optimum), ...describeReading(grades[0])],
      ...buildGradeTable(selectBestPerTeam(grades), describeEnd),
    }),
  };
}

function describeGrade(row: Grade): string {
  const isBeaten = row.outcome === 'goal' && row.rank === null;
  return describeOutcome(row) + (isBeaten ? ', and another of its cards is ranked' : '');
}

export function buildGradeTable(grades: readonly Grade[], describe = describeGrade): Table {
  return {
    columns: [
      ...RANK_AND_TEAM,
      { title: 'length', width: 4, isNumeric: true },
      { title: 'distance', width: 6, isNumeric: true },
      { title: 'result', width: 21 },
    ],
    rows: grades.map((row) => [
      ...[`${row.rank ?? '-'}`, row.team, `${row.length ?? ''}`, describeDistance(row)],
      { outcome: row.outcome, text: describe(row) },
    ]),
  };
}

export interface EventView extends Pick<Board, 'updated' | 'watch'> {
  readonly event: Event;
  readonly standings: readonly Standing[];
  /** For each maze, if they were asked for. */
  readonly optima?: readonly Optimum[];
  /** The numbers of entries whose status is `refused` and `late`. */
  readonly refusedCount: number;
  readonly lateCount: number;
  /** How many files are still to be read. */
  readonly pendingCount: number;
}

export function buildStandingResults(view: EventView): Results {
  const { event, standings, refusedCount, lateCount, pendingCount, updated, watch } = view;
  const notes = [
    event.mazes.length > MAX_BOARD_MAZES
      ? `Slots in each best card, for the last ${MAX_BOARD_MAZES} mazes.`
      : 'Slots in each best card.',
    ...describeScoring(event),
    event.closes && `Closing time: ${event.closes}.`,
    standings.some(({ doubt }) => doubt) && 'Teams whose times are in doubt share a rank.',
    refusedCount > 0 && `Not counted: ${formatCount(refusedCount, 'card')}. Ask at the desk.`,
    lateCount > 0 && `Late: ${formatCount(lateCount, 'card')}.`,
    pendingCount > 0 && `Still reading ${formatCount(pendingCount, 'file')}.`,
  ].flatMap((note) => note || []);
  return {
    json: standings,
    buildCsv: () => [
      [...STANDING_FIELDS, ...event.mazes.map(({ name }) => name)],
      ...standings.map((row) => [
        ...STANDING_FIELDS.map((field) => (field === 'time' ? (row.time ?? row.tieBreak) : row[field])),
        ...row.mazes.map(({ length }) => length),
      ]),
    ],
    buildBoard: () => {
      const table = buildStandingTable(view, MAX_BOARD_MAZES);
      // On the public board, a team that has solved nothing has no rank.
      const rows = table.rows.map((row, i) => (standings[i].solved > 0 ? row : row.with(0, '')));
      return { title: event.title, notes, updated, watch, ...table, rows };
    },
  };
}

export function describeScoring(event: Event): string[] {
  const isAllScored = event.mazes.every(({ scored }) => scored);
  return [...(isAllScored ? [] : ['A maze in brackets is not scored.']), ...describeReading(event)];
}

/** The table has the last `maxMazes` mazes, and a column of times if a time decides a rank. */
export function buildStandingTable(view: EventView, maxMazes = view.event.mazes.length): Table {
  const { event, standings, optima } = view;
  const times = standings.flatMap(({ tieBreak }) => tieBreak ?? []);
  const DATE = /\d{4}-\d\d-\d\d (?=\d)/g;
  const isOneDay = new Set(times.join().match(DATE)).size === 1;
  const keepIfTimed = <T>(cell: T): T[] => (times.length > 0 ? [cell] : []);
  const takeLast = <T>(mazes: readonly T[]): T[] => mazes.slice(-maxMazes);
  const optimumCells = optima && takeLast(optima).map(formatOptimumRange);
  return {
    columns: [
      ...RANK_AND_TEAM,
      ...takeLast(event.mazes).map(({ name, scored }) => ({
        title: scored ? name : `(${name})`,
        width: 4.2,
        isNumeric: true,
        isMaze: true,
      })),
      { title: 'solved', width: 3.8, isNumeric: true },
      { title: 'total', width: 3.2, isNumeric: true },
      ...keepIfTimed({ title: 'time', width: 6.5, isNumeric: true }),
    ],
    rows: standings.map(({ rank, team, mazes, solved, total, tieBreak }) => [
      ...[`${rank}`, team],
      ...takeLast(mazes).map(({ length, attempts }) => `${length ?? (attempts > 0 ? 'tried' : '')}`),
      ...[`${solved}`, `${total}`],
      ...keepIfTimed((isOneDay ? tieBreak?.replace(DATE, '') : tieBreak) ?? ''),
    ]),
    footer: optimumCells && ['', 'optimum', ...optimumCells, '', '', ...keepIfTimed('')],
  };
}
