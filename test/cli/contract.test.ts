import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { directory, prepareFile } = createTempDirectory();
const winningCard = prepareFile('good.txt', 'R2 M1 P2 P3');
const shortCard = prepareFile('short.txt', 'R2 M1');

test.each([
  [0, ['solve', 'lefty-lucy'], /Optimal: 4 instructions/],
  [0, ['solve', 'storage-room', '--nesting', '1'], /22 instructions.*at nesting 1 or less/],
  [0, ['solve', 'lefty-lucy', '--all'], /3 shortest cards on 1 route, and no others/],
  [1, ['solve', 'lefty-lucy', '--slots', '3'], /no card of up to 3 slots reaches/],
  [1, ['solve', 'storage-room', '--nesting', '0'], /no card of up to 24 slots at nesting 0/],
  [3, ['solve', 'vault', '--slots', '17', '--time-limit', '0.2'], /Unknown.*time limit/s],
  [
    3,
    ['solve', 'vault', '--nesting', '4', '--algorithm', 'bfs', '--memory-limit', '5'],
    /Unknown.*memory limit/s,
  ],
  [0, ['verify', 'solve-me-in-four', winningCard], /goal/],
  [1, ['verify', 'solve-me-in-four', winningCard, shortCard], /stopped/],
  [1, ['verify', 'solve-me-in-four', prepareFile('invalid.txt', 'P1')], /invalid/],
  [2, ['verify', 'solve-me-in-four', prepareFile('missing.txt'), winningCard], /unreadable.*goal/s],
])('exit %i: zoe %j', (code, args, output) => {
  const result = runZoe(args);
  expect(result.stdout).toMatch(output);
  expect(result.stdout).not.toContain('\x1b');
  expect(result.code).toBe(code);
});

test.each([
  [[], /name a command/],
  [['slove'], /slove/],
  [['solve', 'no-such-maze'], /no-such-maze: no such file. The bundled mazes are/],
  [['solve', directory], /is a directory/],
  [['solve', prepareFile('two.maze', '^G\n>.')], /two\.maze, line 2: a second start/],
  [
    ['solve', prepareFile('photo.maze', new Uint8Array([255, 216, 255, 0, 1]))],
    /photo\.maze, line 1: .*binary/,
  ],
  [['solve', prepareFile('escape.maze', '^G\x1b[2J')], /unknown character "\\u001b"/],
  [['solve', prepareFile('cut.zoeg', 'ZOE')], /cut\.zoeg: .*damaged/],
  [['solve', 'lefty-lucy', '--fast'], /Unknown argument: fast/],
  [['solve', 'lefty-lucy', '--slots', 'ten'], /--slots must be a whole number/],
  [['solve', 'lefty-lucy', '--slots', '256'], /from 1 to 255/],
  [['solve', 'lefty-lucy', '--slots'], /slots/],
  [['solve', 'lefty-lucy', '--nesting', '-1'], /--nesting must be/],
  [['solve', 'lefty-lucy', '--time-limit', '0'], /--time-limit must be a number above 0/],
  [['solve', 'lefty-lucy', '--threads', '0'], /threads must be/],
  [['solve', 'lefty-lucy', '--algorithm', 'bfs'], /--algorithm needs --nesting/],
  [['solve', 'lefty-lucy', '--nesting', '2', '--all'], /--all is for the exact search/],
  [['solve', 'lefty-lucy', '--queue', 'localhost'], /must be a URL/],
  [['solve', 'lefty-lucy', '--checkpoint', prepareFile('no/such/directory')], /no such file or directory/],
  [['compile', 'lefty-lucy'], /output/],
  [['compile', 'lefty-lucy', '-o', prepareFile('no/such.zoeg')], /no such file or directory/],
])('exit 2: zoe %j', (args, message) => {
  const { code, stdout, stderr } = runZoe(args);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([code, stdout]).toEqual([2, '']);
});

test('solve prints the contracted JSON, and reads - as standard input', () => {
  const { json, stderr } = runZoe(['solve', '-', '--json'], { input: '>..G' });
  expect(json).toMatchObject({
    status: 'optimal',
    card: ['M1'],
    length: 1,
    lowerBound: 1,
    nesting: null,
    stats: {},
  });
  expect(stderr).toBe('');
});

test('solve shows the holes and the route', () => {
  const { stdout } = runZoe(['solve', '-'], { input: '>..\n##.\n##G' });
  expect(stdout).toContain('M2\n\n    1\nO2  ·\nO1  ●\nV2  ●\nV1  ·\n\n>───┐\n# # │\n# # G\n');
});

test('a compiled graph is searched at its own nesting', () => {
  const graph = prepareFile('graph.bin');
  const { json } = runZoe(['compile', 'solve-me-in-four', '--nesting', '1', '-o', graph, '--json']);
  expect(json.bytes).toBe(readFileSync(graph).length);
  expect(runZoe(['solve', graph, '--json']).json).toMatchObject({ status: 'optimal', length: 6, nesting: 1 });
  expect(runZoe(['solve', graph, '--nesting', '2'])).toMatchObject({ code: 2 });
});

test('a compile that reaches a limit leaves the old file, and no other', () => {
  const graph = prepareFile('kept.zoeg', 'old');
  const before = readdirSync(directory);
  const result = runZoe([
    'compile',
    'vault',
    '--nesting',
    '9',
    '--memory-limit',
    '20',
    '-o',
    graph,
    '--json',
  ]);
  expect([result.code, result.json.stoppedBy]).toEqual([3, 'memory']);
  expect([readFileSync(graph, 'utf8'), readdirSync(directory)]).toEqual(['old', before]);
});
