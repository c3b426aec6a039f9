import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { solveDungeon, steerAnt } from 'zoe';
import { createTempDirectory, ROOT, runZoe } from '../../support/cli.js';
import { LINE_SPACE_SOURCE } from './line-space.js';

const { prepareFile } = createTempDirectory();
const runBench = (...args: string[]) => runZoe(['bench', '--samples', '1', ...args]);

const writeModule = (name: string, body: string) =>
  prepareFile(name, `${LINE_SPACE_SOURCE}\nexport default { ${body} };`);
const lineModule = writeModule(
  'lines.mjs',
  'instances: { near: createLine(7), far: () => createLine(30) }, heuristics: { half: scaleDistance(0.5), inadmissible: scaleDistance(1) }',
);

test('a module gives the rows, the CSV and the page that a maze does', () => {
  const { code, json } = runBench(
    lineModule,
    '--json',
    '--csv',
    prepareFile('r.csv'),
    '--html',
    prepareFile('r.html'),
  );
  expect(code).toBe(0);
  expect(json.slice(0, 3)).toMatchObject([
    {
      instance: 'near',
      algorithm: 'bfs',
      heuristic: null,
      cost: 6,
      length: 3,
      admissible: null,
      evaluations: null,
    },
    {
      heuristic: 'half',
      status: 'optimal',
      cost: 6,
      verdict: 'admissible',
      admissible: true,
      consistent: true,
    },
    {
      heuristic: 'inadmissible',
      status: 'feasible',
      admissible: false,
      overestimate: { state: [0], estimate: 7, distance: 6 },
    },
  ]);
  expect(json[3]).toMatchObject({
    instance: 'far',
    cost: 25,
    labels: Array(10).fill(3),
    expandedBeforeLastLayer: 30,
  });
  const lines = readFileSync(prepareFile('r.csv'), 'utf8').trim().split('\r\n');
  expect([lines[0].split(','), lines.length]).toEqual([Object.keys(json[0]), 7]);
  expect(readFileSync(prepareFile('r.html'), 'utf8')).toContain('"instances":["near","far"]');
});

test('a module may be TypeScript, and import more of it', () => {
  prepareFile('goal.ts', 'export enum Goal { Near = 7 }');
  const text = `import { Goal } from './goal.js';\n${LINE_SPACE_SOURCE}\nconst goal: number = await Goal.Near;\nconsole.log(goal);`;
  const { json } = runBench(
    prepareFile('typed.ts', `${text}\nexport default { instances: { near: createLine(goal) } };`),
    '--json',
  );
  expect(json).toMatchObject([{ instance: 'near', cost: 6 }]);
});

test('on an infinite space it says "none found", and a refuted heuristic never gives optimal or unsolvable', () => {
  const infinite = writeModule(
    'endless.mjs',
    `instances: { endless: createLine(30, Infinity) },
     heuristics: { half: scaleDistance(0.5), wall: { admissible: true, estimate: ([position]) => (position > 26 && position < 30 ? Infinity : 0) },
       detour: { admissible: true, estimate: ([position]) => (position === 27 ? 99 : 0) } }`,
  );
  const flags = [
    '--memory-limit',
    '4',
    '--algorithm',
    'astar',
    '--heuristic',
    'half',
    '--heuristic',
    'detour',
  ];
  const { stdout } = runBench(infinite, ...flags);
  expect(stdout).toMatch(/astar half +optimal +25 .*none found +none found/);
  expect(stdout).toMatch(/astar detour +feasible/);
  expect(stdout).toMatch(
    /detour is not admissible, though it says it is\. After 3( 3){8}, at state \[27\].*at most 2\.5/,
  );
  const { json } = runBench(
    infinite,
    '--check',
    'none',
    '--heuristic',
    'wall',
    '--heuristic',
    'detour',
    '--time-limit',
    '2',
    '--memory-limit',
    '4',
    '--json',
  );
  expect(json[2]).toMatchObject({
    heuristic: 'detour',
    status: 'feasible',
    admissible: false,
    checked: null,
  });
  expect(json[1].admissible).toBe(false);
});

