import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const runSolve = (...flags: string[]) =>
  runZoe(['solve', 'storage-room', '--nesting', '1', '--slots', '40', ...flags]);

describe('zoe solve --nesting', () => {
  test.each([
    [[], { status: 'optimal', length: 22, algorithm: 'astar', heuristic: 'chain', assumesAdmissible: false }],
    [['--algorithm', 'IDAstar', '--heuristic', 'Pose'], { status: 'optimal', length: 22, heuristic: 'pose' }],
    [['--algorithm', 'greedy'], { status: 'feasible' }],
    [['--weight', '1.5'], { status: 'feasible', algorithm: 'weighted' }],
  ])('with %j', (flags, expected) => {
    const { code, json } = runSolve('--json', ...flags);
    expect([code, json]).toMatchObject([0, expected]);
    expect(json.lowerBound).toBeLessThanOrEqual(22);
  });

  test.each([
    [['--weight', '0.5'], 'the weight must be 1 or more'],
    [['--weight', '2', '--algorithm', 'greedy'], 'greedy takes no weight'],
    [['--algorithm', 'bfs', '--heuristic', 'pose'], 'bfs takes no heuristic'],
    [['--heuristic', 'psychic'], 'there is no heuristic "psychic"'],
    [['--heuristic', './missing.mjs'], './missing.mjs: no such file'],
  ])('refuses %j', (flags, message) => {
    const { code, stderr } = runSolve(...flags);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test('a limit in the set-up is an answer of unknown', () => {
    const { code, json } = runZoe(['solve', 'vault', '--nesting', '9', '--time-limit', '0.2', '--json']);
    expect([code, json]).toMatchObject([3, { status: 'unknown', stoppedBy: 'time', card: null }]);
  });
});

describe('a heuristic from a file', () => {
  const writeHeuristic = (name: string, source: string) => [
    '--heuristic',
    prepareFile(`${name}.mjs`, source),
  ];

  test('proves a card optimal only if it declares admissibility, and the result says so', () => {
    const { stdout } = runSolve('--heuristic', 'docs/examples/next-slot.mjs');
    expect(stdout).toMatch(/Optimal: 22.*assumes that your heuristic is admissible/s);
    const undeclaredFlags = writeHeuristic(
      'silent',
      'export function prepare() { console.log("hello"); return () => 0 }',
    );
    expect(runSolve('--json', ...undeclaredFlags).json).toMatchObject({
      status: 'feasible',
      assumesAdmissible: false,
    });
  });

  test.each([
    ['nan', 'prepare: () => () => NaN', /returned NaN at row \d+, column \d+/],
    ['shapeless', 'estimate: () => 0', /an object with a function `prepare`/],
    ['vague', 'admissible: "no", prepare() {}', /`admissible` as true or false/],
    ['broken', 'prepare(', /does not load: SyntaxError/],
  ])('%s gets a clear error', (name, body, message) => {
    const { code, stderr } = runSolve(...writeHeuristic(name, `export default { ${body} }`));
    expect(code).toBe(2);
    expect(stderr).toMatch(message);
    expect(stderr).toContain(`${name}.mjs`);
    expect(stderr.trimEnd()).not.toContain('\n');
  });

  test('that never returns is ended by Ctrl-C', () => {
    const loopingFlags = writeHeuristic(
      'blocking',
      'export default { prepare() { process.kill(process.pid, "SIGINT"); for (;;); } }',
    );
    expect(runSolve('--json', ...loopingFlags)).toMatchObject({ code: 3, json: { stoppedBy: 'cancelled' } });
  });

  test('that never returns is ended by the time limit', () => {
    const loopingFlags = writeHeuristic('stuck', 'export default { prepare() { for (;;); } }');
    expect(runSolve('--time-limit', '0.1', '--json', ...loopingFlags)).toMatchObject({
      code: 3,
      json: { status: 'unknown' },
    });
  });
});

test('a compiled graph too large to copy is handed to the thread', () => {
  runZoe(['compile', 'storage-room', '-o', prepareFile('large.zoeg')]);
  const { stdout } = runZoe([
    'solve',
    prepareFile('large.zoeg'),
    '--heuristic',
    'docs/examples/next-slot.mjs',
  ]);
  expect(stdout).toMatch(/Optimal: 20/);
});

describe('zoe compile to DIMACS', () => {
  test('writes a graph in which the goal is as far as the known length', () => {
    const { json } = runZoe([
      'compile',
      'storage-room',
      '--nesting',
      '1',
      '-o',
      prepareFile('room.gr'),
      '--json',
    ]);
    const text = readFileSync(prepareFile('room.gr'), 'utf8');
    const parseRecords = (kind: string) =>
      text
        .split('\n')
        .filter((line) => line.startsWith(kind))
        .map((line) => line.slice(kind.length).split(' ').map(Number));
    const arcs = parseRecords('a ');
    expect(parseRecords('p sp ')).toEqual([[json.nodes, json.edges]]);
    expect([arcs.length, text.length]).toEqual([json.edges, json.bytes]);

    const distances = new Map([[parseRecords('c start ')[0][0], 0]]);
    for (const [from, to, cost] of arcs)
      if (!distances.has(to)) distances.set(to, distances.get(from) + cost);
    expect(distances.size).toBe(json.nodes);
    expect(parseRecords('c goal ').map(([goal]) => distances.get(goal))).toEqual([22]);

    runZoe(['compile', 'storage-room', '--nesting', '1', '-o', prepareFile('room.zoeg')]);
    runZoe(['compile', prepareFile('room.zoeg'), '-o', prepareFile('again.gr')]);
    expect(readFileSync(prepareFile('again.gr'), 'utf8') === text).toBe(true);
  });

  test('leaves no file at a limit', () => {
    expect(runZoe(['compile', 'vault', '--memory-limit', '2', '-o', prepareFile('none.gr')]).code).toBe(3);
    expect(existsSync(prepareFile('none.gr'))).toBe(false);
  });
});
