// Long experiments: crashes, signals, changes between invocations, and edge cases of reports.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, ROOT, runZoe } from '../../support/cli.js';
import { spawnZoe, waitUntil } from '../../support/processes.js';
import { LINE_SPACE_SOURCE } from './line-space.js';

const { prepareFile } = createTempDirectory();
const readText = (name: string) => readFileSync(prepareFile(name), 'utf8');
const countLines = (name: string) =>
  existsSync(prepareFile(name)) ? readText(name).split('\n').length - 1 : 0;
const runBench = (...args: string[]) => runZoe(['bench', '--samples', '1', ...args]);
const writeModule = (name: string, body: string, head = '') =>
  prepareFile(name, `${head}${LINE_SPACE_SOURCE}\nexport default { ${body} };`);
const lineModule = writeModule(
  'lines.mjs',
  'instances: { near: createLine(7), far: createLine(30), farther: createLine(60) }, heuristics: { half: scaleDistance(0.5) }',
);
const FIXTURE_TEXT = readFileSync(join(ROOT, 'test/search/fixtures/results-1.jsonl'), 'utf8');

test.each(['1', '3'])(
  'with %s jobs, a run that crashes, hangs or fills its heap costs its own row',
  (jobs) => {
    const faulty = writeModule(
      'faulty.mjs',
      `instances: { near: createLine(7) }, algorithms: ['astar'], heuristics: {
       exits: () => process.exit(7),
       killed: () => process.kill(process.pid, 'SIGKILL'),
       leaks: () => { for (const arrays = []; ; ) arrays.push(Array(1e6).fill(0.5)); },
       half: scaleDistance(0.5) }`,
    );
    const { code, json } = runBench(faulty, '--jobs', jobs, '--memory-limit', '8', '--json');
    expect([code, json]).toMatchObject([
      2,
      [
        { status: 'error', problem: 'near, astar exits: its process exited with code 7' },
        { status: 'error', problem: expect.stringContaining('SIGKILL'), jobs: Number(jobs) },
        { status: 'unknown', stoppedBy: 'memory' },
        { status: 'optimal', cost: 6, admissible: true },
      ],
    ]);
    const hanging = writeModule('stuck.mjs', 'instances: { stuck() { for (;;); }, near: createLine(7) }');
    expect(runBench(hanging, '--jobs', jobs, '--time-limit', '1', '--json').json).toMatchObject([
      { stoppedBy: 'time' },
      { cost: 6 },
    ]);
  },
);

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s still writes every report, and the rest can be run later',
  async (signal) => {
    const blocking = writeModule(
      `${signal}.mjs`,
      `instances: { near: createLine(7), slow() { while (!existsSync(${JSON.stringify(prepareFile(`${signal}.go`))})); return createLine(9); } }`,
      "import { existsSync } from 'node:fs';",
    );
    const outputs = ['csv', 'html', 'latex', 'svg', 'results'].flatMap((flag) => [
      `--${flag}`,
      prepareFile(`${signal}-${flag}`),
    ]);
    const args = [blocking, '--time-limit', '100', '--json', ...outputs];
    const running = spawnZoe(['bench', '--samples', '1', ...args]);
    await waitUntil(() => countLines(`${signal}-results`) === 1);
    const { code, stdout, stderr } = await running.kill(signal);
    expect([code, JSON.parse(stdout), stderr]).toMatchObject([
      3,
      [{ instance: 'near' }],
      expect.stringContaining('1 of 2 runs'),
    ]);
    for (const report of ['csv', 'html', 'svg/expansions.svg'])
      expect(readText(`${signal}-${report}`)).toContain('near');
    expect(readText(`${signal}-latex`)).toContain('1 of 1');

    prepareFile(`${signal}.go`, '');
    expect(runBench(...args).json).toMatchObject([JSON.parse(stdout)[0], { instance: 'slow', cost: 7.5 }]);
    expect(countLines(`${signal}-results`)).toBe(2);
  },
);

