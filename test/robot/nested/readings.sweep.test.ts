import { describe, expect, test } from 'vitest';
import { checkHeuristic, compileMaze, decodeGraph, encodeGraph, loadMaze, parseMaze, solveNested } from 'zoe';
import nextSlot from '../../../docs/examples/next-slot.mjs';
import { generateMazes, generateMidRepeatMazes } from '../../support/mazes.js';
import { READINGS, ReferenceRobot } from '../../support/reference.js';

describe.each(['touch', 'finish'])('under %s', (goal) => {
  const mazes = [...generateMazes(8, 5, 12, 7), ...generateMidRepeatMazes(8)].map(
    ({ text }) => `${text}\ngoal: ${goal}`,
  );

  test.each([0, 1, 2, 255])('every search agrees with trying every card at nesting %d', (nesting) => {
    const heuristics =
      nesting < 2
        ? ['blind', 'scaled', 'pattern', 'pose', 'chain', 'perfect']
        : nesting === 2
          ? ['pattern', 'pose', 'chain']
          : ['chain'];
    let differenceCount = 0;
    for (const text of mazes) {
      const maze = parseMaze(text);
      const length = new ReferenceRobot(text).findShortestLength(6, { nesting });
      const solveMaze = (options, source = maze) => solveNested(source, { nesting, slots: 6, ...options });
      for (const heuristic of heuristics)
        for (const algorithm of ['astar', 'idastar'])
          expect(solveMaze({ heuristic, algorithm }).length, `${algorithm} ${heuristic}\n${text}`).toBe(
            length,
          );
      expect(solveMaze({}).stats.expanded, 'chain is exact').toBe(length ?? 0);
      if (nesting < 2)
        expect(solveMaze({}, decodeGraph(encodeGraph(compileMaze(maze, { nesting })))).length).toBe(length);
      if (solveMaze({ goal: 'stop' }).length !== length) differenceCount++;
    }
    // With no repeats, `finish` and `stop` have the same shortest cards.
    if (nesting > 1 || goal === 'touch') expect(differenceCount).toBeGreaterThan(0);
  });

  test('the heuristics are admissible at every node, and so is one written for stop', () => {
    for (const [i, text] of mazes.entries()) {
      const nesting = i < mazes.length - 1 ? 1 : 2;
      const compiled = compileMaze(parseMaze(text), { nesting });
      for (const heuristic of ['scaled', 'pattern', 'pose', 'chain', ...(nesting < 2 ? [nextSlot] : [])])
        expect(checkHeuristic(compiled, heuristic).overestimate, text).toBeNull();
    }
  });
});

test('the storage room needs 19 under touch', () => {
  const solveMaze = (goal) => solveNested(loadMaze('storage-room'), { goal, nesting: 3 });
  expect(READINGS.map(solveMaze)).toMatchObject(
    [20, 19, 20].map((length, i) => ({ length, goal: READINGS[i] })),
  );
});
