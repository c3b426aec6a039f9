import { expect, test } from 'vitest';
import { formatMaze, loadMaze, parseMaze } from 'zoe';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();
const touchMaze = prepareFile('touch.maze', '>G.\ngoal: touch');
const card = prepareFile('m1.card', 'M1');

test.each([[[]], [['--nesting', '3']]])('--goal all %j gives the three optima', (flags) => {
  const args = ['solve', 'late-repeat', '--goal', 'all', ...flags];
  const { code, json } = runZoe([...args, '--json']);
  expect([code, json.map(({ goal, length, status }) => [goal, length, status].join())]).toEqual([
    0,
    ['stop,6,optimal', 'touch,1,optimal', 'finish,6,optimal'],
  ]);
  expect(runZoe(args).stdout).toMatch(/^stop +6 +optimal .*\ntouch +1 +optimal +M\d\nfinish +6 /m);
});

test('--goal all is negative if any reading has no card', () => {
  expect(runZoe(['solve', touchMaze, '--goal', 'all']).code).toBe(1);
});

test.each([
  [['solve', touchMaze], { length: 1 }, { status: 'unsolvable' }],
  [['solve', touchMaze, '--nesting', '1'], { length: 1 }, { status: 'unsolvable' }],
  [['show', touchMaze, card], { outcome: 'goal' }, { outcome: 'stopped' }],
  [['shorten', touchMaze, card], { outcome: 'goal' }, { outcome: 'stopped' }],
  [['hint', touchMaze, card], { keep: 1 }, { status: 'unsolvable' }],
  [['compile', touchMaze, '--nesting', '0', '-o', prepareFile('g.zoeg')], { nodes: 5 }, { nodes: 8 }],
])('zoe %j uses the stated reading unless --goal is given, and names it', (args, stated, overridden) => {
  expect(runZoe([...args, '--json']).json).toMatchObject({ ...stated, goal: 'touch' });
  expect(runZoe([...args, '--json', '--goal', 'STOP']).json).toMatchObject({ ...overridden, goal: 'stop' });
  expect(runZoe(args).stdout).toContain('Goal: touch.');
});

test('a graph keeps its reading, and is refused under another', () => {
  const graph = prepareFile('touch.zoeg');
  runZoe(['compile', 'late-repeat', '--goal', 'touch', '--nesting', '0', '-o', graph]);
  expect(runZoe(['solve', graph, '--json']).json).toMatchObject({ length: 1, goal: 'touch' });
  for (const goal of ['stop', 'all'])
    expect(runZoe(['solve', graph, '--goal', goal])).toMatchObject({ code: 2, stdout: '' });
});

test.each(['late-repeat', 'blues-moves'])('what show prints of %s reads back', (name) => {
  const { stdout } = runZoe(['show', name, '--goal', 'finish']);
  expect(formatMaze(parseMaze(stdout))).toBe(formatMaze({ ...loadMaze(name), comments: [], goal: 'finish' }));
});
