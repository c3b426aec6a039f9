import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadMaze, parseCard, parseMaze, shorten, trace } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { createRandomInt, OPS, READINGS, ReferenceRobot } from '../../support/reference.js';
import { computeRoute, createStaircase, generateValidCard } from './routes.js';
import { checkRoutes, RING_MAZE } from './shorten-checks.js';

const { prepareFile } = createTempDirectory();

describe('shorten', () => {
  test.each(READINGS)('under %s, keeps the route, and exhaustive search finds none shorter', (goal) => {
    expect(checkRoutes(goal, 40).saving).toBeGreaterThan(4);
  });

  test.each([
    ['late-repeat', 'R3 M2 M1 R3 P2 P2'],
    ['switchback', 'R1 R2 M1 P2 P2 P1 P3 P3 R2 M2 P3 R2 P2 P2'],
    ['atrium', 'R1 M1 R2 P2 P1 P3 P3 M1 P2 R3 P2 P1'],
    ['storage-room', 'R1 M1 R2 P2 P2 R3 P2 P2 P1 M3 R1 M1 R1 M2 R1 P3 R2 M1 P2 P3'],
  ])("compresses the expanded optimum of %s back to the optimum's length", (name, optimum) => {
    const maze = loadMaze(name);
    const card = parseCard(optimum);
    const plain = trace(maze, card).map((step) => step.instruction);
    expect(shorten(maze, plain)).toMatchObject({ status: 'optimal', length: card.length });
  });

  test.each([
    ['R1 R1', 'R2'],
    ['M1 NOP M0 M1', 'M2'],
    ['R1 R3', ''],
    ['', ''],
  ])('turns "%s" into "%s"', (input, expected) => {
    expect(shorten(parseMaze(RING_MAZE), parseCard(input)).card.join(' ')).toBe(expected);
  });

  test('under finish, a route may cross green and come back', () => {
    const card = parseCard('M1 R1 M1 R1 M1 R1');
    expect(shorten(parseMaze('>G'), card, { goal: 'finish' })).toMatchObject({ outcome: 'goal', length: 2 });
    expect(shorten(parseMaze('>G'), card).length).toBe(1);
  });

  test('keeps a detour that the best card does not take', () => {
    const maze = parseMaze('.>.G');
    expect(shorten(maze, ['M1']).length).toBe(1);
    expect(shorten(maze, parseCard('R2 M1 R1 M1')).length).toBe(2);
  });

  test('compresses 3,000 plain instructions onto one card', () => {
    const { text, route } = createStaircase(1000);
    const robot = new ReferenceRobot(text);
    const { status, card } = shorten(parseMaze(text), route);
    expect(status).toBe('optimal');
    expect(card.length).toBeLessThanOrEqual(24);
    expect(computeRoute(robot, card)).toEqual(computeRoute(robot, route));
  });

  test('compresses well, and claims no proof, when memory runs out', () => {
    const robot = new ReferenceRobot(RING_MAZE);
    const route = generateValidCard(robot, createRandomInt(1), 600, OPS.slice(0, 6));
    const result = shorten(parseMaze(RING_MAZE), route, { memoryLimit: 2 });
    expect(result).toMatchObject({ status: 'feasible', stoppedBy: 'memory' });
    expect(result.length).toBeLessThan(route.length / 2);
    expect(result.lowerBound).toBeLessThan(result.length);
    expect(computeRoute(robot, result.card)).toEqual(computeRoute(robot, route));
  });

  test('with a timeLimit of 0, it still drops idle slots and those after the goal', () => {
    const card = parseCard('R2 NOP M1 P3 M0 P0 R2 M1 R1 R1');
    const result = shorten(loadMaze('lefty-lucy'), card, { timeLimit: 0 });
    expect(result).toMatchObject({ status: 'feasible', stoppedBy: 'time' });
    expect(result.card.join(' ')).toBe('R2 M1 P2 R2 M1');
  });

  test('takes nesting as deep as the card is long', () => {
    const card = ['R1', ...Array(99_997).fill('P1')];
    expect(shorten(parseMaze(RING_MAZE), card).card).toEqual(['R2']);
  });
});

describe('zoe shorten', () => {
  test('prints the card and the saving, and writes a file that verifies', () => {
    const args = ['shorten', 'solve-me-in-four', prepareFile('long.card', 'R2 M1 R2 M1 R2 M1 R2 M1')];
    expect(runZoe([...args, '-o', prepareFile('short.card')]).stdout).toMatch(
      /4 instructions in place of 8: 4 saved/,
    );
    expect(runZoe(['verify', 'solve-me-in-four', prepareFile('short.card')]).code).toBe(0);
    const card = parseCard(readFileSync(prepareFile('short.card'), 'utf8'));
    expect(runZoe([...args, '--json']).json).toMatchObject({ card, length: 4, saved: 4, fits: true });
  });
});
