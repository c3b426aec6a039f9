import { describe, expect, test } from 'vitest';
import { parseMaze, shorten } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { generateMidRepeatMazes } from '../../support/mazes.js';
import { READINGS, ReferenceRobot } from '../../support/reference.js';
import { canDrive, computeRoute, createStaircase } from './routes.js';
import { checkRoutes } from './shorten-checks.js';

const { prepareFile } = createTempDirectory();

describe('shorten', () => {
  test.each(READINGS)('under %s, agrees with exhaustive search on every kind of route', (goal) => {
    for (const count of Object.values(checkRoutes(goal, 250)))
      expect(count).toBeGreaterThan(goal === 'finish' ? 2 : 4);
  });

  test('under finish, no last repeat is cut short', () => {
    for (const { text, card } of generateMidRepeatMazes(6)) {
      const robot = new ReferenceRobot(text, 'finish');
      const { steps } = new ReferenceRobot(text).run(card);
      const result = shorten(parseMaze(text), steps, { goal: 'finish' });
      expect(result).toMatchObject({ outcome: 'goal', status: 'optimal' });
      expect(result.length).toBeGreaterThan(card.length);
      expect(computeRoute(robot, result.card)).toEqual(computeRoute(robot, steps));
      expect(canDrive(robot, computeRoute(robot, steps), result.length - 1)).toBe(false);
    }
  });
});

describe('zoe shorten', () => {
  test.each([
    ['on one line', (route) => route.join(',')],
    ['in numbered rows', (route) => route.map((op, i) => `${i + 1}.${op}`).join('\r\n')],
    ['in rows whose numbers look like bits', (route) => route.map((op, i) => `${i + 1}\t${op}`).join('\n')],
  ])('reads a long route %s', (_, formatRoute) => {
    const { text, route } = createStaircase(334);
    const { code, json } = runZoe(['shorten', prepareFile('stairs.maze', text), '-', '--json'], {
      input: formatRoute(route),
    });
    expect([code, json.originalLength, json.outcome]).toEqual([0, 1001, 'goal']);
  });

  test.each([
    ['M1 M1 M1', 'crash', 3],
    ['M1 P3', 'invalid', 2],
  ])('has no card for %s', (input, outcome, slot) => {
    const { code, json } = runZoe(['shorten', 'blues-moves', '-', '--json'], { input });
    expect(code).toBe(1);
    expect(json).toMatchObject({ card: null, length: null, outcome, slot });
  });

  test.each([
    ['M1\nM7', /bad\.card, line 2: "M7" has a value outside/],
    ['R1 '.repeat(100_001), /bad\.card, line 1: .*limit is 100000 slots/],
    [`R1 R1 R1 ${'P3 '.repeat(60)}`, /bad\.card: the route is too long/],
  ])('refuses bad input %#', (text, message) => {
    const { code, stderr } = runZoe(['shorten', 'lefty-lucy', prepareFile('bad.card', text)]);
    expect(code).toBe(2);
    expect(stderr).toMatch(message);
  });
});
