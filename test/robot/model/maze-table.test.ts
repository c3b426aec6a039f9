import { expect, test } from 'vitest';
import { formatMaze, InputError, loadMaze, parseMaze } from 'zoe';
import { parseMazeWorkbook } from '../../../src/robot/model/maze-workbook.js';
import { createXlsx, createZip, formatFillStyles, formatSheetData } from '../../common/xlsx.js';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const formatDrawing = (maze) => formatMaze({ ...maze, comments: [] });
const STORAGE_ROOM = formatDrawing(loadMaze('storage-room'));
const toGrid = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((row) => [...row]);
const buildTable = (mapCell: (symbol: string) => string, text = STORAGE_ROOM) =>
  toGrid(text).map((row) => row.map(mapCell));
const eraseFloor = (symbol: string) => symbol.replace('.', '');
const addNumbering = (rows: string[][], corner = '', formatLabel = (x: number) => String(x + 1)) => [
  [corner, ...rows[0].map((_, x) => formatLabel(x))],
  ...rows.map((row, y) => [String(y + 1), ...row]),
];
const formatCsv = (rows: string[][], delimiter = ',') =>
  rows.map((row) => `${row.join(delimiter)}\r\n`).join('');
const buildSheet = (rows: string[][]) =>
  formatSheetData(rows.map((row) => row.map((cell) => (cell === '<' ? '&lt;' : cell))));

test.each([
  ['empty cells for floor', buildTable(eraseFloor)],
  ['an empty row after each', buildTable(eraseFloor).flatMap((row) => [row, ['', '']])],
  ['X for wall', buildTable((symbol) => symbol.replace('#', 'X'))],
  ['both, in lower case', buildTable((symbol) => eraseFloor(symbol).replace('#', 'x').toLowerCase())],
  ['numbers', addNumbering(buildTable(eraseFloor))],
  ['numbers and dots', addNumbering(toGrid(STORAGE_ROOM), '#')],
  ['numbers from 0 under a word', addNumbering(buildTable(eraseFloor), 'Row', String)],
  ['letters for columns', addNumbering(buildTable(eraseFloor), '', (x) => String.fromCharCode(65 + x))],
  [
    'column numbers alone',
    addNumbering(buildTable(eraseFloor), '', (x) => `c${x + 1}`).map((row) => row.slice(1)),
  ],
  ['row numbers that count down', buildTable(eraseFloor).map((row, y) => [String(14 - y), ...row])],
  [
    'numbers all round',
    [...addNumbering(buildTable(eraseFloor)), addNumbering(buildTable(eraseFloor))[0]].map((row) => [
      ...row,
      row[0],
    ]),
  ],
  [
    'a title and margins',
    [['Round one', ''], ['', ''], ...buildTable(eraseFloor).map((row) => ['', '', ...row, '']), ['', '']],
  ],
])('a table with %s is the same maze, however it is saved', (_, rows) => {
  for (const delimiter of ',;\t')
    expect(formatDrawing(parseMaze(formatCsv(rows, delimiter))), delimiter).toBe(STORAGE_ROOM);
  expect(formatDrawing(parseMazeWorkbook(createXlsx({ A: buildSheet(rows) })))).toBe(STORAGE_ROOM);
});

test.each([
  ['>,,G\n,X,', '>.G\n.#.\n'],
  [',,G\n>,,', '..G\n>..\n'],
  [',1,2,3,4\n1,>,,G,\n2,,,,\n', '>.G.\n....\n'],
  [',X,X,X,\n,>,,G,\n,X,X,X,', '###\n>.G\n###\n'],
  ['>,.,G\n.,,', '>.G\n.##\n'],
  ['>,B,G\nY', '>BG\nY##\n'],
  ['>,B,G,\nY,#,#,', '>BG\nY##\n'],
  ['>;.; ;\n ;#;G;\n; north; south', '>..\n.#G\n'],
  [' \t \tG\n>\t#\t.', '..G\n>#.\n'],
])('the open-sided table %j ends where its marks or numbers do', (text, maze) => {
  expect(formatDrawing(parseMaze(text))).toBe(maze);
});

test.each([
  ['>,,G,,', 1, /beyond C1 could be floor, or outside/],
  [',>,,G', 1, /beyond B1/],
  ['>,,G\n,,', 1, /beyond A1/],
  ['>,,G\nX,', 1, /beyond C1/],
  ['X,>,X\n,,\nX,G,X\nX,X,X', 2, /blank row inside/],
  ['>,,\n,,\n,,G', 2, /empty row could be floor/],
  ['>,.,,G', 1, /cell C1 is empty/],
  ['>,,G\nX,W,X', 2, /cell B2 holds "W"/],
  ['X,,X,,the top row\n>,,G', 1, /cell E1 holds "the top row"/],
  ['1,2\n>,,G', 2, /cell C2 is outside the numbered/],
  ['1,>,G\n3,,X', 1, /cell A1 holds "1"/],
])('the table %j is refused at line %i', (text, line, cause) => {
  expect(() => parseMaze(text)).toThrow(cause);
  expect(() => parseMaze(text)).toThrow(`line ${line}:`);
});

const styles = formatFillStyles(
  ['404040', 'FFFFFF', '9BC2E6', 'FFFF00', '00B050', 'FF0000'].map((rgb) => `rgb="FF${rgb}"`),
);
const createStyledCell = (style: number, text = '') => `<c s="${style}" t="str"><v>${text}</v></c>`;
const toColouredCell = (symbol: string) =>
  '#.BYGr'.includes(symbol) ? createStyledCell(1 + '#.BYGr'.indexOf(symbol)) : symbol;
