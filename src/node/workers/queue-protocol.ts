// The protocol between a solver and its workers. Field names are part of it: `aim` is the cost bound.
import { deflateSync, inflateSync } from 'node:zlib';
import type { Round, UnitResult, WorkAssignment, WorkCounters } from '../../robot/exact/store/round.js';
import { packUnits, unpackUnits, type WorkUnit } from '../../robot/exact/store/unit.js';

/** The suffix is the protocol version, so incompatible releases never see each other's jobs. */
export const QUEUE_NAME = 'zoe-units-3';

/** A self-contained job, so that workers are stateless. */
export interface QueuedUnit extends PackedAssignment {
  readonly maze: string;
  /** The checksum of the solver's pose numbering. A worker with another checksum rejects the job. */
  readonly numbering: number;
}

// Arrays are deflated and then encoded in base64.
interface PackedAssignment {
  readonly round: Omit<Round, 'costs' | 'costBound'> & { readonly aim: number; readonly costs: string };
  readonly unit: string;
}

/** `units` has the goal nodes, and then the remainder. */
type PackedResult = { readonly units: string; readonly load: number; readonly tally: WorkCounters };

export type JobResult = { readonly report: PackedResult } | { readonly failure: string };

/** A finished job is removed at once. Its result has its own key, which expires if no solver reads it. */
export const RESULT_TTL_S = 120;

export function getResultKey(jobId: string): string {
  return `${QUEUE_NAME}:result:${jobId}`;
}

function compressArray(array: Int32Array | Uint16Array): string {
  return deflateSync(array, { level: 1 }).toString('base64');
}

function decompressArray(text: string): ArrayBuffer {
  return new Uint8Array(inflateSync(Buffer.from(text, 'base64'))).buffer;
}

function decompressUnits(text: string): WorkUnit[] {
  const units = unpackUnits(new Int32Array(decompressArray(text)));
  if (!units?.length) throw new Error(`queued units (${text.length} characters) are damaged`);
  return units;
}

export function packAssignment({ round, unit }: WorkAssignment): PackedAssignment {
  const { costBound: aim, costs, ...rest } = round;
  return { round: { ...rest, aim, costs: compressArray(costs) }, unit: compressArray(packUnits([unit])) };
}

export function unpackAssignment({ round, unit }: PackedAssignment): Omit<WorkAssignment, 'id'> {
  const costs = new Uint16Array(decompressArray(round.costs));
  return { round: { ...round, costBound: round.aim, costs }, unit: decompressUnits(unit)[0] };
}

export function packResult({ goalNodes, remainder, load, counters }: UnitResult): PackedResult {
  return { units: compressArray(packUnits([goalNodes, ...remainder])), load, tally: counters };
}

export function unpackResult({ units, load, tally }: PackedResult): UnitResult {
  const [goalNodes, ...remainder] = decompressUnits(units);
  return { goalNodes, remainder, load, counters: tally };
}
