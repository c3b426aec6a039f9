import { describe, expect, test } from 'vitest';
import { formatMaze, InputError, loadMaze, parseMaze, solveSync } from 'zoe';
import { KNOWN_OPTIMA } from '../../support/known-optima.js';

const joinLines = (...rows: string[]) => `${rows.join('\n')}\n`;
const normalizeDrawing = (text: string) => formatMaze({ ...parseMaze(text), comments: [] });

const BLOCKS = joinLines('#####', '#.B.#', '#v#Y#', '#..G#', '#####');
const THIN = joinLines('+---+---+---+', '| >     | B |', '+---+   +   +', '| G   Y     |', '+---+---+---+');
const delimitBlocks = (separator: string) => BLOCKS.replace(/(.)(?=.)/g, `$1${separator}`);

describe.each([
  ['a character a square', BLOCKS],
  ['thin walls', THIN],
])('a maze drawn with %s', (_, canonical) => {
  test.each([
    ['as it is', canonical],
    ['CRLF and a BOM', `\uFEFF${canonical.replaceAll('\n', '\r\n')}`],
    ['CR line ends', canonical.replaceAll('\n', '\r')],
    ['lower case', canonical.toLowerCase()],
    ['upper case', canonical.toUpperCase()],
    ['trailing whitespace', canonical.replaceAll('\n', ' \t \n')],
    ['no last line end', canonical.trimEnd()],
    ['blank lines around it', `\n \n${canonical}\n\n`],
    ['double spacing', canonical.replaceAll('\n', '\n\n')],
    ['a title', `Storage room, level 2\n\n${canonical}`],
    ['a title marked like a heading', `# The first maze\n${canonical}`],
    ['a title in another script', `迷路その一\n${canonical}`],
    ['comments anywhere', canonical.replaceAll('\n', '\n  ; G ^ #\n')],
    ['an indent', canonical.replace(/^(?=.)/gm, '    ')],
    ['no-break spaces', canonical.replaceAll(' ', '\u00A0')],
  ])('reads the same with %s', (_, text) => {
    expect(normalizeDrawing(text)).toBe(canonical);
  });
});

test.each([',', ';', '\t'])(
  'squares saved from a spreadsheet with %j between them read the same',
  (separator) => {
    expect(normalizeDrawing(delimitBlocks(separator))).toBe(BLOCKS);
  },
);

test.each([
  ['spaces between squares', delimitBlocks(' ')],
  ['those, and an indent', delimitBlocks(' ').replace(/^/gm, '   ')],
  ['those, and spaces for floor', delimitBlocks(' ').replaceAll('.', ' ')],
  ['a space after each comma', delimitBlocks(', ')],
  ['quoted cells', delimitBlocks(',').replace(/[^,\n]/g, '"$&"')],
  ['a quoted empty row on top', `""\n${delimitBlocks(',')}`],
  ['an empty first column', delimitBlocks(';').replace(/^(?=.)/gm, ';')],
  ['a title, and empty rows around it', `sep=;\nRound one;;;;\n;;;;\n${delimitBlocks(';')};;;;\n`],
  ['a comment among semicolons', delimitBlocks(';').replace('\n', '\n; north; south\n')],
])('a block drawing reads the same with %s', (_, text) => {
  expect(normalizeDrawing(text)).toBe(BLOCKS);
});

test('blank columns are floor where nothing shows that they are spacing', () => {
  expect(normalizeDrawing('>   G')).toBe('>...G\n');
  expect(normalizeDrawing('# #\n> G')).toBe('#.#\n>.G\n');
});

test.each(['    ', '\t', ' \t'])('the indent %j is not floor, though no wall closes it off', (indent) => {
  const maze = parseMaze(`${indent}G..\n${indent}#^.\n`);
  expect([formatMaze(maze), solveSync(maze).length]).toEqual(['G..\n#^.\n', 3]);
});

test('spaces may be floor in an indented maze that has a left wall', () => {
  expect(normalizeDrawing('   ##\n  #> G')).toBe('.###\n#>.G\n');
});

