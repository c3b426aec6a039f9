// The slower runs of `zoe event standings`.
import { existsSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { printCard } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { getHoleCentre } from '../punchcard/paper.js';
import { SETTINGS, writeSmallEvent } from './small-event.js';

const { directory, prepareFile } = createTempDirectory();
let eventCount = 0;
const runStandings = (files, ...flags: string[]) =>
  runZoe(['event', 'standings', writeSmallEvent(prepareFile(`event-${eventCount++}`), files), ...flags]);
const runEvent = (...args: string[]) => runZoe(['event', ...args], { cwd: directory });
const printPng = (card, options) => printCard(card, { format: 'png', event: 'test', ...options });

test('a printed code counts for more than the name of its file', async () => {
  const { json } = runStandings(
    { 'cards/Owls Hall.png': await printPng(['M2'], { team: 'Foxes', maze: 'Round 2' }) },
    '--json',
  );
  expect(json[0]).toMatchObject({ team: 'Foxes', solved: 1, mazes: [{ attempts: 0 }, { length: 1 }] });
});

test('all that is not counted is listed for the organiser, and the board shows none of it', async () => {
  const { code, stdout, stderr } = runStandings(
    {
      'cards/a.png': await printPng(['M1'], { team: 'Owls', maze: 'Hall', event: 'last year' }),
      'cards/b.png': await printPng([], { team: 'Owls', maze: 'Hall' }),
      'cards/Barn Owls Hall.card': 'M1',
      'cards/f.csv':
        'Team,Maze,Card\nBadgers,Hall,M1\nOwls,Attic,M1\nOwls,,M1\nOwls,Hall,R2/P3\nFoxes,Hall,M1',
      'cards/Foxes/Owls Hall.card': 'M1',
      'cards/Owls.card': 'M1',
    },
    ...['-o', prepareFile('board.html'), '-o', prepareFile('board.csv')],
  );
  expect(stderr.trimEnd().split('\n')).toEqual(
    [
      /b\.png: a blank card/,
      /a\.png: .*another event/,
      /Barn Owls Hall\.card: its team is not known/,
      /row 2: the event has no team "Badgers"/,
      /row 3: the event has no maze "Attic"/,
      /row 4: the row names no maze/,
      /row 5 \(Owls\): .*R2\/P3/,
      /Owls Hall\.card: .*more than one team/,
      /Owls\.card: its maze is not known/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect([code, stdout]).toEqual([2, expect.stringContaining('1 card counted, and 8 not.')]);
  const board = readFileSync(prepareFile('board.html'), 'utf8').match(/<main>.*<\/main>/s)[0];
  expect(board).toContain('Not counted: 8 cards');
  expect(board).not.toMatch(/[MRP]\d|Badgers|Optimum/);
  expect(readFileSync(prepareFile('board.csv'), 'utf8')).toContain(
    'Hall,Round 2\r\n1,Foxes,1,1,,stop,1,\r\n',
  );
});

test("the event's reading applies to every maze and is named, and the optimum is shown when asked", () => {
  const files = { 'event.yaml': `${SETTINGS}goal: touch`, 'hall.maze': '>.G.', 'cards/Owls Hall.card': 'M1' };
  const { stdout } = runStandings(files, '--optimum', '--attempts', '-o', prepareFile('touch.html'));
  expect(stdout).toMatch(/Owls, Hall: goal in slot 1.*optimum +1 +1\n.*Goal: touch/s);
  expect(readFileSync(prepareFile('touch.html'), 'utf8')).toMatch(
    /Goal: touch.*Optimum<\/bdi><\/th><td[^>]*>1</s,
  );
  expect(runStandings(files, '--goal', 'stop', '--json').json[0]).toMatchObject({ solved: 0, goal: 'stop' });
});

test.each([
  [
    { 'event.yaml': Buffer.from(SETTINGS.replace('Foxes', 'Zéro'), 'latin1') },
    /event\.yaml, line 3: .*not UTF-8/,
  ],
  [{ 'event.yaml': SETTINGS.replace('hall.maze', 'gone.maze') }, /gone\.maze: no such file/],
  [{ 'hall.maze': '>..G\ngoal: finish' }, /hall\.maze: its goal is finish, and the event's is stop/],
  [{ 'arrivals.json': '{"version": 1, "cards": [7]}' }, /arrivals\.json: this is not a record of arrivals/],
])('a bad event is refused %#', (files, message) => {
  expect(runStandings(files)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('no output goes among the cards, and no site takes the cards with it', () => {
  const eventDirectory = writeSmallEvent(prepareFile('guarded'), {
    'cards/form.csv': 'Team,Maze,Card\nOwls,Hall,M1',
  });
  expect(
    runZoe(['event', 'standings', eventDirectory, '-o', prepareFile('guarded/cards/form.csv')]).code,
  ).toBe(2);
  expect(runZoe(['event', 'site', eventDirectory, '-o', eventDirectory]).stderr).toMatch(
    /teams must not get/,
  );
  expect(readFileSync(prepareFile('guarded/cards/form.csv'), 'utf8')).toContain('Owls,Hall,M1');
});

test.each([
  [['f.csv', '--void'], /has 2 cards/],
  [['f.csv, row 9', '--void'], /no card at row 9/],
  [['gone.card', '--void'], /no such file/],
  [['../event.yaml', '--void'], /is not in/],
  [['x.card', '--punched', '1:V1'], /only a paper card/],
  [['x.card', '--time', '2031-02-31 10:00'], /not a real date/],
  [['x.card', '--undo'], /no ruling/],
])('the ruling %j is refused, and not written', (args, message) => {
  const files = { 'cards/f.csv': 'Team,Maze,Card\nOwls,Hall,M1\nFoxes,Hall,M1', 'cards/x.card': 'M1' };
  const result = runZoe(['event', 'rule', writeSmallEvent(prepareFile('ruled'), files), ...args]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(prepareFile('ruled/rulings.yaml'))).toBe(false);
});

test('a doubtful hole is settled by a ruling, and the photo is untouched', async () => {
  // Slot 1 is M0, with a small dot that may make it M1.
  const blank = sharp(await printCard(['M0'], { format: 'png', event: 'test', team: 'Owls', maze: 'Hall' }));
  const { width, height } = await blank.metadata();
  const { x, y } = getHoleCentre(3);
  const dot = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 96 136"><circle cx="${x}" cy="${y}" r="1.1"/></svg>`;
  const photo = await blank
    .composite([{ input: Buffer.from(dot) }])
    .png()
    .toBuffer();
  writeSmallEvent(prepareFile('holes'), { 'cards/a.png': photo });

  const before = runEvent('standings', 'holes');
  expect([before.code, before.stderr]).toEqual([
    2,
    expect.stringMatching(/a\.png \(Owls\): .*slot 1, column V1.*reads 010\?/),
  ]);
  expect(runEvent('rule', 'holes', 'holes/cards/a.png', '--punched', '1:V1').stdout).toMatch(
    /Owls, Hall: goal/,
  );
  const { code, stdout } = runEvent('standings', 'holes', '--attempts');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/ruling: hole 1:V1 is punched.*1 +Owls +1 /s)]);
  expect(readFileSync(prepareFile('holes/cards/a.png')).equals(photo)).toBe(true);
});