test('a change of a limit, or of a file that the module imports, invalidates its runs', () => {
  const imports = writeModule(
    'imports.mjs',
    'instances: { near: () => createLine(goal) }',
    "import goal from './goal.mjs';",
  );
  const runWithGoal = (goal: number, ...flags: string[]) => {
    prepareFile('goal.mjs', `export default ${goal};`);
    return [
      runBench(imports, '--results', prepareFile('i.jsonl'), '--json', ...flags).json[0].cost,
      countLines('i.jsonl'),
    ];
  };
  expect([
    runWithGoal(3),
    runWithGoal(3, '--jobs', '2'),
    runWithGoal(6),
    runWithGoal(6, '--max-expanded', '2'),
  ]).toEqual([
    [2.5, 1],
    [2.5, 1],
    [5, 2],
    [null, 3],
  ]);
});

test('a proof is retracted when a later run refutes its heuristic', () => {
  const detour = writeModule(
    'detour.mjs',
    `instances: { near: createLine(3) }, algorithms: ['astar', 'bfs'],
     heuristics: { wall: { admissible: true, estimate: ([position]) => (position > 0 ? Infinity : 0) } }`,
  );
  const flags = ['--heuristic', 'wall', '--check', 'none', '--results', prepareFile('d.jsonl'), '--json'];
  const rows = [{ status: 'unknown', admissible: false }, { status: 'optimal' }];
  expect(runBench(detour, ...flags).json).toMatchObject(rows);
  expect(runZoe(['bench', prepareFile('d.jsonl'), '--json']).json).toMatchObject(rows);
});

test('results are read as an editor may save them, and no other file is appended to', () => {
  const readRows = (text: string) => runZoe(['bench', prepareFile('edited.jsonl', text), '--json']).json;
  expect(readRows(`\uFEFF${FIXTURE_TEXT.replaceAll('\n', '\r\n\r\n').trim()}`)).toEqual(
    readRows(FIXTURE_TEXT),
  );
  for (const [text, message] of [
    ['my notes', 'line 1: this is not a line of results'],
    ['{"a":1}\n', 'line 1: this is not a line of results'],
    [FIXTURE_TEXT.replace('"formatVersion":1', '"formatVersion":2'), 'needs a later Zoe'],
  ]) {
    expect(runBench(lineModule, '--results', prepareFile('other', text))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(readText('other')).toBe(text);
  }
  expect(runBench(lineModule, '--results', lineModule).stderr).toContain('would overwrite');
  expect(
    runZoe(['bench', '--results', prepareFile('edited.jsonl'), '--csv', prepareFile('edited.jsonl')]).stderr,
  ).toContain('would overwrite');
});

test('instances are selected by name, and an unmatched name or baseline is rejected before any run', () => {
  expect(runBench(lineModule, '--instance', 'FAR*', '--algorithm', 'bfs', '--json').json).toMatchObject([
    { instance: 'far' },
    { instance: 'farther' },
  ]);
  for (const [flags, message] of [
    [['--instance', 'f.r (1)'], 'no instance "f.r (1)": choose near, far, farther'],
    [['--baseline', 'whole'], 'names no run: choose "bfs", "astar half"'],
    [['--algorithm', 'exact'], 'only to mazes'],
  ])
    expect(runBench(lineModule, ...flags)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
});

test('plots of many runs with no answer have a colour each, and replace no file of a user', () => {
  const many = writeModule(
    'many.mjs',
    "instances: { far: createLine(90) }, heuristics: Object.fromEntries([...Array(20).keys()].map((i) => ['h_<b>&' + i, scaleDistance(0)]))",
  );
  mkdirSync(prepareFile('many'));
  prepareFile('many/versus-astar-h-b-0-ms.svg', 'mine');
  const { code, stderr } = runBench(
    many,
    '--max-expanded',
    '5',
    '--check',
    'none',
    '--svg',
    prepareFile('many'),
    '--latex',
    prepareFile('m.tex'),
  );
  expect([code, stderr, readText('many/versus-astar-h-b-0-ms.svg')]).toEqual([
    2,
    expect.stringContaining('not replaced'),
    'mine',
  ]);
  const markers = [...readText('many/expansions.svg').matchAll(/stroke="([^"]*)" fill="#fff"><title>/g)];
  expect(new Set(markers.map(([, colour]) => colour)).size).toBe(21);
  expect(readText('many/solved.svg')).toContain('No run answered');
  expect(readText('many/solved.svg')).not.toMatch(/<b>|NaN/);
  expect(readText('m.tex')).toContain('h\\_\\textless{}b\\textgreater{}\\&0');
});
