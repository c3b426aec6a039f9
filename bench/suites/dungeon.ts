// The dungeon's known times, and the dominance index beside a scan of every earlier state.
import assert from 'node:assert/strict';
import { createGrid } from '../../src/dungeon/chase/grid.js';
import { createDistanceHeuristic, createSubsetDominance } from '../../src/dungeon/chase/heuristics.js';
import type { SetStore } from '../../src/dungeon/chase/set-store.js';
import { SubsetChecker } from '../../src/dungeon/chase/subset-checker.js';
import { TripSpace } from '../../src/dungeon/chase/trip-space.js';
import { EVERY_STEP } from '../../src/dungeon/chase/turn-depths.js';
import { readDungeon, readExact } from '../../src/dungeon/model/plan.js';
import { searchBestFirst } from '../../src/search/best-first.js';
import { Budget } from '../../src/search/budget.js';
import { withBudget } from '../../src/search/result.js';
import type { Dominance } from '../../src/search/space.js';
import { timeZoe } from '../support/measure.js';
import { printTable } from '../support/report.js';

const KNOWN_TIMES = [
  [30, 50],
  [45, 117.5],
  [50, 140],
  [60, 225],
  [65, 307.5],
  [69, 501.5],
];
const TARGET_SECONDS = 15;

type Row = [question: string, answer: string, seconds: string, target: string, isMet: string];

const formatVerdict = (isMet: boolean): string => (isMet ? 'met' : 'MISSED');

function runDungeonCommand(...args: string[]): { answer: ReturnType<typeof JSON.parse>; seconds: number } {
  const { stdout, ms } = timeZoe(['dungeon', ...args, '--json']);
  return { answer: JSON.parse(stdout), seconds: ms / 1000 };
}

function timeSolve(length: number, step: number | null, expected?: number | 'feasible'): Row {
  const stepFlag = step === null ? [] : ['--step', `${step}`];
  const { answer, seconds } = runDungeonCommand(
    'solve',
    '--arms',
    `${length},${length},${length}`,
    ...stepFlag,
  );
  const { status, time } = answer;
  const isCorrect = expected === 'feasible' ? status === expected : status === 'optimal' && time === expected;
  const target = `${expected === 'feasible' ? 'a plan' : expected} in ${TARGET_SECONDS} s`;
  return [
    `${length} feet, ${step === null ? 'no step' : `step ${step}`}`,
    time === null ? status : `${status}, ${time}`,
    seconds.toFixed(2),
    expected ? target : '',
    expected ? formatVerdict(isCorrect && seconds < TARGET_SECONDS) : '',
  ];
}

function timeLimitSearch(speed: number): Row {
  const { answer, seconds } = runDungeonCommand('limit', '--speed', `${speed}`);
  const formula = (10 * (3 + speed ** 2)) / (3 - speed);
  const isMet = formatVerdict(answer.lower <= formula && formula < answer.upper);
  return [
    `limit, speed ${speed}`,
    `${answer.lower} to ${answer.upper}`,
    seconds.toFixed(2),
    `holds ${formula}`,
    isMet,
  ];
}

function createLinearScanDominance(store: SetStore): Dominance {
  const inclusion = new SubsetChecker(store.grid);
  const records: { offset: number; cost: number }[] = [];
  return {
    isDominated: ([id], cost) =>
      records.findLast(
        (old) => old.cost <= cost && inclusion.isSubset(store.sets, old.offset, store.getOffset(id)),
      ) !== undefined,
    recordState: ([id], cost) => void records.push({ offset: store.getOffset(id), cost }),
  };
}

function compareWithLinearScan(): string {
  const dungeon = readDungeon({ arms: [69.5, 69.5, 69.5], sight: 10, speed: 2 });
  const grid = createGrid(dungeon, readExact('the step', 0.5, 'above 0'));
  const [indexed, scanned] = [true, false].map((useIndex) => {
    const budget = new Budget();
    const space = new TripSpace(grid, EVERY_STEP, 'optimal', budget);
    const dominance = useIndex
      ? createSubsetDominance(space.store, true, budget)
      : createLinearScanDominance(space.store);
    return searchBestFirst(
      space,
      createDistanceHeuristic(space.store),
      { cost: 1, estimate: 1 },
      withBudget(budget),
      dominance,
    ).stats;
  });
  assert.equal(indexed.expanded, scanned.expanded);
  const times = `${indexed.ms.toFixed(0)} ms against ${scanned.ms.toFixed(0)} ms`;
  return `69.5 feet at step 0.5: the dominance index is ${(scanned.ms / indexed.ms).toFixed(1)} times as fast as a scan (${times})`;
}

export function run(): void {
  const rows = [
    ...KNOWN_TIMES.map(([length, time]) => timeSolve(length, 1, time)),
    timeSolve(69.5, null, 'feasible'),
    timeSolve(69.5, 0.5),
    timeSolve(69.999, null),
    timeSolve(70.01, null),
    ...[1, 1.5, 2].map(timeLimitSearch),
  ];
  printTable(['question', 'answer', 's', 'target', ''], rows);
  console.log(compareWithLinearScan());
}
