// Import this on demand, to keep start-up fast.
import { InputError, quoteText } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import { readWorkbook, type SheetRow, type Worksheet } from '../../common/xlsx/workbook.js';
import { hasColouredSquare } from './cell-styles.js';
import type { Maze } from './maze.js';
import { createSizeError, isStartSymbol } from './maze-builder.js';
import { type MazeLine, splitSections } from './maze-sections.js';
import { buildMaze, type MazeSettings } from './parse-maze.js';
import { MAX_TABLE_SIDE, parseTableDrawing } from './table-drawing.js';

/** Parses the XLSX file `bytes`. `warn` receives the interpretation of each colour. Throws InputError. */
export function parseMazeWorkbook(bytes: Uint8Array, settings?: MazeSettings, warn?: WarningHandler): Maze {
  const sheets = readWorkbook(bytes, { drawing: true });
  const visible = sheets.filter(({ hidden }) => !hidden);
  const [sheet, otherSheet] = visible.some(hasStart) ? visible.filter(hasStart) : visible;
  if (!sheet) throw new InputError('there is no maze in the file: its sheets are empty or hidden');
  const names = [sheet, otherSheet].filter(Boolean).map(({ name }) => quoteText(name));
  if (otherSheet) throw new InputError(`the sheets ${names.join(' and ')} could both be the maze: hide one`);
  for (const { name, hidden } of sheets.filter((other) => other !== sheet))
    warn?.(`skipped the sheet ${quoteText(name)}, which ${hidden ? 'is hidden' : 'marks no start'}`, 1);
  for (const { line, hidden } of sheet.rows) if (hidden) warn?.('this row is hidden, and counts', line);
  const sections = splitSections(padToRectangle(sheet.rows).map(toMazeLine));
  const rows = sections.rows.map(({ row }) => row);
  return buildMaze(parseTableDrawing(rows, warn), sections, settings ?? {}, warn);
}

function toMazeLine(row: SheetRow): MazeLine & { row: SheetRow } {
  // A merged cell repeats its text in each column, so duplicates are removed.
  const text = [...new Set(row.cells.filter(Boolean))].join('\t');
  return { number: row.line, text, hasColour: hasColouredSquare(row), row };
}

function hasStart({ rows }: Worksheet): boolean {
  return rows.some(({ cells }) => cells.some(isStartSymbol));
}

/** Adds the empty rows and cells that the file omits. */
function padToRectangle(rows: SheetRow[]): SheetRow[] {
  const oversize = rows.find(({ line, cells }) => Math.max(line, cells.length) > MAX_TABLE_SIDE);
  if (oversize) throw createSizeError(oversize.line);
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const rowsByLine = new Map(rows.map((row) => [row.line, row]));
  return Array.from({ length: rows[rows.length - 1].line }, (_, y) => {
    const row = rowsByLine.get(y + 1);
    return { ...row, line: y + 1, cells: Array.from({ length: width }, (_, x) => row?.cells[x] ?? '') };
  });
}
