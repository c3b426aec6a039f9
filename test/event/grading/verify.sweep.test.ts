// The slower runs of `zoe verify`.
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { BAD_IMAGES } from '../punchcard/bad-images.js';
import { buildWorkbook } from './workbook.js';

const { prepareFile, createSubdirectory: writeDirectory } = createTempDirectory();

// The goal is round a corner to the right, so one move cannot reach it and M2 does.
const maze = prepareFile('corner.maze', '#####\n#>..#\n###.#\n###G#\n#####\n');
const runVerify = (...args: string[]) => runZoe(['verify', maze, ...args]);

test('each bad image gets its own row, and the rest are graded', () => {
  const files = BAD_IMAGES.map(([name, bytes]) => prepareFile(name, bytes));
  const { code, json } = runVerify(...files, prepareFile('fine.card', 'M2'), '--json');
  expect(code).toBe(2);
  expect(json).toMatchObject([
    ...BAD_IMAGES.map(([, , message]) => ({ outcome: 'unreadable', cause: expect.stringMatching(message) })),
    { outcome: 'goal', rank: 1 },
  ]);
});

test('a hard proof is not waited for, and the optimum is then given only as bounds', () => {
  const card = prepareFile('vault.card', 'M2 R2 P2 M3 R2 M1 M1 R1 P3 P2 P3 R2 M1 P3 P3 R3 P3 M1 P2');
  const { code, json } = runZoe(['verify', 'vault', card, '--json']);
  expect(code).toBe(0);
  expect(json).toMatchObject([{ outcome: 'goal', rank: 1, optimum: null, distance: null }]);
  expect(json[0].distanceAtMost).toBeGreaterThan(json[0].distanceAtLeast);
  expect(runZoe(['verify', 'vault', card, '--time-limit', '0.01']).stdout).toMatch(
    /not proved: it is from \d+ to 19/,
  );
});

test('a maze that no card solves is said to be one', () => {
  const sealed = prepareFile('sealed.maze', '#####\n#>#G#\n#####\n');
  expect(runZoe(['verify', sealed, writeDirectory('hopeless', { 'a.card': 'M1' })])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('No card of 24 slots or fewer reaches the goal, proved.'),
  });
});

test("directories name the teams where their files' names do not", () => {
  const [owls, foxes] = ['Owls', 'Foxes'].map((name) =>
    writeDirectory(`teams/${name}`, { '1.card': 'M2', '2.card': 'M2' }),
  );
  const listTeams = (...paths: string[]) => runVerify(...paths, '--json').json.map(({ team }) => team);
  expect(listTeams(owls, foxes)).toEqual(['Owls/1', 'Owls/2', 'Foxes/1', 'Foxes/2']);
  expect(listTeams(`${owls}/1.card`, `${foxes}/2.card`)).toEqual(['Owls/1', 'Foxes/2']);
  expect(
    listTeams(writeDirectory('early', { 'Owls.card': 'M2' }), writeDirectory('late', { 'Foxes.card': 'M2' })),
  ).toEqual(['Owls', 'Foxes']);
});

test.runIf(process.platform === 'linux')(
  'a name in Latin-1 is refused, and a skipped title is reported',
  () => {
    const cardsDirectory = writeDirectory('latin', { 'Owls.card': 'Our best card\nM2' });
    writeFileSync(Buffer.concat([Buffer.from(cardsDirectory), Buffer.from('/Z\xE9ro.card', 'latin1')]), 'M2');
    expect(runVerify(cardsDirectory, '--json')).toMatchObject({
      code: 2,
      json: [
        { team: 'Owls', outcome: 'goal' },
        { outcome: 'unreadable', problem: expect.stringContaining('the name is not UTF-8: rename it') },
      ],
      stderr: expect.stringMatching(/Owls\.card, line 1: skipped "Our best card" as a title/),
    });
  },
);

test('the reading decides the outcome, and the results name it', () => {
  const card = prepareFile('on.card', 'M1 M1 R1 M1');
  expect(runVerify(card, '--json').json).toMatchObject([{ outcome: 'goal', goal: 'stop' }]);
  const { stdout } = runVerify(card, '--goal', 'finish', '-o', prepareFile('finish.html'));
  for (const text of [stdout, readFileSync(prepareFile('finish.html'), 'utf8')])
    expect(text).toMatch(/Goal: finish.*stopped/s);
});

test('an empty directory and a loop of links are reported', () => {
  const loop = writeDirectory('loop', {});
  symlinkSync(loop, prepareFile('loop/again'));
  expect(runVerify(writeDirectory('empty', {}), loop, '--json')).toMatchObject({
    code: 2,
    json: [
      { cause: expect.stringMatching(/holds no cards/) },
      { cause: expect.stringMatching(/is a directory/) },
    ],
  });
});

test.each([
  ['results.xlsx', /must end in/],
  ['mine.csv', /would overwrite/],
])('the output %s is refused', (name, message) => {
  const card = prepareFile('mine.csv', 'M2');
  expect(runVerify(card, '-o', prepareFile(name))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(card, 'utf8')).toBe('M2');
});

test('a sheet that is unclear, damaged or too large is refused with the cause', () => {
  const lastCellRow = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  const cases = [
    ['twice.csv', 'Team,Team,Card\nOwls,Foxes,M1', /could both be the team's column/],
    ['long.csv', `Team,Card\n${'a,M2\n'.repeat(100_001)}`, /limit is 100,000 rows/],
    ['german.csv', 'Gruppe,Karte\nEulen,M2', /headings Team and Card/],
    ['far.xlsx', buildWorkbook({ A: lastCellRow }), /limit is 1,000 columns/],
    ['cut.xlsx', buildWorkbook({ A: [['Team', 'Card']] }).subarray(0, 300), /not an XLSX workbook/],
    ['empty.xlsx', '', /not an XLSX workbook/],
    ['other.xlsx', buildWorkbook({ A: [['Lunch', 'Price']] }), /headings Team and Card/],
  ] as const;
  const { json } = runVerify('--json', ...cases.map(([name, content]) => prepareFile(name, content)));
  expect(json.map(({ problem }) => problem)).toEqual(
    cases.map(([, , cause]) => expect.stringMatching(cause)),
  );
});

test("an output never overwrites a team's card in a directory", () => {
  const cardsDirectory = writeDirectory('guarded', { 'owls.csv': 'M2', 'foxes.card': 'M2' });
  expect(runVerify(cardsDirectory, '-o', prepareFile('guarded/owls.csv'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/would overwrite/),
  });
  expect(readFileSync(prepareFile('guarded/owls.csv'), 'utf8')).toBe('M2');
});

test('files keep the order given, and the exit code tells the worst of them', () => {
  const [good, bad] = [prepareFile('z.card', 'M2'), prepareFile('a.card', 'R1')];
  expect(runVerify(good, bad, good, '--json')).toMatchObject({
    code: 1,
    json: [{ file: good }, { file: bad }, { file: good }],
  });
  expect(runVerify(good)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/goal in slot 1 of 1.*\n.*This card is optimal/),
  });
});
