// A sample of the commands. The sweeps beside each subject have the rest.
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();
const runDungeon = (line, ...rest) => runZoe(['dungeon', ...line.split(' '), ...rest]);
const runSearchers = (input: string, ...flags: string[]) =>
  runZoe(['dungeon', 'searchers', '-', ...flags], { input });

test('solve prints the trips, and saves a plan that verify accepts', () => {
  const { code, stdout } = runDungeon('solve --arms 60,60,60 --step 10 -o', prepareFile('plan.json'));
  expect(code).toBe(0);
  expect(stdout).toMatch(/optimal.*225\n.*multiples of 10/);
  expect(stdout).toMatch(/7 +Run 50 feet into arm \d, see its end and stop +225/);
  expect(runDungeon('verify --json', prepareFile('plan.json')).json).toMatchObject({
    cleared: true,
    time: 225,
  });
});

test('a bad plan is named by file, line and cause', () => {
  const path = prepareFile(
    'deep.json',
    '{"arms":[9],"sight":1,"speed":2,\r\n"waypoints":[\r\n{"arm":0,"depth":9.5}]}',
  );
  const { code, stderr } = runDungeon('verify', path);
  expect(stderr).toContain(`${path}, line 3: waypoint 1 is past the end of arm 0`);
  expect(code).toBe(2);
});

test('rejects an ambiguous first row unless --header or --no-header is given', () => {
  const runWithFlags = (...flags) => runSearchers('Room1 Room2\na b\nb c\n', '--json', ...flags);
  expect([
    runWithFlags().code,
    runWithFlags('--header').json.copNumber,
    runWithFlags('--no-header').json.copNumber,
  ]).toEqual([2, 1, 2]);
});

test('ignores weights with --unweighted', () => {
  const input = 'graph { a -- b -- c [weight=5] }';
  const { json } = runZoe('dungeon walk - --from a --to c --time 1 --unweighted --json'.split(' '), {
    input,
  });
  expect(json.hittingTime).toBe(4);
});

test('solve takes a header, and a length for the corridors that state none', () => {
  const { json } = runZoe('dungeon solve - --json --header --length 30'.split(' '), {
    input: "u v\na b {}\nb c {'length': 300.0}\n",
  });
  expect(json.plan.corridors.map(({ length }) => length)).toEqual([30, 300]);
});
