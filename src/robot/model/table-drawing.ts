// Parses mazes with one cell per square, from CSV or a worksheet:
//
//    ,1,2,3,4     the numbers may be left out
//   1,X,X,X,X
//   2,>,,,G       an empty cell is floor, unless the table writes . for floor
import { formatCellAddress } from '../../common/delimited.js';
import { InputError, quoteText } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import type { SheetRow } from '../../common/xlsx/workbook.js';
import { removeBlankRows } from './block-drawing.js';
import { CellColours, validateBorders } from './cell-styles.js';
import { MAX_SIDE } from './maze.js';
import { isSquareSymbol, MazeBuilder } from './maze-builder.js';
import { findSpan, mergeSpans, type Span, stripNumbering } from './table-numbers.js';

/** MAX_SIDE plus an allowance for titles, numbering and margins. */
export const MAX_TABLE_SIDE = MAX_SIDE + 100;
/** A cell with no letter and no colour. */
const EMPTY = '_';
const NUMBERING_ADVICE = 'number the rows and columns';

/** A row with a symbol or EMPTY for each cell. */
interface SymbolRow {
  readonly number: number;
  readonly text: string;
  /** The first and the last column that is not EMPTY. */
  readonly markSpan: Span;
  readonly row: SheetRow;
}

export function parseTableDrawing(table: SheetRow[], warn?: WarningHandler): MazeBuilder {
  const { rows, columnSpan, numberedRows, numberedColumns } = stripNumbering(table);
  const colours = new CellColours();
  const allRows = rows.map((row): SymbolRow => {
    const cells = row.cells.slice(0, columnSpan[1] + 1);
    const symbols = cells.map((_, x) => (x < columnSpan[0] ? EMPTY : parseCell(row, x, colours)));
    return { number: row.line, text: symbols.join(''), markSpan: findSpan(symbols, isMark), row };
  });
  colours.reportFills(warn);
  if (!allRows.some(hasMarks)) throw new InputError('there is no maze in the file', table[0]?.line);
  for (const { row, markSpan } of allRows.filter(hasMarks)) {
    const [first, last] = numberedColumns ?? markSpan;
    const strayColumn = markSpan.find((x) => x < first || x > last || numberedRows?.has(row) === false);
    if (strayColumn === undefined) continue;
    const address = formatCellAddress(strayColumn, row.line);
    throw new InputError(`cell ${address} is outside the numbered rows and columns`, row.line);
  }

  const isEmptyFloor = !allRows.some(({ text }) => text.includes('.'));
  const [top, bottom] = findSpan(allRows, hasMarks);
  const mazeRows = numberedRows
    ? allRows.filter(({ row }) => numberedRows.has(row))
    : allRows.slice(top, bottom + 1);
  const [left, right] =
    (isEmptyFloor && numberedColumns) || mergeSpans(allRows.map(({ markSpan }) => markSpan));
  const symbolRows = isEmptyFloor
    ? fillEmptyCells(mazeRows, [left, right], Boolean(numberedRows))
    : removeBlankRows(mazeRows.map((line) => trimEmptyCells(line, left)));
  const builder = MazeBuilder.fromRows(symbolRows, right - left + 1);
  const sheetRows = symbolRows.map(({ row }) => row);
  validateBorders(builder, sheetRows, left);
  const margins = [
    !numberedRows && Boolean(allRows[top - 1]?.text),
    !numberedColumns && allRows.some(({ text }) => text.length > right + 1),
    !numberedRows && Boolean(allRows[bottom + 1]?.text),
    !numberedColumns && left > columnSpan[0],
  ];
  if (isEmptyFloor && mazeRows.some(({ text }) => text.slice(left, right + 1).includes(EMPTY)))
    validateEdges(builder, symbolRows, [left, right], margins);
  return builder;
}

/**
 * Where empty cells are floor, those past the last mark could be floor too, as could the end of a short row.
 * `margins` flags the sides that have such cells, clockwise from the top.
 */
function validateEdges(
  builder: MazeBuilder,
  rows: SymbolRow[],
  [left, right]: Span,
  margins: boolean[],
): void {
  const [east, south] = [right - left, rows.length - 1];
  const corners = [rows[0].text[0], rows[0].text[east], rows[south].text[east], rows[south].text[0]];
  // A side that has a wall at both ends is the maze's edge, whatever gaps it has.
  const openSides = margins.map((margin, side) => margin && corners[side] + corners[(side + 1) % 4] !== '##');
  if (!openSides.includes(true) && rows.every(({ text }) => text.length > east)) return;
  const isMissing = (x: number, y: number): boolean => x <= east && x >= rows[y]?.text.length;
  builder.addValidator((x, y) => {
    const isAtMargin = [y === 0, x === east, y === south, x === 0].some((isOn, i) => isOn && openSides[i]);
    if (!(isAtMargin || isMissing(x + 1, y) || isMissing(x, y - 1) || isMissing(x, y + 1))) return;
    const reason = `the empty cells beyond ${formatCellAddress(left + x, rows[y].number)} could be floor, or outside the maze`;
    throw new InputError(`${reason}: draw a wall round it, or ${NUMBERING_ADVICE}`, rows[y].number);
  });
}

const hasMarks = ({ markSpan }: SymbolRow): boolean => markSpan[1] >= 0;
const isMark = (symbol: string): boolean => symbol !== EMPTY;

function parseCell(row: SheetRow, x: number, colours: CellColours): string {
  const [text, problem] = [row.cells[x].trim(), row.problems?.[x]];
  if (problem) throw new InputError(problem, row.line);
  const letter = text === 'X' || text === 'x' ? '#' : text;
  if (letter && !isSquareSymbol(letter)) {
    const legend = 'a square is empty, or one of # X . B Y G and a start ^ > v < S';
    const address = formatCellAddress(x, row.line);
    throw new InputError(`cell ${address} holds ${quoteText(text)}: ${legend}`, row.line);
  }
  // One space is floor, as in any drawing.
  return colours.resolveSymbol(row, x, letter) || (row.cells[x] === ' ' ? ' ' : EMPTY);
}

function fillEmptyCells(lines: SymbolRow[], [left, right]: Span, isNumbered: boolean): SymbolRow[] {
  const isWalled = lines.filter(hasMarks).every(({ text }) => text[left] + text[right] === '##');
  const rows = lines.map((line) => {
    const cells = isNumbered ? line.text.padEnd(right + 1, EMPTY) : line.text;
    if (isNumbered || hasMarks(line))
      return { ...line, text: cells.slice(left, right + 1).replaceAll(EMPTY, '.') };
    // A row of floor would have cells, and would not cut through the walls on both sides.
    if (isWalled || cells === '') return { ...line, text: '' };
    const reason = 'an empty row could be floor, or a typo';
    throw new InputError(`${reason}: delete it, or ${NUMBERING_ADVICE}`, line.number);
  });
  return removeBlankRows(rows);
}

/** In a table that writes floor as `.`, an empty cell is ambiguous, and is allowed only at the end of a row. */
function trimEmptyCells(line: SymbolRow, left: number): SymbolRow {
  const text = line.text.slice(left, line.markSpan[1] + 1);
  if (!text.includes(EMPTY)) return { ...line, text };
  const reason = `cell ${formatCellAddress(left + text.indexOf(EMPTY), line.number)} is empty, and could be floor or wall`;
  throw new InputError(`${reason}: write . for all of the floor, or for none of it`, line.number);
}
