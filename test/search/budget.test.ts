import { expect, test } from 'vitest';
import { bfs } from '../../src/search/bfs.js';
import { Budget } from '../../src/search/budget.js';
import { withBudget } from '../../src/search/result.js';

const infiniteSpace = {
  width: 1,
  start: [0],
  unitCosts: true,
  isGoal: () => false,
  expand(state, successors) {
    successors.state[0] = state[0] + 1;
    successors.add(0);
  },
};

test('runWithWorkLimit stops at exactly maxExpanded, releases its memory, and leaves the job running', () => {
  const budget = new Budget();
  expect(budget.runWithWorkLimit(100, () => bfs(infiniteSpace, withBudget(budget)))).toBeNull();
  expect(budget).toMatchObject({ counters: { expanded: 100 }, allocator: { bytes: 0 } });
  expect(budget.allocator.peakBytes).toBeGreaterThan(0);
  expect(bfs(infiniteSpace, withBudget(budget, { maxCost: 500 })).stats.expanded).toBe(500);
});

test('an outer work limit ends the inner scope too', () => {
  const budget = new Budget();
  const runInner = () =>
    budget.runWithWorkLimit(100, () => bfs(infiniteSpace, withBudget(budget))) ?? 'the outer went on';
  expect(budget.runWithWorkLimit(10, runInner)).toBeNull();
  expect(budget.counters.expanded).toBe(10);
});

test('a scope times out before its job', () => {
  const budget = new Budget({ timeLimit: 1000 });
  expect(budget.runInScope(() => bfs(infiniteSpace, withBudget(budget)), 1e-6).stoppedBy).toBe('time');
  expect(() => budget.poll()).not.toThrow();
});
