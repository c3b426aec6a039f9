import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { SETTINGS, writeSmallEvent } from './small-event.js';

const { directory, prepareFile } = createTempDirectory();
const runEvent = (command: string, ...args: string[]) =>
  runZoe(['event', command, ...args], { cwd: directory });
const listSolvers = (rows) => rows.filter(({ solved }) => solved).map(({ rank, team }) => `${rank} ${team}`);

test('a ruling is checked, keeps the comments around it, and expires when its card changes', () => {
  const form = 'Time,Team,Maze,Card\n10:00,Owls,Hall,M1\n10:05,Foxs,Hall,M1\n';
  writeSmallEvent(prepareFile('day'), {
    'cards/f.csv': form,
    'cards/x.card': 'M1',
    'rulings.yaml': '# Ask Sam first\nversion: 1\n',
  });
  const runRule = (...args: string[]) => runEvent('rule', 'day', ...args);
  expect(runRule('f.csv, row 3', '--team', 'Fixes')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/is it "Foxes"/),
  });
  expect(runRule('cards/f.csv, row 3', '--team', 'foxes', '--time', '9:55').code).toBe(0);
  expect(runRule('x.card', '--void').code).toBe(0);
  expect(readFileSync(prepareFile('day/rulings.yaml'), 'utf8')).toContain('# Ask Sam first');
  // A later export has more rows.
  prepareFile('day/cards/f.csv', `${form}10:10,007,Hall,M1`);
  const ruled = runEvent('standings', 'day', '--json');
  expect([ruled.code, listSolvers(ruled.json)]).toEqual([0, ['1 Foxes', '2 Owls', '3 007']]);
  expect(ruled.stderr).toMatch(/x\.card: void/);

  prepareFile('day/cards/f.csv', form.replace('Foxs', '007'));
  rmSync(prepareFile('day/cards/x.card'));
  const lapsed = runEvent('standings', 'day', '--json');
  expect([lapsed.code, listSolvers(lapsed.json)]).toEqual([2, ['1 Owls', '2 007']]);
  expect(lapsed.stderr).toMatch(
    /row 3 is not applied: the card has changed.*x\.card is not applied: it matches no card/s,
  );
  expect(runRule('x.card', '--undo').stdout).toContain('1 ruling removed');
  expect(readFileSync(prepareFile('day/rulings.yaml'), 'utf8')).toMatch(/row 3(?!.*x\.card)/s);
});

test('rulings and arrivals of version 1 open whole', () => {
  const readFixture = (name: string) => readFileSync(`test/event/directory/fixtures/${name}`);
  writeSmallEvent(prepareFile('stored'), {
    'event.yaml': `${SETTINGS}timezone: Europe/Paris\ncloses: 2031-03-14 16:00`,
    'rulings.yaml': readFixture('rulings-1.yaml'),
    'arrivals.json': readFixture('arrivals-1.json'),
    'cards/f.csv': 'Time,Team,Maze,Card\n2031-03-14 17:00,Foxs,Hall,M1\n2031-03-14 09:00,007,Hall,M1',
    'cards/late/Owls Hall.card': 'm1 # a comment changes nothing',
    'cards/Night Owls Hall.card': 'M1',
    'cards/007 Round 2.card': 'M2',
    'cards/layout-2.png': readFileSync('test/event/punchcard/fixtures/layout-2.png'),
  });
  const { code, json, stderr } = runEvent('standings', 'stored', '--json', '--attempts');
  expect([code, listSolvers(json)]).toEqual([0, ['1 Night Owls', '2 Foxes', '3 Owls']]);
  expect(json.map(({ tieBreak }) => tieBreak)).toEqual([
    'by 2031-03-14 10:00:00',
    '2031-03-14 15:00',
    '2031-03-14 15:30:00.2',
    null,
  ]);
  expect(json[3].cards).toMatchObject([
    { status: 'late' },
    { status: 'void', rulings: ['void (a rehearsal)'] },
    {
      status: 'counted',
      maze: 'Hall',
      rulings: ['hole 1:V1 is punched, hole 2:O2 is empty, team 007, maze Hall, time 2031-03-14 12:00'],
    },
  ]);
  expect(stderr).toMatch(/007 Round 2\.card: late/);
});
