import { describe, expect, test } from 'vitest';
import { astar, bfs, checkHeuristic, loadMaze, parseMaze, solveSync, unlimitedSpace } from 'zoe';
import { KNOWN_OPTIMA } from '../../support/known-optima.js';
import { generateMazes, generateMidRepeatMazes } from '../../support/mazes.js';
import { OPS, READINGS } from '../../support/reference.js';

const ADMISSIBLE = ['gain', 'reach', 'fresh'];

/** The state after each slot of a card, with the start first. */
function traceStates(space, card: string[]) {
  const states = [Int32Array.from(space.start)];
  const state = new Int32Array(space.width);
  for (const instruction of card)
    space.expand(states.at(-1), {
      state,
      add: (op) => OPS[op] === instruction && states.push(state.slice()),
    });
  return states;
}

describe.each(READINGS)('under %s', (goal) => {
  const texts = [...generateMazes(10, 8, 30, 9), ...generateMidRepeatMazes(4)].map(({ text }) => text);

  test('no heuristic overestimates along any shortest card that the exact search lists', () => {
    for (const text of texts) {
      const maze = parseMaze(text);
      const space = unlimitedSpace(maze, { goal });
      const heuristics = ADMISSIBLE.map((name) => space.heuristic(name));
      for (const card of solveSync(maze, { goal, all: 50 }).cards) {
        const states = traceStates(space, card);
        expect(space.isGoal(states[card.length])).toBe(true);
        for (const [slot, state] of states.entries())
          for (const { estimate } of heuristics)
            expect(estimate(state), `${card} at ${slot} in\n${text}`).toBeLessThanOrEqual(card.length - slot);
      }
    }
  });

  test('nor at the states of seeded walks, where no card may be shorter than an estimate', () => {
    let tightCount = 0;
    for (const [seed, text] of texts.entries()) {
      const space = unlimitedSpace(parseMaze(text), { goal });
      const heuristics = ADMISSIBLE.map((name) => space.heuristic(name));
      const walk = Array.from({ length: 24 }, (_, i) => OPS[(seed + i * i + 5 * i * (i % 3)) % 9]);
      for (const start of traceStates(space, walk)) {
        const maxEstimate = Math.max(...heuristics.map(({ estimate }) => estimate(start)));
        if (maxEstimate > 5) continue;
        const cost = bfs({ ...space, start }, { maxCost: maxEstimate }).path?.cost ?? Infinity;
        expect(cost, text).toBeGreaterThanOrEqual(maxEstimate);
        if (cost === maxEstimate) tightCount++;
      }
    }
    expect(tightCount).toBeGreaterThan(20);
  });

  test("the laboratory's check passes them, and refutes plain distance", () => {
    const space = unlimitedSpace(loadMaze('late-repeat'), { goal });
    const getVerdict = (name: string) =>
      checkHeuristic(space, space.heuristic(name), { sample: true, memoryLimit: 16 }).verdict;
    expect([...ADMISSIBLE, 'plain'].map(getVerdict)).toEqual([
      'none found',
      'none found',
      'none found',
      'not admissible',
    ]);
  });
});

test.each(
  KNOWN_OPTIMA.filter(({ exact }) => exact && exact <= 13).concat(
    KNOWN_OPTIMA.find(({ name }) => name === 'switchback'),
  ),
)('A* finds the true optimum of $name', ({ name, exact }) => {
  const space = unlimitedSpace(loadMaze(name));
  expect(astar(space, space.heuristic())).toMatchObject({ status: 'optimal', path: { cost: exact } });
});
