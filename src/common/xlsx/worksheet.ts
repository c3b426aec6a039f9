import { formatCellAddress, type Row } from '../delimited.js';
import { readCell, type WorkbookContext } from './cell-text.js';
import type { CellStyle } from './styles.js';
import { type ElementHandler, isTrue, parseXml } from './xml.js';

export interface SheetRow extends Row {
  /** By hand or by a filter. */
  hidden?: boolean;
  /** By column, why a cell has no usable value. The text of such a cell is never empty. */
  problems?: (string | undefined)[];
  /** By column, in a drawing. */
  styles?: (CellStyle | undefined)[];
}

export interface SheetOptions {
  /**
   * Keeps the cells that have only a style, and repeats a merged cell over its whole range. Otherwise it is
   * repeated only down its first column, where it belongs to each row.
   */
  readonly drawing?: boolean;
}

/** A row takes the memory of about this many cells. */
const ROW_COST = 20;

/** Parses the non-empty rows of worksheet `xml`. It calls `chargeCells` before allocating or visiting cells. */
export function readRows(
  xml: Uint8Array,
  context: WorkbookContext,
  { drawing }: SheetOptions,
  chargeCells: (cells: number) => void,
): SheetRow[] {
  const rows = new Map<number, SheetRow>();
  const ensureRow = (line: number, width: number): SheetRow => {
    if (!rows.has(line)) chargeCells(ROW_COST);
    const row = rows.get(line) ?? { line, cells: [], ...(drawing && { styles: [] }) };
    rows.set(line, row);
    chargeCells(Math.max(0, width - row.cells.length));
    while (row.cells.length < width) row.cells.push('');
    return row;
  };
  const setCell = (line: number, column: number, text: string, problem?: string, style?: CellStyle): void => {
    const row = ensureRow(line, column + 1);
    row.cells[column] = text;
    if (row.styles) row.styles[column] = style;
    if (!problem) return;
    row.problems ??= [];
    row.problems[column] = problem;
  };

  // A row or a cell with no address follows the one before it.
  let [line, column] = [1, 0];
  const rowStyles = new Map<number, CellStyle>();
  const columnStyles: CellStyle[] = [];
  let styledWidth = 0;
  const handlers: Record<string, ElementHandler> = {
    col: ({ attributes: { min = 1, max = 0, style = 0 } }) => {
      if (!drawing || context.styles[+style]?.fill === undefined) return;
      chargeCells(Math.abs(+max - +min));
      for (let x = +min - 1; x < +max; x++) columnStyles[x] = context.styles[+style];
      styledWidth = Math.max(styledWidth, +min);
    },
    c: (cell, row) => {
      const { r: address, s: style = 0 } = cell.attributes;
      [line, column] = address ? parseAddress(address) : [Number(row.attributes.r ?? line), column];
      const { text, problem } = readCell(cell, context);
      const message = problem && `cell ${formatCellAddress(column, line)} ${problem}`;
      if (text || drawing) setCell(line, column, text, message, context.styles[+style]);
      column++;
    },
    row: ({ attributes: { r = line, hidden, customFormat, s = 0 } }) => {
      if (drawing && isTrue(customFormat)) rowStyles.set(ensureRow(+r, 1).line, context.styles[+s]);
      const row = rows.get(+r);
      if (row && isTrue(hidden)) row.hidden = true;
      [line, column] = [+r + 1, 0];
    },
    mergeCell: ({ attributes: { ref = '' } }) => {
      const [first, last = first] = ref.split(':');
      const [[top, left], [bottom, right]] = [parseAddress(first), parseAddress(last)];
      const { cells, problems, styles } = rows.get(top) ?? {};
      chargeCells(Math.abs(bottom - top + 1) * (drawing ? Math.abs(right - left + 1) : 1));
      for (let y = top; y <= bottom && cells?.[left] !== undefined; y++)
        for (let x = left; x <= (drawing ? right : left); x++)
          if (drawing || rows.has(y)) setCell(y, x, cells[left], problems?.[left], styles?.[left]);
    },
  };
  parseXml(xml, new Map(Object.entries(handlers)));

  // The file leaves out the cells that only have the style of their whole row or column.
  if (rowStyles.size > 0 || styledWidth > 0) {
    const width = [...rows.values()].reduce((max, { cells }) => Math.max(max, cells.length), styledWidth);
    for (let y = 1; y < line; y++) {
      const { styles = [] } = ensureRow(y, width);
      for (let x = 0; x < width; x++) styles[x] ??= rowStyles.get(y) ?? columnStyles[x];
    }
  }
  return [...rows.values()].sort((a, b) => a.line - b.line);
}

/** `C2` as line 2, and column 2 from 0. */
function parseAddress(address: string): [line: number, column: number] {
  const [, letters, digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(address) ?? [];
  if (!letters) throw new SyntaxError(`${address} is not a cell`);
  return [Number(digits), [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1];
}
