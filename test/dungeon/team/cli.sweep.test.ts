import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const runDungeon = (line, input = '') => runZoe(['dungeon', ...line.split(' ')], { input });
const CAVE = 'docs/examples/cave.txt';

describe('zoe dungeon, with a team', () => {
  test.each(['--arms 100,100,100 --cops 2', `${CAVE} --cops 3 --start lake`])(
    'solve %s saves a plan that verify and draw take',
    (flags) => {
      const plan = prepareFile('plan.json');
      const { code, json } = runDungeon(`solve ${flags} --json -o ${plan}`);
      expect([code, JSON.parse(readFileSync(plan, 'utf8'))]).toEqual([0, json.plan]);
      expect(runDungeon(`verify ${plan} --json`).json).toMatchObject({ cleared: true, time: json.time });
      expect(runDungeon(`draw ${plan} --frames 5 -o ${prepareFile('plan.svg')}`).code).toBe(0);
      const frames = readFileSync(prepareFile('plan.svg'), 'utf8').split('<animate ').slice(1);
      expect(frames.map((frame) => frame.includes('#f08a5d'))).toEqual([true, true, true, true, false]);
    },
  );

  test.each([
    [
      'solve --arms 100,100,100 --cops 3',
      '',
      0,
      /optimal: with 3 cops.*45\n[\s\S]*Run to 90 feet into arm 2 +45/,
    ],
    [
      'solve - --speed 1 --step 25',
      'a b 50\nb a 50',
      1,
      /1 cop who turns only.*25[\s\S]*nothing of other steps/,
    ],
    ['solve - --speed 1 --time-limit 0.3', 'a b 50\nb a 50', 3, /unknown: the time limit/],
    ['solve -', 'a b\n', 2, /line 1: this corridor has no length/],
    ['solve -', 'a b 3\nb c\n', 2, /line 2: .*two names and a length/],
    ['solve -', 'a;b;3\nb;c;3,5\n', 2, /line 2: .*length must be a decimal/],
    ['solve -', 'a b 0\n', 2, /line 1: a length must be above 0/],
    ['solve - --length 5', 'p tw 3 1\n1 2\n', 2, /no corridor leads to "3"/],
    ['solve - --arms 5', '', 2, /either --arms or/],
    ['solve --arms 5,5,5 --cops 2 --strategy double-back', '', 2, /for one cop/],
    ['solve --arms 5 --cops 0', '', 2, /--cops must be a whole number from 1 to 100/],
    [
      'verify -',
      '{"corridors":[{"from":"a","to":"a","length":50}],"sight":1,"speed":1,"cops":[{"waypoints":[{"corridor":0,"depth":20},{"corridor":0,"depth":50}]}]}',
      1,
      /not cleared[\s\S]*crosses the junction to 0 feet into corridor 0/,
    ],
    [
      'verify -',
      '{"arms":[9],"sight":1,"speed":1,\n"cops":[{"waypoints":[\n{"arm":1,"depth":1}]}]}',
      2,
      /line 3: the arm of waypoint 1 of cop 1/,
    ],
  ])('%s (%#)', (line, input, exitCode, message) => {
    const { code, stdout, stderr } = runDungeon(line, input);
    expect(exitCode === 2 ? stderr : stdout).toMatch(message);
    expect(code).toBe(exitCode);
  });

  test("one cop's plan keeps its verdict whatever else it holds", () => {
    const { code, stderr } = runDungeon(
      'verify -',
      '{"arms":[9],"sight":1,"speed":1,"cops":2,"waypoints":[{"arm":0,"depth":8,"wait":3}]}',
    );
    expect([code, stderr]).toEqual([0, expect.stringContaining('"cops" is ignored')]);
  });
});

test.each([
  ['dungeon solve IN -o IN', 'cave.json', 'a b 30\n'],
  ['dungeon draw IN -o IN', 'plan.svg', '{"arms":[9],"sight":1,"speed":1,"waypoints":[]}'],
  ['dungeon searchers IN -o IN', 'graph.svg', 'a b\n'],
  ['dungeon walk IN --from a --to b --time 1 -o IN', 'graph.csv', 'a,b\n'],
  ['ant draw --rle IN --moves 5 -o IN', 'ant.rle', 'B!\n'],
])('%s leaves its input alone', (line, name, content) => {
  const path = prepareFile(name, content);
  expect(runZoe(line.split(' ').map((word) => (word === 'IN' ? path : word))).code).toBe(2);
  expect(readFileSync(path, 'utf8')).toBe(content);
});
