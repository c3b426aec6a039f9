import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { READINGS } from '../../support/reference.js';

const { prepareFile } = createTempDirectory();
const runBench = (...args: string[]) => runZoe(['bench', '--nesting', '1', '--samples', '1', ...args]);
const overestimating = prepareFile(
  'liar.mjs',
  'export default { name: "liar", admissible: true, prepare: () => (s) => s.pose.plainDistance }',
);

test('with no flags it runs BFS, and A* with every heuristic, and checks each', () => {
  const { code, json } = runBench('storage-room', '--samples', '3', '--json');
  expect(code).toBe(0);
  const admissibleNames = ['blind', 'scaled', 'pattern', 'pose', 'chain', 'perfect'];
  expect(json).toMatchObject([
    {
      maze: 'storage-room',
      algorithm: 'bfs',
      heuristic: null,
      length: 22,
      status: 'optimal',
      admissible: null,
    },
    ...admissibleNames.map((heuristic) => ({
      algorithm: 'astar',
      heuristic,
      length: 22,
      status: 'optimal',
      admissible: true,
    })),
    { heuristic: 'plain', status: 'feasible', admissible: false, consistent: false, startEstimate: 26 },
  ]);
  expect(json[6]).toMatchObject({ expanded: 22, reopened: 0, startEstimate: 22 });
  for (const row of json) {
    expect(row.samples).toBe(3);
    expect(row.ms).toBeCloseTo(row.setupMs + row.searchMs);
    for (const field of ['setupMs', 'searchMs', 'setupSpread', 'searchSpread', 'bytes', 'generated'])
      expect(row[field], field).toBeGreaterThan(0);
  }
});

test('it runs mazes by algorithms by heuristics by weights', () => {
  const flags =
    '--algorithm idastar --algorithm greedy --weight 2 --weight 3 --heuristic pose --heuristic chain';
  const { json } = runBench(...flags.split(' '), 'lefty-lucy', 'blues-moves', '--json');
  expect(json).toHaveLength(2 * 4 * 2);
  expect(json.map(({ status }) => status === 'optimal')).toEqual(
    json.map(({ algorithm }) => algorithm === 'idastar'),
  );
});

test('a false claim to be admissible is refuted, and never gives optimal', () => {
  const { stdout } = runBench('storage-room', '--heuristic', overestimating);
  expect(stdout).toMatch(/astar liar +feasible/);
  expect(stdout).toMatch(
    /liar is not admissible, though it says it is\. At the start.*estimates 26, and the true distance is 22/,
  );
  expect(stdout).toMatch(/liar is not consistent\. After .* takes its estimate from/);
});

test('a run that reaches a limit is a row, and an unfinished check gives no verdict', () => {
  const flags = '--nesting 2 --memory-limit 2 --heuristic perfect --heuristic chain --json';
  const { code, json } = runBench('vault', ...flags.split(' '));
  const stopped = { status: 'unknown', stoppedBy: 'memory', length: null };
  expect([code, json]).toMatchObject([
    0,
    [stopped, stopped, { status: 'optimal', length: 20, admissible: null }],
  ]);
});

test('an unreadable maze and a faulty heuristic get their own rows, and the rest continue', () => {
  const faulty = prepareFile('faulty.mjs', 'export default { prepare: () => () => NaN }');
  const { code, json, stderr } = runBench(
    prepareFile('bad.maze', '^?G'),
    'lefty-lucy',
    '--heuristic',
    faulty,
    '--json',
  );
  expect([code, json.map(({ status }) => status)]).toEqual([2, ['unreadable', 'optimal', 'error']]);
  expect(stderr).toMatch(/bad\.maze, line 1.*faulty\.mjs returned NaN at row/s);
});

test('the CSV and the page hold the same runs, and names stay text', () => {
  const named = prepareFile(
    'named.mjs',
    'export default { name: "=1+1</script><b>", prepare: () => () => 0 }',
  );
  const { json } = runBench(
    'lefty-lucy',
    '--heuristic',
    named,
    '--csv',
    prepareFile('r.csv'),
    '--html',
    prepareFile('r.html'),
    '--json',
  );
  const [header, ...lines] = readFileSync(prepareFile('r.csv'), 'utf8')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  expect(header).toEqual(Object.keys(json[0]));
  expect(lines.map((line) => Number(line[header.indexOf('expanded')]))).toEqual(
    json.map((row) => row.expanded),
  );
  expect(lines[1][header.indexOf('heuristic')]).toBe("'=1+1</script><b>");
  const page = readFileSync(prepareFile('r.html'), 'utf8');
  expect(page).toContain(`<td class="number">${json[1].generated.toLocaleString('en')}</td>`);
  expect(page).not.toContain('</script><b>');
});

