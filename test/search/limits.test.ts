import { describe, expect, test } from 'vitest';
import { astar, bfs, compile, greedy, idastar, LimitReached, weightedAstar } from 'zoe';

/** The non-negative integers, each with an edge to its successor. */
function createLineSpace(goal = -1) {
  return {
    width: 1,
    start: [0],
    unitCosts: true,
    isGoal: (state) => state[0] === goal,
    expand(state, successors) {
      successors.state[0] = state[0] + 1;
      successors.add(0);
    },
  };
}

const BLIND = { admissible: true, estimate: () => 0 };
const SEARCHES = {
  bfs,
  astar: (space, options) => astar(space, BLIND, options),
  idastar: (space, options) => idastar(space, BLIND, options),
  weightedAstar: (space, options) => weightedAstar(space, BLIND, options),
  greedy: (space, options) => greedy(space, BLIND, options),
};

describe.each(Object.entries(SEARCHES))('%s on an infinite space', (_, search) => {
  test('stops at the time limit', () => {
    expect(search(createLineSpace(), { timeLimit: 0.02 })).toMatchObject({
      status: 'unknown',
      stoppedBy: 'time',
    });
  });

  test('stops before it exceeds the memory limit', () => {
    const result = search(createLineSpace(), { memoryLimit: 1 / 64 });
    expect(result).toMatchObject({ status: 'unknown', stoppedBy: 'memory', path: null });
    expect(result.stats.expanded).toBeGreaterThan(100);
    expect(result.stats.bytes).toBeLessThanOrEqual(2 ** 14);
  });

  test('reports progress, and can be cancelled from there', () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (progress) => reports.push(progress) === 2 && controller.abort();
    const result = search(createLineSpace(), { signal: controller.signal, onProgress });
    expect(result).toMatchObject({ status: 'unknown', stoppedBy: 'cancelled' });
    expect(reports[1].expanded).toBeGreaterThan(reports[0].expanded);
    expect(reports[1].expanded).toBe(result.stats.expanded);
  });
});

test('a search that hits a limit keeps the lower bound that it proved', () => {
  const { lowerBound, stats } = bfs(createLineSpace(), { memoryLimit: 0.1 });
  expect(lowerBound).toBe(stats.expanded);
});

test('compiling throws at a limit, since a partial graph is unusable', () => {
  expect(() => compile(createLineSpace(), { memoryLimit: 1 })).toThrow(LimitReached);
  expect(() => compile(createLineSpace(), { timeLimit: 0.01 })).toThrow('the time limit was reached');
});

test('IDA* follows a path far deeper than the call stack', () => {
  const goal = 200_000;
  expect(
    idastar(createLineSpace(goal), { admissible: true, estimate: (state) => goal - state[0] }).path.cost,
  ).toBe(goal);
});

test('IDA* finishes in memory that stops A*', () => {
  const tree = {
    ...createLineSpace(2 ** 16 - 2),
    expand(state, successors) {
      for (const child of [1, 2]) {
        successors.state[0] = 2 * state[0] + child;
        successors.add(child);
      }
    },
  };
  expect(astar(tree, BLIND, { memoryLimit: 0.1 }).stoppedBy).toBe('memory');
  expect(idastar(tree, BLIND, { memoryLimit: 0.1 })).toMatchObject({ status: 'optimal', lowerBound: 15 });
});
