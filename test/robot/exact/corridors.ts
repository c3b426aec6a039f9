// Synthetic pose tables for the pruning rules. They have no geometry, repeats pay, and the bounds are tight.
import { toMazeTables } from '../../../src/robot/exact/maze-tables.js';
import { Budget } from '../../../src/search/budget.js';
import { createRandomInt } from '../../support/reference.js';

const [CRASH, ARRIVED, START] = [0, 1, 2];

/** A line of poses. Up to three plain ops are usable, each with its own drift and jitter, and random crashes. */
export function createCorridor(seed: number) {
  const random = createRandomInt(seed);
  const count = 40 + random(200);
  const next = new Int32Array(6 * count).fill(ARRIVED, 6, 12);
  const ops = new Set([random(6), random(6), random(6)]);
  const crashPercent = [0, 0, 5, 15, 30][random(5)];
  for (const [i, op] of [...ops].entries()) {
    const drift = i === 0 ? 1 : random(4) - 1;
    const jitter = [0, 10, 30, 60][random(4)];
    for (let pose = START; pose < count; pose++) {
      const to = pose + (random(100) < jitter ? random(7) - 4 : drift);
      next[6 * pose + op] = to < START || to >= count || random(100) < crashPercent ? CRASH : to;
    }
  }
  return { count, next, ops: [...ops].sort() };
}

/**
 * Makes the pose `goal` a goal, as under `finish`. `padding` adds that many unreachable goals, which are numbered
 * first, so that the reachable poses have large numbers.
 */
export function createTables({ count, next }, goal: number, padding = 0) {
  const padded = new Int32Array(6 * (count + padding));
  padded.set(next);
  const goals = [ARRIVED, goal, ...Array.from({ length: padding }, (_, i) => count + i)];
  return toMazeTables({ count: count + padding, next: padded, goals }, new Budget());
}

function playSlot(applyOp: (pose: number, op: number) => number, card: number[], slot: number, from: number) {
  if (card[slot] < 6) return applyOp(from, card[slot]);
  let pose = from;
  for (let i = slot - (card[slot] - 5); i < slot && pose !== CRASH; i++)
    pose = playSlot(applyOp, card, i, pose);
  return pose;
}

/** Returns, for each pose, every shortest card of at most `slots` that ends there, in lexicographic order. */
export function enumerateShortestCards({ count, next, ops }, slots: number) {
  const shortest: number[][][] = Array.from({ length: count }, () => []);
  const applyOp = (pose: number, op: number) => next[6 * pose + op];
  const card: number[] = [];
  const choices = [...ops, 6, 7, 8];
  const extendCard = (slot: number, from: number) => {
    for (const op of choices) {
      if (op - 5 > slot) break;
      card[slot] = op;
      const pose = playSlot(applyOp, card, slot, from);
      if (pose === CRASH) continue;
      const bestLength = shortest[pose][0]?.length ?? Infinity;
      if (slot + 1 < bestLength) shortest[pose] = [];
      if (slot + 1 <= bestLength) shortest[pose].push(card.slice(0, slot + 1));
      if (slot + 1 < slots) extendCard(slot + 1, pose);
    }
  };
  extendCard(0, START);
  return shortest;
}
