import { describe, expect, test } from 'vitest';
import { checkHeuristic, compileMaze, loadMaze, parseMaze, solveNested } from 'zoe';
import nextSlot from '../../../docs/examples/next-slot.mjs';
import { KNOWN_OPTIMA } from '../../support/known-optima.js';
import { generateMaze, OPS, ReferenceRobot } from '../../support/reference.js';

const ADMISSIBLE = ['blind', 'scaled', 'pattern', 'pose', 'chain', 'perfect'];

/** Seeded random mazes that are solvable, each with a length of at least `minLength` at nesting 0. */
function generateSolvableMazes(count: number, minLength: number) {
  const texts = [];
  for (let seed = 0; texts.length < count; seed++) {
    const text = generateMaze(seed);
    if (solveNested(parseMaze(text), { nesting: 0, slots: 255, algorithm: 'bfs' }).length >= minLength)
      texts.push(text);
  }
  return texts;
}

test('a compiled maze has the edges that the reference robot takes, including copied ones', () => {
  for (const text of generateSolvableMazes(3, 6)) {
    const { offsets, targets, labels, nodes } = compileMaze(parseMaze(text), { nesting: 1 }).graph;
    const robot = new ReferenceRobot(text);
    const cards = [[]];
    const poses = [robot.start];
    for (let node = 0; node < nodes; node++) {
      for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
        const card = [...cards[node], OPS[labels[edge]]];
        const pose = robot.executeSlot(card, card.length - 1, poses[node]);
        cards[targets[edge]] ??= card;
        poses[targets[edge]] ??= pose;
        if (pose === 'crash' || pose !== poses[targets[edge]]) expect.fail(`${card} in\n${text}`);
      }
    }
    expect(poses).toContain('goal');
  }
});

describe('at every node of the graph', () => {
  test.each([
    { nesting: 0, count: 30 },
    { nesting: 1, count: 40 },
    { nesting: 2, count: 3 },
  ])('the heuristics are admissible at nesting $nesting', ({ nesting, count }) => {
    for (const text of generateSolvableMazes(count, 6)) {
      const compiled = compileMaze(parseMaze(text), { nesting });
      for (const name of ['scaled', 'pattern', 'chain'])
        expect(checkHeuristic(compiled, name), `${name}\n${text}`).toMatchObject({
          admissible: true,
          consistent: true,
        });
      expect(checkHeuristic(compiled, 'pose').overestimate, text).toBeNull();
      if (nesting < 2) expect(checkHeuristic(compiled, nextSlot).overestimate, text).toBeNull();
    }
  });

  test('perfect is exact, and blind has accuracy 0', () => {
    const compiled = compileMaze(loadMaze('storage-room'), { nesting: 1 });
    expect(checkHeuristic(compiled, 'perfect')).toMatchObject({
      admissible: true,
      consistent: true,
      accuracy: 1,
    });
    expect(checkHeuristic(compiled, 'blind')).toMatchObject({
      admissible: true,
      consistent: true,
      accuracy: 0,
    });
  });
});

describe('on seeded random mazes', () => {
  test.each([0, 1, 2])('A* and IDA* agree with BFS at nesting %d, solvable or not', (nesting) => {
    for (const text of [
      ...Array.from({ length: 8 }, (_, seed) => generateMaze(seed)),
      ...generateSolvableMazes(7, 7),
    ]) {
      const maze = parseMaze(text);
      const { status, length, lowerBound } = solveNested(maze, { nesting, slots: 8, algorithm: 'bfs' });
      for (const heuristic of ADMISSIBLE.slice(nesting < 2 ? 0 : 2, nesting < 2 ? undefined : -1)) {
        for (const algorithm of ['astar', 'idastar']) {
          const solution = solveNested(maze, { nesting, slots: 8, algorithm, heuristic });
          expect(solution, `${algorithm} ${heuristic}\n${text}`).toMatchObject({
            status,
            length,
            lowerBound,
          });
        }
      }
    }
  });

  test.each([1, 2, 3, 4, 255])('the default agrees with trying every card at nesting %d', (nesting) => {
    for (const text of generateSolvableMazes(40, 6)) {
      const { length, stats } = solveNested(parseMaze(text), { nesting, slots: 6 });
      expect(length, text).toBe(new ReferenceRobot(text).findShortestLength(6, { nesting }));
      expect(stats.expanded, 'an exact heuristic goes straight to the goal').toBe(length ?? 0);
    }
  });
});

test('at nesting 3, where the graph is too large to check here, the heuristics agree with each other', () => {
  for (const text of generateSolvableMazes(3, 8)) {
    const lengths = ['pattern', 'pose', 'chain'].map(
      (heuristic) => solveNested(parseMaze(text), { nesting: 3, heuristic }).length,
    );
    expect(lengths, text).toEqual(Array(3).fill(lengths[0]));
  }
});

test.each(KNOWN_OPTIMA)(
  'the pose heuristic finds the known length of $name in a few hundred expansions',
  (expected) => {
    const { length, stats } = solveNested(loadMaze(expected.name), { heuristic: 'pose' });
    expect(length).toBe(expected.nested[2]);
    expect(stats.expanded).toBeLessThan(500);
  },
);

test.each(KNOWN_OPTIMA)('$name has the known lengths at nesting 0, 1 and 2', ({ name, nested }) => {
  for (const algorithm of ['bfs', 'astar']) {
    const solutions = [0, 1, 2].map((nesting) =>
      solveNested(loadMaze(name), { nesting, algorithm, slots: 255 }),
    );
    expect(solutions.map(({ status, length }) => [status, length])).toEqual(
      nested.map((length) => ['optimal', length]),
    );
  }
});
