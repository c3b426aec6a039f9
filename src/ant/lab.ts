// Steering the ant to a square, for the laboratory.
import type { Instance, Suite } from '../search/lab/suite.js';
import type { Path } from '../search/result.js';
import { BLIND } from '../search/space.js';
import { assertArrival } from './arrival.js';
import { type AntStart, type Square, toExactSquare } from './start.js';
import { TargetSpace } from './target-space.js';

export interface SteeringTask extends AntStart {
  readonly to: Square;
  readonly within: number;
}

/** The laboratory simulates all `within` moves, without skipping along the highway. */
export const MAX_WITHIN = 1 << 20;

export const ANT_TASKS: readonly SteeringTask[] = [
  { to: [6, 6], within: 60 },
  { to: [-7, 3], within: 50 },
  { to: [10, 10], within: 200 },
];

const WORDS = { instance: 'target', cost: 'squares' };

export function createAntSuite(tasks: readonly SteeringTask[]): Suite<TargetSpace> {
  const estimateCrossing = (space: TargetSpace): number => space.estimate(Infinity);
  const estimates = {
    reach: (space: TargetSpace) => (estimateCrossing(space) === Infinity ? Infinity : 0),
    crossing: estimateCrossing,
    lookahead: (space: TargetSpace) => estimateCrossing(space) || (space.runRollout() ? 0 : 1),
  };
  return {
    instances: tasks.map(createInstance),
    heuristics: Object.entries({ blind: BLIND.estimate, ...estimates }).map(([name, estimate]) => ({
      name,
      create: () => ({ admissible: true, estimate }),
    })),
    algorithms: ['idastar'],
  };
}

function createInstance({ to, within, ...start }: SteeringTask): Instance<TargetSpace> {
  const target = toExactSquare(to);
  // Clamping leaves an unreachable target unreachable.
  const clamped = target.map((value) => Math.max(-2 * MAX_WITHIN, Math.min(Number(value), 2 * MAX_WITHIN)));
  const replayPath = (space: TargetSpace, { labels }: Path) => {
    for (const move of labels) space.apply(move);
    const { paint, time } = space;
    for (const _ of labels) space.undo();
    assertArrival(start, paint, target, time);
    return { paint, arrives: time };
  };
  return {
    name: `ant to ${to.join(',')} within ${within}`,
    words: WORDS,
    columns: ['instance', 'paint', 'arrives'],
    createSpace: (budget) => new TargetSpace(start, within, budget, clamped),
    replayPath,
    formatMove: (move) => (move === 0 ? 'paint' : 'leave'),
  };
}
