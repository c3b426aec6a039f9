// When the ant first reaches a target square, with no further paint.
import type { Budget } from '../search/budget.js';
import { Ant } from './ant.js';
import { findHighway } from './highway.js';
import type { AntStart, Square } from './start.js';
import { createSquareBox, type Vector } from './trajectory.js';

/** By plain simulation. Null if that takes more than `maxMoves` moves. */
export function simulateArrival(start: AntStart, [x, y]: Vector, maxMoves: number): number | null {
  const ant = new Ant(start);
  while (ant.moveCount <= maxMoves) {
    const [dx, dy] = [x - ant.position[0], y - ant.position[1]];
    const distance = Math.abs(Number(dx)) + Math.abs(Number(dy));
    if (distance === 0) return Number(ant.moveCount);
    if (distance > maxMoves - Number(ant.moveCount)) break;
    ant.run(distance);
  }
  return null;
}

/** Checks by simulation that, with `paint` added to `start`, the ant reaches `target` at move `expected`. */
export function assertArrival(start: AntStart, paint: Square[], target: Vector, expected: number): void {
  if (simulateArrival({ ...start, paint: [...(start.paint ?? []), ...paint] }, target, expected) !== expected)
    throw new Error(`the painted squares do not bring the ant to ${target} at move ${expected}`);
}

/**
 * For an ant that does not arrive within `maxMoves` moves: the move at which its highway reaches `target`, or
 * Infinity for never. Null if no highway or periodic orbit is proved within `maxMoves`.
 */
export function findHighwayArrival(
  start: AntStart,
  target: Vector,
  maxMoves: number,
  budget: Budget,
): number | null {
  const { result, proof } = findHighway(start, maxMoves, budget);
  if (!proof) return result.status === 'proved' && result.period <= maxMoves ? Infinity : null;
  const { trajectory, startMove } = proof;
  const [x, y] = target;
  const [first, last] = trajectory.intersectBox(createSquareBox(target)) ?? [0n, -1n];
  const { xs, ys } = trajectory.segment;
  for (let index = first < 0n ? 0n : first; index <= last; index++) {
    const [startX, startY] = trajectory.getSegmentStart(index);
    const [dx, dy] = [Number(x - startX), Number(y - startY)];
    const move = xs.findIndex((_, i) => xs[i] === dx && ys[i] === dy);
    if (move >= 0) return Number(startMove + index * trajectory.period) + move;
  }
  return Infinity;
}
