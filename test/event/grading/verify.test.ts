import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { loadMaze, printCard, solve } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile, createSubdirectory: writeDirectory } = createTempDirectory();

// The goal is round a corner to the right, so one move cannot reach it and M2 does.
const maze = prepareFile('corner.maze', '#####\n#>..#\n###.#\n###G#\n#####\n');
const runVerify = (...args: string[]) => runZoe(['verify', maze, ...args]);
const bendMaze = prepareFile('bend.maze', '#####\n###G#\n###.#\n#>..#\n#####\n');

describe('a directory of teams', async () => {
  // A slide ends facing away from the goal, so the robot must turn about.
  const photo = await sharp(await printCard(['M1', 'R1', 'R1', 'M1'], { format: 'png' }))
    .resize(400)
    .jpeg()
    .toBuffer();
  const cardsDirectory = writeDirectory('pile', {
    'team 10.card': 'M1 R1 R1 M1',
    'team 2.txt': 'M1 R2 M1 R1 R1',
    'Camera.JPG': photo,
    'lost.card': 'R1',
    'reach.card': 'P1',
    'typo.card': 'M1\nM9',
    '.DS_Store': '\0',
    'Thumbs.db': '\0',
    'room.maze': '#',
  });
  writeDirectory('pile/late', { 'owls.card': 'M1 R1 R1 R1 R3 M1' });
  const outputs = ['csv', 'json', 'html'].flatMap((format) => ['-o', prepareFile(`pile/results.${format}`)]);
  const result = runZoe(['verify', bendMaze, cardsDirectory, '--json', ...outputs]);
  const { length: optimum } = await solve(loadMaze(bendMaze));

  test('is ranked by length, with ties sharing a rank, and listed by name', () => {
    expect(result.json.map(({ team, outcome, length, rank }) => [team, outcome, length, rank])).toEqual([
      ['Camera', 'goal', 4, 1],
      ['late/owls', 'goal', 6, 4],
      ['lost', 'stopped', 1, null],
      ['reach', 'invalid', 1, null],
      ['team 2', 'goal', 5, 3],
      ['team 10', 'goal', 4, 1],
      ['typo', 'unreadable', null, null],
    ]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/typo\.card, line 2/) });
  });

  test('is measured from the proved optimum, which no team need have found', () => {
    expect(optimum).toBeLessThan(4);
    for (const row of result.json)
      expect(row).toMatchObject({ optimum, distance: row.outcome === 'goal' ? row.length - optimum : null });
  });

  test('is written as JSON, and as CSV by rank', () => {
    expect(JSON.parse(readFileSync(prepareFile('pile/results.json'), 'utf8'))).toEqual(result.json);
    const rows = readFileSync(prepareFile('pile/results.csv'), 'utf8').trim().split('\r\n');
    expect(rows.map((row) => row.split(',', 2).join())).toEqual([
      'rank,team',
      '1,Camera',
      '1,team 10',
      '3,team 2',
      '4,late/owls',
      ',lost',
      ',reach',
      ',typo',
    ]);
  });

  test('can be graded again with its results inside it', () => {
    const { stdout } = runZoe(['verify', bendMaze, cardsDirectory, ...outputs]);
    expect(stdout).toMatch(new RegExp(`^ +3  team 2 +5 +\\+${5 - optimum}  goal in slot 3 of 5$`, 'm'));
    expect(stdout).toContain(
      `4 of 7 reached the goal, and 1 could not be read. The optimum is ${optimum}, proved.`,
    );
  });
});

test('team names stay text in every format', () => {
  const names = [
    '=SUM(A1)',
    '+1',
    '-2',
    '@x',
    '<img src=x onerror=alert(1)>',
    'a,"b"',
    'فريق',
    '猫チーム',
    '\x1b[31m',
  ];
  const cardsDirectory = writeDirectory(
    'names',
    Object.fromEntries(names.map((name) => [`${name}.card`, 'M2'])),
  );
  const { stdout } = runVerify(
    cardsDirectory,
    '--title',
    '<b>&',
    ...['csv', 'json', 'html'].flatMap((format) => ['-o', prepareFile(`names.${format}`)]),
  );
  const [csv, json, html] = ['csv', 'json', 'html'].map((format) =>
    readFileSync(prepareFile(`names.${format}`), 'utf8'),
  );
  expect(
    JSON.parse(json)
      .map(({ team }) => team)
      .sort(),
  ).toEqual(names.toSorted());
  for (const cell of ["'=SUM(A1)", "'+1", "'-2", "'@x", '"a,""b"""', 'فريق', '猫チーム'])
    expect(csv).toContain(`\n1,${cell},goal,`);
  expect(html).not.toMatch(/<img|<b>&|<script/);
  for (const name of ['&#60;img src=x onerror=alert(1)&#62;', 'فريق', '猫チーム'])
    expect(html).toContain(`<bdi>${name}</bdi>`);
  expect(stdout).not.toContain('\x1b');
});

test('the board gives away no card, whether it is unreadable, invalid or crashes', () => {
  const blueMaze = prepareFile('blue.maze', '#####\n#>.B#\n#G###\n#####\n');
  const cardsDirectory = writeDirectory('leaks', {
    'a.card': 'R2/M1/P2/P3',
    'b.card': 'P3',
    'c.card': 'M1 M3',
  });
  const { json } = runZoe(['verify', blueMaze, cardsDirectory, '--json', '-o', prepareFile('leaks.html')]);
  expect(json.map(({ outcome }) => outcome)).toEqual(['unreadable', 'invalid', 'crash']);
  expect(readFileSync(prepareFile('leaks.html'), 'utf8').split('<main>')[1]).not.toMatch(/[MRP]\d/);
});
