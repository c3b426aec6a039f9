import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { buildWorkbook } from './workbook.js';

const { prepareFile } = createTempDirectory();
const maze = prepareFile('corner.maze', '#####\n#>..#\n###.#\n###G#\n#####\n');
const runVerify = (...args: string[]) => runZoe(['verify', maze, '--json', ...args]);
const formatRow = ({ team, card, problem }) => `${team}: ${card?.join(' ') ?? problem}`;

test('a sheet gives the same rows however it is headed, typed and saved', () => {
  const sheets = {
    'plain.csv': 'Team,Card\nOwls,M1 M1\nFoxes,M2\n',
    'named-as-a-card.card': 'Team,Card\nOwls,M1 M1\nFoxes,M2\n',
    'excel.csv': '\uFEFFsep=;\r\nRound 1;\r\n;\r\nCARD;TEAM NAME\r\nm1, m1;Owls\r\n;\r\nm2;Foxes\r\n',
    'tabs.tsv': 'Name\tProgram\nOwls\t0101 0101\nFoxes\t0110\n',
    'google.csv': `"Timestamp","Team members","What is your team's name?","Which maze is this card for?","Your team's card"\n"3/4/2031 10:00:00","Al, Bo","Owls","corner","M1\nM1"\n"3/4/2031 10:01:00","Cy","Foxes","corner","M2"`,
    'microsoft.csv':
      'Id,Start time,Completion time,Email,Name,Team name,Enter the punch card\n1,,,,Al,Owls,M1 M1\n2,,,,Cy,Foxes,M2',
    'slots.csv': 'Team,Slot 1,Slot 2,Slot 3,Notes\nOwls,M1,M1,,R1 is slow\nFoxes,M2,,,\n',
    'grid.csv': 'Team name,Card [Slot 1],Card [Slot 2]\nOwls,M1,M1\nFoxes,M2,',
    'google-quiz.csv':
      'Total score,Team name,Team name [Score],Team name [Feedback],Type your card,Type your card [Score],Type your card [Feedback]\n0 / 0,Owls,-- / 0,,M1 M1,-- / 0,\n0 / 0,Foxes,-- / 0,,M2,-- / 0,',
    'microsoft-quiz.csv':
      'ID,Name,Total points,Team name,Points - Team name,Feedback - Team name,Type your card,Points - Type your card,Feedback - Type your card\n1,Al,,Owls,,,M1 M1,,\n2,Cy,,Foxes,,,M2,,',
    'comments.csv': 'Submission ID,Team,Your card,Comments on your card\n17,Owls,M1 M1,fun\n18,Foxes,M2,',
    'labelled.csv': 'Paste your card\n"team: Owls\nM1 M1"\n"team: Foxes M2"',
    'zipped.zip': zipSync({ 'form.csv': strToU8('Team,Card\nOwls,M1 M1\nFoxes,M2\n') }),
    'commas.csv': 'Team,Card\nOwls,M1,M1\nFoxes,M2\n',
    'book.xlsx': buildWorkbook({
      Form: [['Our day'], [], ['Team', 'Card'], ['Owls', 'M1 M1'], ['Foxes', 110]],
      Empty: [],
    }),
    'tabs.xlsx': buildWorkbook({
      A: [
        ['Team', 1, 2],
        ['Owls', 101, 'M1'],
      ],
      B: [
        ['Card', 'Team'],
        ['M2', 'Foxes'],
      ],
    }),
  };
  const { code, json, stderr } = runVerify(
    ...Object.entries(sheets).map(([name, content]) => prepareFile(name, content)),
  );
  for (const name of Object.keys(sheets))
    expect(json.filter((row) => row.file === prepareFile(name)).map(formatRow), name).toEqual([
      'Owls: M1 M1',
      'Foxes: M2',
    ]);
  expect(code).toBe(0);
  expect(stderr.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/excel\.csv, line 2: skipped "Round 1" as a title/),
    expect.stringMatching(/book\.xlsx, line 1: skipped "Our day" as a title/),
  ]);
});

