// Detects the row and column numbering on any side of a maze in a table.
import { formatCellAddress } from '../../common/delimited.js';
import type { SheetRow } from '../../common/xlsx/workbook.js';
import { MAX_SIDE } from './maze.js';

/** An inclusive range of 0-based row or column indices. */
export type Span = readonly [first: number, last: number];

export interface TableBody {
  readonly rows: SheetRow[];
  /** The columns between any row numbers. */
  readonly columnSpan: Span;
  /** The rows and the columns that have a number, if any have. */
  readonly numberedRows?: ReadonlySet<SheetRow>;
  readonly numberedColumns?: Span;
}

const NUMBER = /^(?:[RCXY]|ROW|COL|COLUMN)? ?(\d+)(?:\.0)?$/;

const hasText = (cell: string | undefined): boolean => Boolean(cell?.trim());

export function findSpan<T>(items: readonly T[], predicate: (item: T, index: number) => boolean): Span {
  const first = items.findIndex(predicate);
  return [first < 0 ? Infinity : first, items.findLastIndex(predicate)];
}

export function mergeSpans(spans: Span[]): Span {
  return [Math.min(...spans.map(([first]) => first)), Math.max(...spans.map(([, last]) => last))];
}

/** Whether the cells count up or down by one, or spell A, B, C. */
function isNumbering(cells: readonly (string | undefined)[]): boolean {
  const labels = cells.map((cell) => cell?.trim().toUpperCase() ?? '');
  const numbers = labels.map((label) => Number(NUMBER.exec(label)?.[1]));
  const isLettered = labels.length > 1 && labels.every((label, i) => `${label}1` === formatCellAddress(i, 1));
  return isLettered || [1, -1].some((step) => numbers.every((number, i) => number === numbers[0] + step * i));
}

/** The span of columns that `cells` number, or undefined. The corner cell may hold anything. */
function findNumberedColumns(cells: readonly string[] = []): Span | undefined {
  const [corner, last] = findSpan(cells, hasText);
  const first = [corner, corner + 1].find((from) => from < last && isNumbering(cells.slice(from, last + 1)));
  return first === undefined ? undefined : [first, last];
}

/** Whether a line of text numbers the columns. */
export function isColumnHeader(text: string): boolean {
  const cells = text.replaceAll('"', '').split(/[,;\t]/, 2 * MAX_SIDE);
  return findNumberedColumns(cells) !== undefined;
}

export function stripNumbering(table: SheetRow[]): TableBody {
  const isNonEmpty = ({ cells }: SheetRow): boolean => cells.some(hasText);
  const [top, bottom] = findSpan(table, isNonEmpty);
  const [topHeader, bottomHeader] = [top, bottom].map((y) => findNumberedColumns(table[y]?.cells));
  const rows = table.slice(topHeader ? top + 1 : 0, bottomHeader ? bottom : undefined);

  const filledRows = rows.filter(isNonEmpty);
  const [left, right] = mergeSpans(filledRows.map(({ cells }) => findSpan(cells, hasText)));
  const [hasLeftNumbers, hasRightNumbers] = [left, right].map(
    (x) => filledRows.length > 0 && isNumbering(filledRows.map(({ cells }) => cells[x])),
  );
  // A column of numbers beside coloured cells is both the first and the last with text.
  return {
    rows,
    columnSpan: [hasLeftNumbers ? left + 1 : 0, hasRightNumbers && left < right ? right - 1 : Infinity],
    numberedRows: hasLeftNumbers || hasRightNumbers ? new Set(filledRows) : undefined,
    numberedColumns: topHeader ?? bottomHeader,
  };
}
