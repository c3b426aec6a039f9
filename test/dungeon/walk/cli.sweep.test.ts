import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { sin, sqrt } = Math;

describe('zoe dungeon walk', () => {
  const { prepareFile } = createTempDirectory();
  const runWalk = (flags) =>
    runZoe(['dungeon', 'walk', '-', ...flags.split(' ')], { input: 'j a\nj b\nj <c>\n' });

  test('prints JSON, and writes the same as a table', () => {
    const { json } = runWalk(`--from j --to a --time 1 --json --samples 3 -o ${prepareFile('y.csv')}`);
    expect(json.quantum).toBeCloseTo(sin(sqrt(3)) ** 2 / 3, 12);
    const rows = readFileSync(prepareFile('y.csv'), 'utf8').trim().split('\r\n');
    expect([rows[0], rows[3]]).toEqual(['time,quantum,classical', `1,${json.quantum},${json.classical}`]);
  });

  test('plots both walks, with a name kept as text', () => {
    expect(runWalk(`--from j --to <c> --time 4 -o ${prepareFile('y.svg')}`).stdout).toMatch(
      /classical +0\.2499999719\n.*takes 5 steps/,
    );
    const svg = readFileSync(prepareFile('y.svg'), 'utf8');
    expect([svg.match(/<polyline/g).length, svg.includes('<c>')]).toEqual([2, false]);
  });

  test.each([
    ['graph { a -- b [weight=1]\n b -- c [weight=5] }', 2],
    ["a b {}\nb c {'weight': 5}\n", 2],
    ['from,to,weight\na,b,1\nb,c,5\n', 3],
    ['p edge 3 2\ne 1 2 5\n\ne 2 3\n', 2],
  ])('refuses the weights of %j', (input, line) => {
    const { code, stderr } = runZoe('dungeon walk - --from a --to c --time 1'.split(' '), { input });
    expect([code, stderr]).toEqual([2, expect.stringMatching(`line ${line}: .*--unweighted`)]);
  });

  test.each([
    ['--from j --to z --time 1', 2, /no vertex "z"/],
    ['--from j --to a --time -1', 2, /--time must be 0 or more/],
    ['--from j --to a --time 1e7', 2, /from 0 to 1000000/],
    ['--from j --to a --time 1e6 --memory-limit 1', 3, /memory limit/],
  ])('%s exits %d', (flags, exitCode, message) => {
    expect(runWalk(flags)).toMatchObject({ code: exitCode, stderr: expect.stringMatching(message) });
  });
});