test('each bad row has its own cause, and the rest are graded in order', () => {
  const rows = ['Team,Card,Time', 'A,M9,', ',M2,', 'C,,', 'D,M1,M1,10:00', '"E,M2,', 'F,M2,', '\xC9,M2,'];
  const { code, json, stderr } = runVerify(prepareFile('bad.csv', Buffer.from(rows.join('\n'), 'latin1')));
  expect(json.map(({ row, problem, outcome }) => [row, problem ?? outcome])).toEqual(
    [
      /M9/,
      /team is not filled in/,
      /card is not filled in/,
      /more cells/,
      /closing quote/,
      /^goal$/,
      /UTF-8/,
    ].map((cause, i) => [i + 2, expect.stringMatching(cause)]),
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(/bad\.csv, row 2: .*M9/)]);
});

test('no card in a row is dropped or cut short', () => {
  const { json } = runVerify(
    prepareFile('both.csv', 'Team,Card,Card\nOwls,M2,M1\nFoxes,,M2'),
    prepareFile('spilt.csv', 'Team,Card,Notes,Second go\nOwls,M1,M1\nFoxes,M2,R1 is slow,M1 M1'),
  );
  expect(json.map((row) => `${row.place} ${formatRow(row)}`)).toEqual(
    [
      /^cell B2 Owls: M2$/,
      /^cell C2 Owls: M1$/,
      /^row 3 Foxes: M2$/,
      /^row 2 Owls: .*run on under "Notes"/,
      /^row 3 Foxes: M2$/,
      /^cell D3 .*"Second go" holds a card/,
    ].map((line) => expect.stringMatching(line)),
  );
});

test('a cell with no value invalidates its row, a hidden sheet is left out, and a hidden row counts', () => {
  const formatTextCell = (cell: string, value: string) =>
    `<c r="${cell}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [
    `<row r="1">${formatTextCell('A1', 'Team')}${formatTextCell('B1', 'Slot 1')}${formatTextCell('C1', 'Slot 2')}</row>`,
    `<row r="2">${formatTextCell('A2', 'Owls')}${formatTextCell('B2', 'M2')}<c r="C2" t="e"><v>#N/A</v></c></row>`,
    `<row r="3">${formatTextCell('A3', 'Foxes')}${formatTextCell('B3', 'M2')}<c r="C3"><f>B3</f></c></row>`,
    `<row r="4" hidden="1">${formatTextCell('A4', 'Otters')}${formatTextCell('B4', 'M2')}</row>`,
  ];
  const rehearsal = [
    ['Team', 'Card'],
    ['Ghosts', 'M2'],
  ];
  const { json, stderr } = runVerify(
    prepareFile('odd.xlsx', buildWorkbook({ Live: rows.join(''), Rehearsal: rehearsal }, 'Rehearsal')),
  );
  expect(json.map(formatRow)).toEqual(
    [/Owls: .*C2.*#N\/A/, /Foxes: .*C3.*no saved value/, /Otters: M2/].map((line) =>
      expect.stringMatching(line),
    ),
  );
  expect(stderr).toMatch(/line 4: .*row is hidden, and counts.*left out sheet "Rehearsal", which is hidden/s);
});

test('a card whose title looks like headings is still a card', () => {
  const files = [
    prepareFile('one.csv', 'Team Owls,Our card\nM1\nM1'),
    prepareFile('seven.csv', 'Team 7,Round 1\n1,M1\n2,M1'),
  ];
  expect(runVerify(...files).json).toMatchObject([
    { team: 'one', outcome: 'goal' },
    { team: 'seven', outcome: 'goal' },
  ]);
});

test('teams with numbers for names do not merge into one card', () => {
  const { json } = runVerify(prepareFile('two.card', 'Team,Card\n1,M1\n2,M1'));
  expect(json).toMatchObject(['1', '2'].map((team) => ({ team, outcome: 'stopped' })));
});

test("a team's second attempt pushes no other team down, and the board has a row a team", () => {
  const sheet = prepareFile('again.csv', 'Team,Card\nOwls,M1 M1\nowls,M2\nOwls,M2\nFoxes,M1 M1\nFoxes,R1');
  const { json } = runVerify(sheet, '-o', prepareFile('again.html'));
  expect(json.map(({ rank }) => rank)).toEqual([null, 1, null, 2, null]);
  expect(readFileSync(prepareFile('again.html'), 'utf8').match(/<th scope="row">/g)).toHaveLength(2);
});