test('a run that throws or hits a limit gets its row, and the rest continue', () => {
  const faulty = writeModule(
    'faulty.mjs',
    `instances: { bare: {}, throws: { ...createLine(7), expand() { throw new Error('no moves'); } }, huge: createLine(-1, Infinity), fine: createLine(7) },
     heuristics: { nan: { estimate: () => NaN }, bare: () => 0, half: scaleDistance(0.5) }`,
  );
  const sources = [
    prepareFile('missing.mjs'),
    prepareFile('broken.mjs', 'export default {'),
    prepareFile('empty.mjs', ''),
    faulty,
  ];
  const { code, json, stderr } = runBench(...sources, '--memory-limit', '1', '--json');
  const outcomes = json.map((row) => row.stoppedBy ?? row.status).join(' ');
  expect([code, outcomes]).toEqual([
    2,
    `${'unreadable '.repeat(3)}${'error '.repeat(8)}memory error error memory optimal error error optimal`,
  ]);
  for (const message of [
    'does not load',
    'must have `instances`',
    'function `isGoal`',
    'no moves',
    'not NaN',
    'function `estimate`',
  ])
    expect(stderr).toContain(message);
});

test('an in-place space runs under every algorithm, as an instance or as a heuristic', () => {
  const inPlace = prepareFile(
    'in-place.mjs',
    `class Line {
       position = 0; admissible = true;
       moveCount() { return this.position > 4 ? 1 : 2; }
       apply(move) { this.position += 1 + 2 * move; }
       undo(move) { this.position -= 1 + 2 * move; }
       isGoal() { return this.position === 7; }
       estimate() { return Math.ceil((7 - this.position) / 3); }
     }
     export default {
       instances: { line: () => new Line() },
       heuristics: { own: (line) => line, inadmissible: { admissible: true, estimate: (line) => 7 - line.position } },
       algorithms: ['bfs', 'astar', 'idastar'],
     };`,
  );
  const optimal = { status: 'optimal', cost: 3, admissible: true, exact: true, samples: 2 };
  const refuted = { status: 'feasible', admissible: false };
  expect(runBench(inPlace, '--samples', '2', '--json').json).toMatchObject([
    { cost: 3 },
    optimal,
    refuted,
    optimal,
    refuted,
  ]);
});

test('it takes the maximum of named heuristics, and rejects flags that do not apply', () => {
  expect(runBench(lineModule, '--heuristic', 'max(half,inadmissible)', '--json').json[1]).toMatchObject({
    startEstimate: 7,
  });
  for (const [flags, message] of [
    [['--heuristic', 'max(half,whole)'], 'no heuristic "whole": choose half, inadmissible'],
    [['--nesting', '1'], '--nesting applies only to mazes'],
    [['--csv', lineModule], 'lines.mjs'],
  ])
    expect(runBench(lineModule, ...flags)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
});

test("the ant's heuristics all give the squares that steering does, each with less work than the last", () => {
  const { json } = runBench('ant', '--to', '-3,2', '--within', '14', '--json');
  const { paint } = steerAnt({ to: [-3, 2], within: 14 });
  expect(json.map((row) => row.heuristic)).toEqual(['blind', 'reach', 'crossing', 'lookahead']);
  for (const [i, row] of json.entries()) {
    expect(row).toMatchObject({ status: 'optimal', cost: paint.length, paint, admissible: true });
    expect(row.expanded).toBeLessThan(json[i - 1]?.expanded ?? Infinity);
  }
});

test("the dungeon's heuristics give the time that solving does", () => {
  const { json } = runBench('dungeon', '--arms', '50,50,50', '--step', '5', '--json');
  const { time } = solveDungeon({ arms: [50, 50, 50], sight: 10, speed: 2 }, { step: 5 });
  const optimal = { status: 'optimal', time };
  expect(json).toMatchObject([
    optimal,
    optimal,
    { ...optimal, heuristic: 'distance', admissible: true },
    { status: 'feasible' },
  ]);
});

test("the manual's examples are the files that it names, and the first prints what it shows", () => {
  const manual = readFileSync(join(ROOT, 'docs/heuristics.md'), 'utf8');
  for (const name of ['pancakes', 'best-repeat']) {
    const text = readFileSync(join(ROOT, `docs/examples/${name}.mjs`), 'utf8');
    expect(manual).toContain(text.slice(text.indexOf('export default')));
  }
  const { stdout } = runBench('docs/examples/pancakes.mjs');
  expect(manual).toContain(/^misplaced is not admissible.*/m.exec(stdout)[0]);
});
