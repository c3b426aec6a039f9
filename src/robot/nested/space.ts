import { InputError } from '../../common/input-error.js';
import type { Budget } from '../../search/budget.js';
import type { StateSpace, Successors } from '../../search/space.js';
import { MAX_SLOTS, OPS, PLAIN_OP_COUNT } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import { buildPoseTable, CRASH_POSE, GOAL_POSE, type PoseTable, START_POSE } from '../model/pose-table.js';
import { getOpRepeatLength, toRepeatOp } from '../model/repeats.js';
import { BufferRegistry, type BufferSlot, EMPTY_BUFFER, NO_SLOT } from './buffers.js';

/** The two words of a state. */
export const POSE = 0;
export const BUFFER = 1;

/** The capacity of `effectCache`. Only the lowest slot ids are cached: they are the shallowest and the most used. */
const MAX_CACHE_ENTRIES = 1 << 20;

/** The robot at a nesting limit: a state is a pose and a repeat buffer, and a move's label is its op. */
export class NestedSpace implements StateSpace {
  readonly width = 2;
  readonly start = [START_POSE, EMPTY_BUFFER];
  readonly unitCosts = true;
  readonly poses: PoseTable;
  readonly buffers: BufferRegistry;
  /** For each slot and pose, the resulting pose plus 1, or 0 if not yet computed. */
  private readonly effectCache: Int32Array;
  private readonly cachedSlotCount: number;
  /** 1 for a pose on which a slot may end and win. No shortest card continues from one, so all map to GOAL_POSE. */
  private readonly goalFlags: Uint8Array;

  constructor(
    maze: Maze,
    readonly nesting: number,
    budget: Budget,
  ) {
    if (!Number.isInteger(nesting) || nesting < 0 || nesting > MAX_SLOTS)
      throw new InputError(`the nesting must be a whole number from 0 to ${MAX_SLOTS}, not ${nesting}`);
    this.poses = buildPoseTable(maze, budget);
    this.goalFlags = budget.allocator.allocate(Uint8Array, this.poses.count);
    for (const pose of this.poses.goals) this.goalFlags[pose] = 1;
    this.buffers = new BufferRegistry(nesting, budget);
    const capacity = Math.min(MAX_CACHE_ENTRIES, budget.allocator.maxBytes / 64);
    this.cachedSlotCount = Math.min(Math.floor(capacity / this.poses.count), 20 ** nesting);
    this.effectCache = budget.allocator.allocate(Int32Array, this.cachedSlotCount * this.poses.count);
  }

  isGoal(state: Int32Array): boolean {
    return state[POSE] === GOAL_POSE;
  }

  expand(state: Int32Array, successors: Successors): void {
    const from = state[POSE];
    const buffer = state[BUFFER];
    for (let op = 0; op < OPS.length; op++) {
      const pose = this.getNextPose(from, buffer, op);
      if (pose === CRASH_POSE) continue;
      successors.state[POSE] = pose;
      successors.state[BUFFER] = pose === GOAL_POSE ? EMPTY_BUFFER : this.buffers.getSuccessor(buffer, op);
      successors.add(op, 1);
    }
  }

  /** The pose after `op` from pose `from`; CRASH_POSE also if `buffer` does not allow `op`. */
  getNextPose(from: number, buffer: number, op: number): number {
    const pose = this.applyOp(from, buffer, op);
    return this.goalFlags[pose] === 1 ? GOAL_POSE : pose;
  }

  applyRepeat(state: ArrayLike<number>, repeatLength: number, pose: number): number {
    return this.applyOp(pose, state[BUFFER], toRepeatOp(repeatLength));
  }

  getBuffer(state: ArrayLike<number>): BufferSlot[] {
    return this.buffers.decodeBuffer(state[BUFFER]);
  }

  private applyOp(from: number, buffer: number, op: number): number {
    if (op < PLAIN_OP_COUNT) return this.poses.next[from * PLAIN_OP_COUNT + op];
    let pose = from;
    for (let age = getOpRepeatLength(op) - 1; age >= 0; age--) {
      const slot = this.buffers.getSlot(buffer, age);
      if (slot === NO_SLOT) return CRASH_POSE;
      pose = this.applySlot(slot, pose);
    }
    return pose;
  }

  /** The pose after executing the buffer slot `slot` from `pose`. */
  private applySlot(slot: number, pose: number): number {
    if (slot >= this.cachedSlotCount) return this.computeEffect(slot, pose);
    const entry = slot * this.poses.count + pose;
    if (this.effectCache[entry] === 0) this.effectCache[entry] = this.computeEffect(slot, pose) + 1;
    return this.effectCache[entry] - 1;
  }

  private computeEffect(slot: number, from: number): number {
    const { words, offsets } = this.buffers.slots;
    const { next } = this.poses;
    let pose = from;
    for (let i = offsets[slot] + 1; i < offsets[slot + 1] && pose >= START_POSE; i++)
      pose = next[pose * PLAIN_OP_COUNT + words[i]];
    return pose;
  }
}
