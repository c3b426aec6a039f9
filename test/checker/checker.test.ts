import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatCertificate, loadMaze, parseMaze } from 'zoe';
import { check } from 'zoe/checker';
import { createTempDirectory, ROOT, runZoe } from '../support/cli.js';
import {
  CORRIDOR,
  createCertificate,
  generateBruteForceCases,
  generateSolverCases,
  HANDWRITTEN_CASES,
  raiseStartBound,
} from './cases.js';
import { expectVerdicts } from './expect-verdicts.js';

const { prepareFile } = createTempDirectory();
const saveCertificate = (name: string, certificate) => prepareFile(name, JSON.stringify(certificate));
const THIN = '+-+-+-+\n|>  |G|\n+ +-+ +\n|     |\n+-+-+-+\n';
const thin = createCertificate(parseMaze(THIN));

test('small files written out in full get their verdicts', () => {
  expectVerdicts(check, HANDWRITTEN_CASES);
});

test('true costs pass, and raising any one of them is caught', () => {
  expect(expectVerdicts(check, generateBruteForceCases(1, 4))).toBeGreaterThan(30);
});

test("the solver's certificates pass under each reading, but not with the start raised", () => {
  expect(expectVerdicts(check, generateSolverCases(1))).toBe(6);
});

test('a search that finds no card, or is stopped, certifies the bound that it reached', () => {
  const certificates = [
    createCertificate(parseMaze('>.#G')),
    createCertificate(loadMaze('mailroom'), { slots: 7 }),
    createCertificate(loadMaze('mailroom'), { signal: AbortSignal.abort() }),
  ];
  expect(certificates.map((certificate) => check(certificate))).toEqual(
    [25, 8, 1].map((lowerBound) => ({ verdict: 'valid', lowerBound, length: null, problem: null })),
  );
});

test('the sample of version 1 is confirmed', () => {
  const sample = JSON.parse(readFileSync(new URL('storage-room.json', import.meta.url), 'utf8'));
  expect(check(sample)).toEqual({ verdict: 'valid', lowerBound: 20, length: 20, problem: null });
});

test('progress goes through the block lengths in order', () => {
  const certificate = createCertificate(loadMaze('mailroom'));
  const reports = [];
  check(certificate, { onProgress: (progress) => reports.push(progress) });
  const lengths = reports.map(({ blockLength }) => blockLength);
  expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
  expect([lengths[0], reports[0].maxBlockLength]).toEqual([1, certificate.lowerBound - 1]);
  expect(lengths.at(-1)).toBeGreaterThan(3);
});

test('zoe check confirms what zoe solve writes', () => {
  const certificate = prepareFile('written.json');
  const solution = runZoe(['solve', 'late-repeat', '--certificate', certificate, '--json']).json;
  expect(solution).not.toHaveProperty('certificate');
  const { code, json } = runZoe(['check', 'late-repeat', certificate, '--json']);
  expect([code, json]).toEqual([0, { valid: true, lowerBound: 6, length: 6, problem: null, goal: 'stop' }]);
});

test.each([
  [0, { thinWalls: [[2, 0, 'east'], ...thin.thinWalls.toReversed()] }, /^Confirmed/],
  [1, { squares: ['>.G', '.B.'] }, /another maze, with "B" at 1,1 in place of "."/],
  [1, { squares: ['>.G', '...', '...'] }, /another maze, of 3x3 squares and not 3x2/],
  [1, { thinWalls: [[1, 0, 'south']] }, /another maze, with no thin wall east of 1,0/],
  [1, { goal: 'touch' }, /is for --goal touch, and not stop/],
  [1, { card: ['M1'] }, /^Rejected: the card stops short/],
  [2, { otherwise: 1.5 }, /^zoe: .*changed\.json: .*whole numbers\n$/],
])('zoe check exits with %i for %j', (code, changes, output) => {
  const run = runZoe(['check', '-', saveCertificate('changed.json', { ...thin, ...changes })], {
    input: THIN,
  });
  expect(run.stdout + run.stderr).toMatch(output);
  expect(run.code).toBe(code);
});

test.each([
  ['--nesting', '2'],
  ['--goal', 'all'],
])('a certificate is refused with %s %s', (...flags) => {
  const { code, stderr } = runZoe([
    'solve',
    'lefty-lucy',
    '--certificate',
    prepareFile('refused.json'),
    ...flags,
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('certificate')]);
});

test('at a limit it says that it does not know', () => {
  const certificate = createCertificate(loadMaze('mailroom'));
  const { code, json } = runZoe([
    'check',
    'mailroom',
    saveCertificate('limit.json', certificate),
    '--time-limit=1e-6',
    '--json',
  ]);
  expect([code, json.valid, json.lowerBound, json.problem]).toEqual([
    3,
    null,
    null,
    'the time limit was reached',
  ]);
  const run = runStandalone(prepareFile('limit.json'), '60', '0.01');
  expect([run.status, run.stdout]).toEqual([3, expect.stringMatching(/Not known: the memory limit/)]);
});

function runStandalone(...args: string[]) {
  copyFileSync(join(ROOT, 'dist/checker.mjs'), prepareFile('copy.mjs'));
  return spawnSync(process.execPath, [prepareFile('copy.mjs'), ...args], { encoding: 'utf8' });
}

test('the shipped file is the source, runs alone, and prints the maze that the claim is about', () => {
  const [shipped, source] = ['dist', 'src/checker'].map((directory) =>
    readFileSync(join(ROOT, directory, 'checker.mjs'), 'utf8'),
  );
  expect(shipped).toBe(source);
  const run = runStandalone(prepareFile('marked.json', `\uFEFF${formatCertificate(thin)}`));
  expect([run.status, run.stdout]).toEqual([
    0,
    expect.stringMatching(/^> \.\|G \n {2}- +\n\. \. \. \n +\ngoal: stop\ncard: .*\nConfirmed/),
  ]);
  expect(runStandalone(saveCertificate('raised.json', raiseStartBound(CORRIDOR).file)).status).toBe(1);
  expect(runStandalone(prepareFile('cut.json', '{"format":')).status).toBe(2);
});
