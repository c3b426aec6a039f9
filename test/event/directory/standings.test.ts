import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { buildWorkbook } from '../grading/workbook.js';
import { SETTINGS, writeSmallEvent } from './small-event.js';

const { prepareFile } = createTempDirectory();
let eventCount = 0;
const runStandings = (files, ...flags: string[]) =>
  runZoe(['event', 'standings', writeSmallEvent(prepareFile(`event-${eventCount++}`), files), ...flags]);
const formatRows = (rows) =>
  rows.map(({ rank, team, solved, total }) => `${rank} ${team} ${solved} ${total}`);

test('teams rank by mazes solved, then the later maze, with only the best attempt at each maze counted', () => {
  const { code, json } = runStandings(
    {
      'cards/Owls/Hall.card': 'M1',
      'cards/Owls/Hall (2).card': 'M1',
      'cards/hall/night-owls.txt': 'R1 R3 M1',
      'cards/late/Round 2 NightOwls 3.card': 'M1 M1',
      'cards/Foxes_corner.card': 'M2',
      'cards/Foxes hall.card': 'R1',
      'cards/007 Round 2.card': 'R1 R1 R1 R1 M2',
    },
    '--json',
  );
  expect([code, formatRows(json)]).toEqual([
    0,
    ['1 Night Owls 2 5', '2 Foxes 1 1', '3 Owls 1 1', '4 007 0 0'],
  ]);
  expect(json[2].mazes).toMatchObject([
    { attempts: 2, length: 1 },
    { attempts: 0, length: null },
  ]);
});

test('the time is when each score was first reached, across sheets, and it is shown where it decides', () => {
  const createDate = (hour: number) => new Date(Date.UTC(2031, 2, 4, hour));
  const sheetRows = [
    ['Time', 'Team', 'Card'],
    [createDate(9), 'Owls', 'M1 M1'],
    [createDate(12), 'Owls', 'M1'],
    [createDate(13), 'Foxes', 'M1'],
  ];
  const { code, stdout } = runStandings(
    {
      'event.yaml': `${SETTINGS}timezone: Asia/Tokyo\ndates: day-first`,
      'cards/Hall.xlsx': buildWorkbook({ A: sheetRows }),
      'cards/f.csv': 'Timestamp;Team;Maze;Card\n4/3/2031 11:00;Foxes;1;M1',
      'cards/007 Hall.card': 'M1',
    },
    ...['json', 'html', 'csv'].flatMap((format) => ['-o', prepareFile(`timed.${format}`)]),
  );
  const [json, ...others] = ['json', 'html', 'csv'].map((format) =>
    readFileSync(prepareFile(`timed.${format}`), 'utf8'),
  );
  expect([code, formatRows(JSON.parse(json))]).toEqual([
    0,
    ['1 Foxes 1 1', '2 Owls 1 1', '3 007 1 1', '4 Night Owls 0 0'],
  ]);
  expect(JSON.parse(json)[0].time).toBe('2031-03-04T02:00:00.000Z');
  for (const text of [stdout, others[0]]) expect(text).toMatch(/Foxes.*11:00.*Owls.*12:00:00.*007.*no time/s);
  expect(others[1]).toMatch(/Foxes.*T02:00.*Owls.*T03:00/s);
});

test('an ambiguity that could change the order shares the rank, and is an error', () => {
  const form = 'Time,Team,Maze,Card\n1:10,Foxes,Hall,M1\n12:50,Owls,Hall,M1';
  const { code, json, stderr } = runStandings({ 'cards/f.csv': form }, '--json');
  expect([code, formatRows(json).slice(0, 2)]).toEqual([2, ['1 Owls 1 1', '1 Foxes 1 1']]);
  expect(stderr).toMatch(/"Owls" and "Foxes" share a rank.*"1:10" may be in the morning or the afternoon/);
});

test('system files are ignored, but not every name that starts with a dot', () => {
  const ignoredFiles = [
    'Icon\r',
    'Owls Hall.card:Zone.Identifier',
    '~WRL0001.tmp',
    '._Owls Hall.card',
    '.~lock.f.csv#',
  ];
  const { code, json, stderr } = runStandings(
    {
      'event.yaml': SETTINGS.replace('Foxes', '.NET Ninjas'),
      ...Object.fromEntries(ignoredFiles.map((name) => [`cards/${name}`, '\0'])),
      'cards/.stversions/Owls Hall.card': 'M1',
      'cards/.NET Ninjas Hall.card': 'M1',
      'cards/.NET Ninjas/Round 2.card': 'M2',
      'cards/download (3).txt': 'team: 007\nmaze: Hall\nM1',
    },
    '--json',
  );
  expect([code, stderr, formatRows(json).slice(0, 3)]).toEqual([
    0,
    '',
    ['1 .NET Ninjas 2 2', '2 007 1 1', '3 Owls 0 0'],
  ]);
});

test('the page to publish has the best cards, their routes and the optimum, and waits for the close', () => {
  const files = {
    'cards/Owls Hall.card': 'M1 R1',
    'cards/Foxes Hall.card': 'M1 R1',
    'cards/007 Hall.card': 'R3',
  };
  const runPublish = (closes: string) =>
    runStandings(
      { ...files, 'event.yaml': `${SETTINGS}closes: ${closes}` },
      '--publish',
      prepareFile('final.html'),
    );
  expect(runPublish('2999-03-14 16:00')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/closes at 2999/),
  });
  expect(existsSync(prepareFile('final.html'))).toBe(false);
  expect(runPublish('2001-03-14 16:00').code).toBe(0);
  const page = readFileSync(prepareFile('final.html'), 'utf8');
  expect(page).toMatch(
    /The optimum is 1, proved.*An optimal card.*Owls.*Foxes.*<code>M1 R1<\/code>.*No team solved it/s,
  );
  expect(page.match(/<svg/g)).toHaveLength(3);
  expect(page).not.toMatch(/<script|R3/);
});

test('settings of version 1 open whole, with a bundled maze swapped in', () => {
  const files = {
    'event.yaml': readFileSync('test/event/directory/fixtures/event-1.yaml'),
    'cards/007 Repeats.card': 'R1 R3 R1 R3 R1 R3 M1',
  };
  const { code, stdout } = runStandings(files, '--optimum', '--attempts');
  expect(code).toBe(0);
  expect(stdout).toMatch(/007, Repeats: invalid at slot 7.*猫チーム.* No .*optimum +1 +1 +1 +1 +20\n/s);
});
