// Path reconstruction: from the goal nodes of a round to its blocks.
import { toRepeatOp } from '../../model/repeats.js';
import { JOIN } from '../constants/records.js';
import * as Step from '../constants/steps.js';
import { countNodes, ORIGIN, type WorkUnit } from './unit.js';

const PLAIN = [...Array(Step.PLAIN_OP_COUNT).keys()];

/** The ops of each step, by step code. */
const STEP_OPS: readonly (readonly number[])[] = [
  ...[1, 2, 3].map((repeatLength) => [toRepeatOp(repeatLength)]),
  ...[2, 3].flatMap((repeatLength) => PLAIN.map((a) => [a, toRepeatOp(repeatLength)])),
  ...PLAIN.flatMap((a) => PLAIN.map((b) => [a, b, toRepeatOp(3)])),
  ...PLAIN.map((a) => [a]),
];

export interface Block {
  /** Its start pose, or ORIGIN. */
  readonly root: number;
  readonly ops: readonly number[];
  readonly end: number;
}

/** A decoded path node: `ops` lead from `parents` to `pose`. A root has no parent, and a join has two. */
export interface PathEdge {
  readonly parents: readonly number[];
  readonly ops: readonly number[];
  readonly pose: number;
}

export function readEdge(pathNodes: Int32Array, byteOffset: number): PathEdge {
  const [parent, poseAndStep] = [pathNodes[byteOffset >> 2], pathNodes[(byteOffset >> 2) + 1]];
  if (parent & JOIN) return { parents: [parent - JOIN, poseAndStep], ops: [], pose: 0 };
  const step = poseAndStep & Step.MASK;
  const pose = step === Step.AT_ORIGIN ? ORIGIN : poseAndStep >>> Step.BITS;
  return { parents: parent === 0 ? [] : [parent], ops: STEP_OPS[step] ?? [], pose };
}

export function readLastEdges(unit: WorkUnit): PathEdge[] {
  return Array.from({ length: countNodes(unit) }, (_, i) => readEdge(unit.searchNodes, 8 * i));
}

/** Returns a block per path to a goal node, or if `isPerRoot`, at least one per root that has such a path. */
export function extractBlocks(goalNodes: WorkUnit, isPerRoot = false): Block[] {
  const blocks: Block[] = [];
  const visited = new Set<number>();
  const tracePath = ({ parents, ops, pose }: PathEdge, suffix: readonly number[], end: number): void => {
    if (parents.length === 0) blocks.push({ root: pose, ops: suffix, end });
    for (const parent of parents) {
      if (isPerRoot && visited.has(parent)) continue;
      visited.add(parent);
      tracePath(readEdge(goalNodes.pathNodes, parent), [...ops, ...suffix], end);
    }
  };
  for (const edge of readLastEdges(goalNodes)) tracePath(edge, [], edge.pose);
  return blocks;
}
