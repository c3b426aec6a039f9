// The quickest chase at a step, for the laboratory.

import type { Exact } from '../common/fraction.js';
import { InputError } from '../common/input-error.js';
import type { Instance, Suite } from '../search/lab/suite.js';
import { BLIND } from '../search/space.js';
import { createGrid, listArmsBeyondSight } from './chase/grid.js';
import { createDistanceHeuristic, createSetSizeHeuristic } from './chase/heuristics.js';
import { buildVerifiedPlan } from './chase/solve.js';
import { TripSpace } from './chase/trip-space.js';
import { EVERY_STEP } from './chase/turn-depths.js';
import { type Dungeon, readDungeon, readExact } from './model/plan.js';

export interface ChaseTask extends Dungeon {
  readonly step: Exact;
}

export const DUNGEON_TASKS = [
  { arms: [60, 60, 60], step: 1 },
  { arms: [65, 65, 65], step: 2.5 },
  { arms: [40, 40, 40, 40], step: 2 },
];

export function createDungeonSuite(tasks: readonly ChaseTask[]): Suite<TripSpace> {
  return {
    instances: tasks.map(createInstance),
    heuristics: [
      { name: 'blind', create: () => BLIND },
      { name: 'distance', create: ({ store }) => createDistanceHeuristic(store) },
      { name: 'room', create: ({ store }) => createSetSizeHeuristic(store) },
    ],
  };
}

function createInstance(task: ChaseTask): Instance<TripSpace> {
  const dungeon = readDungeon(task);
  if (listArmsBeyondSight(dungeon).length === 0)
    throw new InputError('no arm is longer than the sight, so there is nothing to search');
  const grid = createGrid(dungeon, readExact('the step', task.step, 'above 0'));
  const name = `dungeon ${task.arms.join(',')} at step ${task.step}`;
  return {
    name,
    title: `${name}, where a cost of 1 is a run of ${grid.unit.toExact()} ft`,
    columns: ['instance', 'time', 'plan'],
    createSpace: (budget) => new TripSpace(grid, EVERY_STEP, 'optimal', budget),
    replayPath(space, path) {
      const { time, plan } = buildVerifiedPlan(dungeon, space.toWaypoints(path));
      return { time, plan };
    },
    // A state's id has no meaning outside one search.
    formatState: () => 'the junction',
  };
}