const parseSheet = (A: string, parts = {}) =>
  formatDrawing(parseMazeWorkbook(createXlsx({ A }, { styles, ...parts })));

test('coloured cells open in loadMaze and in the commands, which say how each colour was read', () => {
  const A = buildSheet(addNumbering(buildTable(toColouredCell)));
  const workbookPath = prepareFile(
    'room.xlsx',
    createXlsx({ Notes: buildSheet([['By Al']]), A, Hidden: buildSheet([['>', 'G']]) }, { styles }),
  );
  expect(formatDrawing(loadMaze(workbookPath))).toBe(STORAGE_ROOM);
  const { json, stderr } = runZoe(['solve', workbookPath, '--json']);
  expect(json).toMatchObject({ status: 'optimal', length: 20 });
  for (const warning of [
    '#404040 as wall',
    '#9BC2E6 as blue',
    '#FFFF00 as yellow',
    '"Hidden", which is hidden',
  ])
    expect(stderr).toContain(warning);
  expect(stderr).toContain('#00B050 as the goal, in 1 cell from G10');
});

test('loadMaze refuses a bad workbook with an InputError that names the file', () => {
  const workbookPath = prepareFile(
    'red.xlsx',
    createXlsx({ A: buildSheet(buildTable(toColouredCell, '>rG')) }, { styles }),
  );
  expect(() => loadMaze(workbookPath)).toThrow(InputError);
  expect(() => loadMaze(workbookPath)).toThrow(/red\.xlsx, line 1: cell B1/);
  expect(() => loadMaze(prepareFile('old.xls', 'M1'))).toThrow(/save it again as XLSX/);
});

test('a zipped CSV and a goal line in a merged cell are read', () => {
  expect(formatDrawing(parseMazeWorkbook(createZip({ 'a.csv': '>,,G' })))).toBe('>.G\n');
  expect(parseSheet(`${buildSheet([['goal: touch'], ['>', '', 'G']])}<mergeCell ref="A1:C1"/>`)).toBe(
    '>.G\ngoal: touch\n',
  );
});

test('a wall may be a merged cell, or the colour of a whole row or column', () => {
  const rows =
    '<row r="1" s="1" customFormat="1"/><row r="2"><c r="A2" t="str"><v>v</v></c></row><row r="3"><c s="0"/><c s="0"/><c s="5"/></row>';
  expect(parseSheet(`<cols><col min="2" max="2" style="1"/></cols><sheetData>${rows}</sheetData>`)).toBe(
    '###\nv#.\n..G\n',
  );
  expect(
    parseSheet(
      `${buildSheet([
        ['>', toColouredCell('#')],
        ['', '', 'G'],
      ])}<mergeCell ref="B1:C1"/>`,
    ),
  ).toBe('>##\n..G\n');
});

test('a colour behind a letter may be a highlight', () => {
  expect(
    parseSheet(buildSheet([[createStyledCell(5, 'S'), createStyledCell(3, 'X'), createStyledCell(6, 'G')]])),
  ).toBe('^#G\n');
});

test('borders that are all alike are a grid, and others are rejected', () => {
  const formatBorder = (side: string) => `<${side} style="thin"/>`;
  const borders = `<borders><border/><border>${['left', 'right', 'top', 'bottom'].map(formatBorder).join('')}</border><border>${formatBorder('right')}</border></borders>`;
  const parts = { styles: `${borders}<cellXfs><xf/><xf borderId="1"/><xf borderId="2"/></cellXfs>` };
  expect(parseSheet(buildSheet(buildTable((symbol) => createStyledCell(1, symbol), '>.\n.G')), parts)).toBe(
    '>.\n.G\n',
  );
  expect(() => parseSheet(buildSheet([['>', createStyledCell(2), 'G']]), parts)).toThrow(
    /borders at cell B1 .* walls/,
  );
});

test.each([
  [
    { A: buildSheet(buildTable(toColouredCell, '>rG')) },
    /cell B1 has the colour #FF0000, which is near none/,
  ],
  [{ A: buildSheet([['>', createStyledCell(3, 'Y'), 'G']]) }, /#9BC2E6, which means blue, and holds "Y"/],
  [{ A: buildSheet([[createStyledCell(3, '>'), 'G']]) }, /which means blue, and holds ">"/],
  [{ A: buildSheet([['>', '<c t="e"><v>#REF!</v></c>', 'G']]) }, /cell B1 holds the error #REF!/],
  [
    {
      A: buildSheet([
        [toColouredCell('#'), toColouredCell('B'), 'top row'],
        ['>', 'G'],
      ]),
    },
    /cell C1 holds "top row"/,
  ],
  [{ A: buildSheet([['>', 'G']]), B: buildSheet([['^', 'G']]) }, /"A" and "B" could both be the maze/],
  [{ Hidden: buildSheet([['>', 'G']]) }, /empty or hidden/],
  [{ A: '<sheetData><row><c r="A99999"><v>1</v></c></row></sheetData>' }, /2048 squares/],
])('a workbook is refused with the cause %#', (sheets, cause) => {
  expect(() => parseMazeWorkbook(createXlsx(sheets, { styles }))).toThrow(cause);
});