test('the columns of the first release keep their indices', () => {
  const releasedColumns =
    `maze nesting algorithm heuristic weight status stoppedBy length card expanded generated reopened
    startEstimate ms setupMs setupSpread searchMs searchSpread samples bytes declaredAdmissible admissible consistent
    accuracy overestimate inconsistency problem`.split(/\s+/);
  const [, row] = runBench('storage-room', '--heuristic', 'plain', '--json').json;
  expect(Object.keys(row).slice(0, releasedColumns.length)).toEqual(releasedColumns);
  expect(row).toMatchObject({ instance: 'storage-room', cost: row.length, goal: 'stop', exact: true });
  expect(row.overestimate).toEqual({
    card: [],
    pose: expect.anything(),
    buffer: [],
    estimate: 26,
    distance: 22,
  });
});

test('a maximum may join built-in heuristics and files, and is admissible only if each part is', () => {
  const flags = ['max(scaled, pattern)', `max(blind,${overestimating})`].flatMap((max) => [
    '--heuristic',
    max,
  ]);
  expect(runBench('storage-room', '--algorithm', 'astar', ...flags, '--json').json).toMatchObject([
    { heuristic: 'max(scaled,pattern)', status: 'optimal', admissible: true },
    { heuristic: 'max(blind,liar)', status: 'feasible', admissible: false, startEstimate: 26 },
  ]);
});

test.each(READINGS)('--goal %s gives the answer that solve does', (goal) => {
  const maze = prepareFile('corridor.maze', '>.G.');
  const { status, length } = runZoe(['solve', maze, '--nesting', '1', '--goal', goal, '--json']).json;
  for (const row of runBench(maze, '--goal', goal, '--heuristic', 'chain', '--json').json)
    expect(row).toMatchObject({ goal, length, status });
});

test('no report replaces a maze, a heuristic or the other report', () => {
  const maze = prepareFile('kept.maze', '>.G');
  symlinkSync(maze, prepareFile('link'));
  const before = [maze, overestimating].map((input) => readFileSync(input, 'utf8'));
  for (const flags of [
    ['--csv', maze],
    ['--html', prepareFile('link')],
    ['--heuristic', overestimating, '--csv', overestimating],
    ['--html', prepareFile('r'), '--csv', prepareFile('r')],
  ])
    expect(runBench(maze, ...flags), flags.join(' ')).toMatchObject({ code: 2, stdout: '' });
  expect([maze, overestimating].map((input) => readFileSync(input, 'utf8'))).toEqual(before);
  expect(existsSync(prepareFile('r'))).toBe(false);
});

test('with no nesting limit a false claim is refuted too, and a heuristic has no buffer to read', () => {
  const flags = [
    '--nesting',
    'any',
    '--samples',
    '1',
    '--algorithm',
    'astar',
    '--memory-limit',
    '16',
    '--json',
  ];
  const files = [overestimating, 'docs/examples/best-repeat.mjs', 'docs/examples/next-slot.mjs'];
  const { json } = runZoe([
    'bench',
    'solve-me-in-four',
    ...flags,
    ...files.flatMap((path) => ['--heuristic', path]),
  ]);
  expect(json).toMatchObject([
    { status: 'feasible', admissible: false, overestimate: { card: [], estimate: 7, distance: 4 } },
    { status: 'optimal', length: 4, verdict: 'none found' },
    { status: 'error', problem: expect.stringContaining('no `buffer`') },
  ]);
});

test('a table at a nesting limit says that it answers another question', () => {
  const flags = ['--heuristic', 'chain', '--algorithm', 'astar', '--check', 'none'];
  expect(runBench('solve-me-in-four', ...flags).stdout).toMatch(
    /optimal +6 .*another question.*has length 4/s,
  );
  expect(runBench('solve-me-in-four', ...flags, '--json').json).toMatchObject([{ length: 6, optimum: 4 }]);
});

test('a saved run is repeated when its maze or its own heuristic has changed', () => {
  const writeHeuristic = (estimate: number) =>
    prepareFile('own.mjs', `export default { prepare: () => () => ${estimate} }`);
  const countSavedRuns = (maze: string, estimate: number) => {
    runBench(
      prepareFile('saved.maze', maze),
      '--heuristic',
      'chain',
      '--heuristic',
      writeHeuristic(estimate),
      '--results',
      prepareFile('r.jsonl'),
    );
    return readFileSync(prepareFile('r.jsonl'), 'utf8').trim().split('\n').length;
  };
  expect([
    countSavedRuns('>.G', 0),
    countSavedRuns('; a comment\n>.G', 0),
    countSavedRuns('>.G', 1),
    countSavedRuns('>G.', 1),
  ]).toEqual([3, 3, 4, 7]);
  expect(runZoe(['bench', prepareFile('r.jsonl'), '--json']).json.map(({ length }) => length)).toEqual([
    null,
    null,
    null,
  ]);
});
