import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { OPS, ReferenceRobot } from '../../support/reference.js';

const { prepareFile } = createTempDirectory();

/** The length of the shortest winning card that uses only `ops`, or Infinity. */
function computeMinLength(text: string, ops: string[]) {
  const robot = new ReferenceRobot(text);
  const distances = new Map([[robot.start, 0]]);
  for (const [pose, distance] of distances) {
    if (robot.isWinning(pose)) return distance;
    for (const to of ops.map((op) => robot.applyInstruction(pose, op)))
      if (to !== 'crash' && !distances.has(to)) distances.set(to, distance + 1);
  }
  return Infinity;
}

const flags = ['--teams=Owls', '--length=6', '--time-limit=100', '--json'];

describe.each([
  ['stop', '1'],
  ['touch', '2'],
  ['finish', '3'],
])('a new event under %s, with seed %s', (goal, seed) => {
  const { code, json } = runZoe([
    'event',
    'new',
    prepareFile(goal),
    ...flags,
    '--goal',
    goal,
    '--seed',
    seed,
  ]);
  const texts = json.mazes.map((maze) => readFileSync(maze.file, 'utf8').replace(/^;.*\n/, ''));
  const [moves, plain] = [OPS.slice(0, 3), OPS.slice(0, 6)];

  test('has a shortest card for each maze, and no shortest card of a lesson uses a later idea', () => {
    expect([code, json.mazes.length]).toEqual([0, 5]);
    for (const [i, laterOps] of [/[RP]/, /P/, /P/, /^$/, /^$/].entries()) {
      const { card, length } = json.mazes[i];
      const robot = new ReferenceRobot(texts[i]);
      const shortest = robot.findShortestCards(length);
      expect([robot.reading, card.length]).toEqual([goal, length]);
      expect(shortest).toContain(card.join(' '));
      expect((goal === 'touch' ? card : shortest).join(' ')).not.toMatch(laterOps);
    }
    expect(texts[0] + texts[1]).not.toMatch(/[BY]/);
  });

  test('has lessons that need their new idea', () => {
    expect(computeMinLength(texts[1], moves)).toBe(Infinity);
    expect(computeMinLength(texts[2].replaceAll('B', '.'), plain)).toBe(Infinity);
    expect(computeMinLength(texts[3], plain)).toBeGreaterThan(json.mazes[3].slots);
  });
});

test.each([
  [2, ['--teams', 'Owls,owls'], /too like "Owls"/],
  [2, ['--teams', ' , '], /must name a team/],
  [2, ['--timezone', 'Paris'], /not a zone/],
  [2, ['--slots', '6', '--length', '7'], /does not fit in 6 slots/],
  [3, ['--time-limit', '0.001'], /time limit/],
])('exit %i writes nothing: %j', (code, extraArgs, message) => {
  expect(runZoe(['event', 'new', prepareFile('none'), ...flags, ...extraArgs])).toMatchObject({
    code,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(prepareFile('none'))).toBe(false);
});
