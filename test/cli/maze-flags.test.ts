import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();

test('a command uses the reading that the file states, unless --goal overrides it', () => {
  const runSolve = (...flags: string[]) =>
    runZoe(['solve', '-', '--json', ...flags], { input: 'goal: touch\n>G.' }).json;
  expect(runSolve()).toMatchObject({ goal: 'touch', length: 1 });
  expect(runSolve('--goal', 'stop')).toMatchObject({ goal: 'stop', status: 'unsolvable' });
});

const unmarkedMaze = prepareFile('bare.maze', '....\n.#..\n');

test.each([
  ['--start 0,1 --goal-at 3,0', '. . . G\n^ # . .\n'],
  ['--start r2c1,e --goal-at top-left --goal-at bottom-right', 'G . . .\n> # . G\n'],
])('%s marks a maze', (flags, drawing) => {
  expect(runZoe(['show', unmarkedMaze, ...flags.split(' ')]).stdout).toBe(drawing);
});

test('--start and --goal-at override the marks, and the centre of an even maze is four squares', () => {
  const { stdout } = runZoe(['show', '-', '--start', 'bottom-left', '--goal-at', 'centre'], {
    input: '>..G\n....\n....\n....',
  });
  expect(stdout).toBe('. . . .\n. G G .\n. G G .\n^ . . .\n');
});

test.each([
  ['--json', /no start.*--start.*no goal.*--goal-at/],
  ['--start 1,1 --goal-at 0,0', /start at 1,1 \(row 2, column 2\) is a wall/],
  ['--start 0,0 --goal-at 4,0', /outside the 4x2 maze/],
  ['--start 0,0 --goal-at 0,0', /not on a goal/],
  ['--start 0,0,up', /"up" is not a heading/],
  ['--goal-at 3', /"3" is not a square/],
])('solve %s is refused', (flags, message) => {
  expect(runZoe(['solve', unmarkedMaze, ...flags.split(' ')])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ['Round 1\n>.G', /standard input, line 1: skipped "Round 1" as a title\n$/],
  ['# # #\n>   G', /every second column is blank/],
])('%j is solved with a warning', (input, warning) => {
  const { json, stderr } = runZoe(['solve', '-', '--json'], { input });
  expect(json).toMatchObject({ status: 'optimal', goal: 'stop' });
  expect(stderr).toMatch(warning);
});
