// The result rows of `zoe bench`, one for each run.
import { type Cell, formatCsv } from '../../common/csv.js';
import type { StopReason } from '../limits.js';
import type { Status } from '../result.js';
import type { SpaceCheck } from './check.js';
import type { Fields, InstanceMetadata, RunLimits, Solver } from './suite.js';

export interface Run {
  readonly algorithm: Solver;
  readonly heuristic: string | null;
  readonly weight: number | null;
}

type Nullable<T> = { readonly [Key in keyof T]: T[Key] | null };

interface RunMetrics extends SpaceCheck {
  algorithm: Solver;
  heuristic: string;
  weight: number;
  stoppedBy: StopReason | 'expansions';
  /** The error message, if `status` is `unreadable` or `error`. */
  problem: string;
  cost: number;
  length: number;
  expanded: number;
  expandedBeforeLastLayer: number;
  generated: number;
  evaluations: number;
  reopened: number;
  startEstimate: number;
  /** `setupMs + searchMs`. */
  ms: number;
  setupMs: number;
  setupSpread: number;
  searchMs: number;
  searchSpread: number;
  samples: number;
  bytes: number;
  declaredAdmissible: boolean;
  /** The maximum number of concurrent runs during this one. */
  jobs: number;
}

/** The result of one run, including domain-specific fields. Inapplicable or unmeasured fields are null. */
export type Row = Nullable<RunMetrics> & {
  readonly status: Status | 'unreadable' | 'error';
  /** A lower bound on the path cost, assuming that the heuristic is admissible. */
  readonly lowerBound?: number;
  /** Each counterexample as a move sequence, and as an explanation. */
  readonly overestimateMoves?: string | null;
  readonly inconsistencyMoves?: string | null;
  readonly whyNotAdmissible?: string | null;
  readonly whyNotConsistent?: string | null;
  /** A note about the instance. */
  readonly remark?: string;
  /** Zoe's version. `machine` describes the hardware and runtime. */
  readonly zoe?: string;
  readonly machine?: string;
  readonly limits?: RunLimits;
};

/** The runs on one instance. */
export interface InstanceResults {
  readonly subject: InstanceMetadata;
  readonly rows: readonly Row[];
}

// biome-ignore format: a line a group
const COLUMNS = [
  'algorithm', 'heuristic', 'weight', 'status', 'stoppedBy', 'cost', 'length',
  'expanded', 'expandedBeforeLastLayer', 'generated', 'evaluations', 'reopened', 'startEstimate',
  'ms', 'setupMs', 'setupSpread', 'searchMs', 'searchSpread', 'samples', 'bytes',
  'declaredAdmissible', 'verdict', 'exact', 'checked', 'admissible', 'consistent', 'accuracy',
  'overestimate', 'inconsistency', 'problem', 'jobs',
] as const satisfies (keyof Row)[];

export function createRow(fields: Pick<Row, 'status'> & Partial<Row>): Row {
  const columns = Object.fromEntries(COLUMNS.map((column) => [column, fields[column] ?? null]));
  return { ...fields, ...columns } as Row;
}

export function createUnreadableResults(subject: InstanceMetadata, problem: string): InstanceResults {
  return { subject, rows: [createRow({ status: 'unreadable', problem })] };
}

/** Converts `row` to its JSON record, with keys in column order. */
export function toRecord({ name, columns, fields }: InstanceMetadata, row: Row): Fields {
  const values: Fields = { instance: name, ...fields, ...row };
  const keys = [...columns, 'instance', ...COLUMNS];
  return Object.fromEntries(keys.map((key) => [key, values[key] ?? null]));
}

export function toRecords(results: readonly InstanceResults[]): Fields[] {
  return results.flatMap(({ subject, rows }) => rows.map((row) => toRecord(subject, row)));
}

/** Formats `results` as CSV. A counterexample is written as its move sequence. */
export function formatResultsCsv(results: readonly InstanceResults[]): string {
  const records = results.flatMap(({ subject, rows }) =>
    rows.map((row): Fields => {
      const { overestimateMoves: overestimate, inconsistencyMoves: inconsistency } = row;
      return { ...toRecord(subject, row), overestimate, inconsistency };
    }),
  );
  const columns = [...new Set(records.flatMap(Object.keys))];
  const toCell = (value: unknown): Cell => {
    if (Array.isArray(value)) return value.join(' ');
    return value instanceof Object ? JSON.stringify(value) : (value as Cell);
  };
  return formatCsv([columns, ...records.map((record) => columns.map((column) => toCell(record[column])))]);
}

export function formatRunLabel({ algorithm, heuristic, weight }: Pick<Row, keyof Run>): string {
  return [algorithm, weight && `×${weight}`, heuristic].filter(Boolean).join(' ');
}

/** Whether the run terminated with a path or with a proof that none exists. */
export function isAnswered({ status, stoppedBy }: Row): boolean {
  return stoppedBy === null && (status === 'optimal' || status === 'feasible' || status === 'unsolvable');
}
