// Saved experiments, and the reports that are made from them.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, ROOT, runZoe } from '../../support/cli.js';
import { LINE_SPACE_SOURCE } from './line-space.js';

const { prepareFile } = createTempDirectory();
const readText = (name: string) => readFileSync(prepareFile(name), 'utf8');
const FIXTURE_PATH = join(ROOT, 'test/search/fixtures/results-1.jsonl');

test('the same command runs only what the file lacks, even after a line was truncated', () => {
  const module = prepareFile(
    'lines.mjs',
    `${LINE_SPACE_SOURCE} export default { instances: { near: createLine(7) }, heuristics: { half: scaleDistance(0.5), inadmissible: scaleDistance(1) } };`,
  );
  const runBench = () =>
    runZoe(['bench', module, '--samples', '1', '--results', prepareFile('r.jsonl'), '--json']).json;
  const before = runBench();
  const lines = readText('r.jsonl').split('\n');
  expect(lines.slice(0, -1).map((line) => JSON.parse(line))).toMatchObject(
    before.map((row) => ({
      ...row,
      zoe: expect.any(String),
      machine: expect.any(String),
      limits: { timeLimit: 10 },
    })),
  );
  prepareFile('r.jsonl', `${lines[0]}\n${lines[1]}\n`);
  appendFileSync(prepareFile('r.jsonl'), lines[2].slice(0, 99));

  const after = runBench();
  expect(after.slice(0, 2)).toEqual(before.slice(0, 2));
  expect(after[2]).toMatchObject({ heuristic: 'inadmissible', status: 'feasible', admissible: false });
  expect(
    readText('r.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).ms),
  ).toEqual(after.map(({ ms }) => ms));
});

test('results of version 1 give every report, against any run', () => {
  const reports = [
    '--csv',
    prepareFile('r.csv'),
    '--html',
    prepareFile('r.html'),
    '--latex',
    prepareFile('r.tex'),
    '--svg',
    prepareFile('plots'),
  ];
  const { code, stdout } = runZoe(['bench', '--results', FIXTURE_PATH, '--baseline', 'blind', ...reports]);
  expect(code).toBe(0);

  const saved = readFileSync(FIXTURE_PATH, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const getExpanded = (maze, heuristic) =>
    saved.find((row) => row.maze === maze && row.heuristic === heuristic).expanded;
  // `blind` reached its limit on late-repeat, so the ratios are of the other maze alone.
  const ratio = (getExpanded('lefty-lucy', 'blind') / getExpanded('lefty-lucy', 'reach')).toPrecision(3);
  expect(stdout).toMatch(new RegExp(`Against astar blind.*astar reach +2 of 2 +1 +${Number(ratio)}×`, 's'));
  expect(stdout).toMatch(/astar blind +expansions limit +- +2,000.*2 runs shared the machine/s);
  expect(readText('r.tex')).toContain(`astar reach & 2 of 2 & 1 & ${Number(ratio)}$\\times$ &`);
  expect(readText('r.csv').trim().split('\r\n')).toHaveLength(1 + saved.length);
  expect(readdirSync(prepareFile('plots'))).toContain('versus-astar-reach-ms.svg');
  expect(readText('plots/versus-astar-reach-ms.svg')).toContain('astar blind: milliseconds');
  expect(readText('r.html')).toContain(readText('plots/expansions.svg'));
});