describe.each([BLOCKS, THIN, delimitBlocks(','), delimitBlocks(';')])('the reading', (canonical) => {
  test.each(['goal: touch', '\nGOAL = Touch\n\n', 'goal touch,,,', 'Goal:,touch', '"goal: touch",,'])(
    'is stated by %j above or below the drawing',
    (line) => {
      for (const text of [
        canonical + line,
        `${line}\n${canonical}`,
        `Round one\n${line}\nThe cellar\n${canonical}`,
      ])
        expect(normalizeDrawing(text)).toBe(`${normalizeDrawing(canonical)}goal: touch\n`);
    },
  );

  test.each([`; goal: touch\n${canonical}`, `${canonical}; goal: touch`])(
    'is not stated by a comment %#',
    (text) => {
      for (const maze of [parseMaze(text), parseMaze(formatMaze(parseMaze(text)))])
        expect([maze.goal, maze.comments]).toEqual([undefined, ['goal: touch']]);
    },
  );
});

test('a title may start with the word goal', () => {
  expect(parseMaze('Goal rush\n^G').comments).toEqual(['Goal rush']);
});

test.each([
  ['a pitch of 2', joinLines('+-+-+-+', '|>  |B|', '+-+ + +', '|G Y  |', '+-+-+-+')],
  ['posts as o', THIN.replaceAll('+', 'o')],
  ['an indent', THIN.replace(/^(?=.)/gm, '   ')],
  ['no outer wall', joinLines('+  +  +  +', ' >    |B', '+--+  +  +', ' G  Y', '+  +  +  +')],
  [
    'two lines a square',
    joinLines(
      '+--+--+--+',
      '|>    |  |',
      '|     | B|',
      '+--+  +  +',
      '|   Y    |',
      '|G       |',
      '+--+--+--+',
    ),
  ],
])('thin walls read the same with %s', (_, text) => {
  expect(normalizeDrawing(text)).toBe(THIN);
});

test('a space is floor, S faces north, and a short row ends in wall', () => {
  expect(normalizeDrawing(' S\n. .G\n.')).toBe(joinLines('.^##', '...G', '.###'));
});

test.each([
  ['no start', '; a\n..G', 2, /no start: mark one square \^, >, v, < or S$/],
  ['two starts', '^.\n.G\n.>', 3, /second start; the first is on line 1/],
  ['an unknown reading', '^G\ngoal: near', 2, /one of stop, touch, finish/],
  ['two readings', '^G\ngoal: stop\ngoal: touch', 3, /already stated/],
  ['an empty first cell among semicolons', '#;#;#\n#;>;.\n;#;.\n#;G;.', 3, /cell A3 is empty/],
  ['a goal line that names no reading', 'Goal: reach the green\n^G', 1, /one of stop/],
  ['a goal within a title', 'Round one, goal: touch\n^G', 1, /line of its own/],
  ['an indent that may be floor', '  G  #\n  #^ #', 1, /indent, or floor/],
  ['no goal', '^..', 1, /no goal/],
  ['an unknown character', '###\n^xG', 2, /"x" in column 2/],
  ['an unknown character in the top row', '..x..\n^...G', 1, /"x" in column 3/],
  ['two typos in a short top row', '..xz\n^..G', 1, /"x" in column 3/],
  ['walls drawn with another letter', 'XXXX\nX^GX', 1, /"X"/],
  ['a tab', '^.G\n..\t.', 2, /tab/],
  ['a binary file', '\x89PNG\r\n\x1a\n\0\0', 3, /binary/],
  ['an empty file', '', 1, /no maze/],
  ['a blank row that may be a wall', '^..\n...\n\n..G', 3, /blank row/],
  ['a row too long', `^G\n${'.'.repeat(2049)}`, 2, /2048/],
  ['too many rows', `^G\n${'.\n'.repeat(2048)}`, 2049, /2048/],
  ['a thin wall off its post', THIN.replace('| >     |', '| >    | '), 2, /"\|" is out of place/],
  ['a lost row of posts', THIN.replace('| G', '|   |   |   |\n| G'), 5, /evenly spaced/],
  ['two marks in a square', THIN.replace(' B ', 'BG '), 2, /two marks/],
])('%s is refused with its line', (_, text, line, cause) => {
  expect(() => parseMaze(text)).toThrow(InputError);
  expect(() => parseMaze(text)).toThrow(new RegExp(`^line ${line}: .*${cause.source}`));
});

test('a maze of 2,048 squares a side is accepted', () => {
  const maze = parseMaze(`^G\n${`${'.'.repeat(2048)}\n`.repeat(2047)}`);
  expect([maze.width, maze.height]).toEqual([2048, 2048]);
});

test.each(KNOWN_OPTIMA)('$name survives being written and read again', ({ name }) => {
  expect(parseMaze(formatMaze(loadMaze(name)))).toEqual(loadMaze(name));
});
