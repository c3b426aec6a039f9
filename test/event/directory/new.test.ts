import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { ReferenceRobot } from '../../support/reference.js';

const { prepareFile } = createTempDirectory();
const runEventNew = (name: string, ...flags: string[]) =>
  runZoe([
    'event',
    'new',
    prepareFile(name),
    '--teams',
    'Owls,"Salt, Pepper"\n007',
    '--length',
    '6',
    '--time-limit=100',
    '--json',
    ...flags,
  ]);

test('a new event is ready for standings, and is never overwritten', () => {
  const { mazes } = runEventNew('touch', '--goal=touch', '--seed=2', '--timezone=Asia/Tokyo').json;
  for (const { file, card, length } of mazes) {
    const robot = new ReferenceRobot(readFileSync(file, 'utf8').replace(/^;.*\n/, ''));
    expect(robot.findShortestCards(length)).toContain(card.join(' '));
  }
  const { json } = runZoe(['event', 'standings', prepareFile('touch'), '--json']);
  expect(json).toMatchObject(
    ['Owls', 'Salt, Pepper', '007'].map((team) => ({ team, solved: 0, goal: 'touch' })),
  );
  const settings = readFileSync(prepareFile('touch/event.yaml'), 'utf8');
  expect(settings).toMatch(/^timezone: Asia\/Tokyo$.*^dates: (day|month)-first$/ms);
  expect(runEventNew('touch')).toMatchObject({ code: 2, stderr: expect.stringMatching(/would overwrite/) });
  expect(readFileSync(prepareFile('touch/event.yaml'), 'utf8')).toBe(settings);
});
