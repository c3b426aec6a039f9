import { expect, test } from 'vitest';
import { checkHeuristic, compileMaze, encodeGraph, loadMaze, parseMaze, solveNested } from 'zoe';
import { generateMazes } from '../../support/mazes.js';
import { READINGS, ReferenceRobot } from '../../support/reference.js';

test.each(READINGS)('under %s the heuristics are admissible, and agree with trying every card', (goal) => {
  for (const { text, robot, maze } of generateMazes(2, 5, 9, 6, goal)) {
    const compiled = compileMaze(maze, { nesting: 1 });
    for (const heuristic of ['scaled', 'pattern', 'pose', 'chain'])
      expect(checkHeuristic(compiled, heuristic).overestimate, text).toBeNull();
    for (const nesting of [1, 2, 255])
      expect(solveNested(maze, { nesting, slots: 5 }).length, text).toBe(
        robot.findShortestLength(5, { nesting }),
      );
  }
});

test.each([
  [() => () => -1, /returned -1 at row/],
  [() => () => '3', /returned a value of type string/],
  [() => () => JSON.parse('{'), /threw at row.*SyntaxError/],
  [() => JSON.parse('{'), /threw in `prepare`.*SyntaxError/],
  [async () => {}, /must return a function from `prepare`, not a promise/],
])('a faulty heuristic gets a clear error: %s', (prepare, message) => {
  expect(() => solveNested(loadMaze('lefty-lucy'), { heuristic: { prepare } })).toThrow(message);
});

test('plain distance overestimates, and can cost slots', () => {
  const maze = loadMaze('vault');
  expect(solveNested(maze, { heuristic: 'plain' })).toMatchObject({
    status: 'feasible',
    length: 23,
    lowerBound: 1,
  });
  const { overestimate } = checkHeuristic(compileMaze(maze, { nesting: 1 }), 'plain');
  expect(overestimate).toEqual({ card: [], pose: maze.start, buffer: [], estimate: 30, distance: 24 });
});

test('a heuristic that its own card proves inadmissible gives no optimal result', () => {
  const heuristic = { admissible: true, prepare: () => (state) => state.pose.plainDistance };
  const solution = solveNested(loadMaze('vault'), { heuristic, slots: 40 });
  expect(solution).toMatchObject({ status: 'feasible', lowerBound: 1, assumesAdmissible: false });
});

test('a counterexample names a state that its card reaches', () => {
  const text = '....G\n.#...\n...#.\n^....';
  const robot = new ReferenceRobot(text);
  const estimateSpike = ({ buffer }) => (buffer.length === 2 && buffer[0].instructions[0] === 'R3' ? 50 : 0);
  const check = checkHeuristic(compileMaze(parseMaze(text), { nesting: 1 }), {
    prepare: () => estimateSpike,
  });
  const { card, pose, buffer } = check.overestimate;
  expect(card).toEqual(['M1', 'R3']);
  expect(robot.run(card).pose).toBe(
    `${pose.x},${pose.y},${['north', 'east', 'south', 'west'].indexOf(pose.heading)},0`,
  );
  expect(buffer).toEqual([
    { depth: 0, instructions: ['R3'] },
    { depth: 0, instructions: ['M1'] },
  ]);
  expect(check.inconsistency).toMatchObject({ card, estimate: 50, instruction: 'M1', nextEstimate: 0 });
});

test('a custom heuristic can rebuild plain distance from its task', () => {
  const maze = loadMaze('storage-room');
  const prepare = ({ poses, play, goals }) => {
    expect(poses[0]).toMatchObject({ ...maze.start, index: 0, plainDistance: 26 });
    expect(goals).toHaveLength(1);
    const getDistance = (to) => (to === 'goal' ? 0 : to === 'crash' ? Infinity : to.plainDistance);
    return ({ pose }) =>
      1 + Math.min(...['M1', 'M2', 'M3', 'R1', 'R2', 'R3'].map((op) => getDistance(play(pose, op))));
  };
  expect(checkHeuristic(compileMaze(maze, { nesting: 0 }), { prepare }).accuracy).toBe(1);
});

test('only a graph with a reading has format 2, which a Zoe without readings refuses', () => {
  const readVersion = (goal) => {
    const bytes = Buffer.from(encodeGraph(compileMaze(parseMaze('>G'), { nesting: 0, goal })));
    const root = bytes.readInt32LE(0);
    return bytes.readUInt32LE(root + bytes.readUInt16LE(root - bytes.readInt32LE(root) + 4));
  };
  expect(READINGS.map(readVersion)).toEqual([1, 2, 2]);
});

test('a compiled maze is searched under its own reading only', () => {
  const compiled = compileMaze(parseMaze('>G'), { nesting: 0, goal: 'finish' });
  expect(solveNested(compiled, { goal: 'finish' }).length).toBe(1);
  expect(() => solveNested(compiled, { goal: 'stop' })).toThrow(/compiled with the goal as finish, not stop/);
});
