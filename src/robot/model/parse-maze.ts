// A maze file is titles and a drawing, with comments and a statement of the goal anywhere.
// docs/rules.md states the grammar. Input that is outside it, or ambiguous, is rejected.
import { parseCells } from '../../common/delimited.js';
import { InputError } from '../../common/input-error.js';
import { formatSkippedTitle, type Line, normalizeNewlines, type WarningHandler } from '../../common/lines.js';
import type { SheetRow } from '../../common/xlsx/workbook.js';
import { parseBlockDrawing } from './block-drawing.js';
import { MAX_SIDE, type Maze } from './maze.js';
import { createSizeError, type MarkAdvice, type MazeBuilder } from './maze-builder.js';
import { hasContent, type Sections, splitSections } from './maze-sections.js';
import { applyReading, type GoalOption } from './reading.js';
import type { SquareSelector, StartSelector } from './square-selectors.js';
import { MAX_TABLE_SIDE, parseTableDrawing } from './table-drawing.js';
import { findSpan, isColumnHeader } from './table-numbers.js';
import { isThinDrawing, parseThinDrawing } from './thin-drawing.js';

/** More lines than the largest maze takes at any likely pitch. */
const MAX_LINES = 16 * MAX_SIDE;
/** A row of cells starts with any empty ones, and then one that is quoted, a number or a single character. */
const FIRST_CELL = /^([\s,;]*)(?:"[^"]*"|[a-z]*\d+|\S) *([,;\t]|$)/i;
/** Matches a semicolon-delimited row whose first cell is empty. In a comment, a space follows the `;`. */
const SEMICOLON_ROW =
  /^ *;(?:[ ;]*;)?(?:"[^"]*"|[a-z]*\d+|goal\b[^;]*|[^;]| [#x.bygs^>v<](?=;))?(?:;|(?<!^ *;)$)/i;

/** @internal The values of a command's maze flags. Each overrides the file. */
export interface MazeSettings extends GoalOption {
  readonly start?: StartSelector;
  readonly goalAt?: readonly SquareSelector[];
  readonly advice?: MarkAdvice;
}

/** Returns the maze in `text`, which is any drawing format or CSV. Throws InputError, with the line and the cause. */
export function parseMaze(text: string): Maze {
  return parseMazeText(text);
}

/** @internal */
export function parseMazeText(text: string, settings: MazeSettings = {}, warn?: WarningHandler): Maze {
  const texts = normalizeNewlines(text.replaceAll('\u00A0', ' ')).split('\n', MAX_LINES + 1);
  if (texts.length > MAX_LINES) throw createSizeError(texts.length);
  const lines = texts.map((text, i) => ({ number: i + 1, text }));
  let sections: Sections = splitSections(lines);
  const firstRow = sections.rows.find(hasContent);
  const delimiter = firstRow ? detectDelimiter(firstRow.text) : ';';
  if (delimiter === ';')
    sections = splitSections(lines.map((line) => ({ ...line, isRow: SEMICOLON_ROW.test(line.text) })));
  return buildMaze(parseDrawing(sections.rows, delimiter, warn), sections, settings, warn);
}

/** @internal Builds the maze from the drawing in `builder`, the file's other sections and `settings`. */
export function buildMaze(
  builder: MazeBuilder,
  { titles, comments, rows, goal }: Sections,
  settings: MazeSettings,
  warn?: WarningHandler,
): Maze {
  if (settings.goalAt) builder.setGoals(settings.goalAt);
  if (settings.start) builder.setStart(settings.start);
  const firstRow = rows.find(hasContent) ?? rows[0];
  const maze = { ...builder.build(comments, firstRow.number, settings.advice), ...(goal && { goal }) };
  for (const { text, number } of titles) warn?.(formatSkippedTitle(text), number);
  return applyReading(maze, settings.goal);
}

/** Returns the cell delimiter of `text`, or undefined if it is not a table row. */
function detectDelimiter(text: string): string | undefined {
  const [, before = '', after] = isColumnHeader(text) ? ['', text] : (FIRST_CELL.exec(text) ?? []);
  return after || /[,;\t]/.exec(before)?.[0];
}

function parseDrawing(lines: Line[], delimiter: string | undefined, warn?: WarningHandler): MazeBuilder {
  const [first, last] = findSpan(lines, hasContent);
  if (last < 0) throw new InputError('there is no maze in the file', 1);
  // One empty row on either side shows whether a table has a margin.
  if (delimiter)
    return parseTableDrawing(toSheetRows(lines.slice(Math.max(0, first - 1), last + 2), delimiter), warn);
  const rows = lines.slice(first, last + 1).map((row) => ({ ...row, text: row.text.trimEnd() }));
  return isThinDrawing(rows) ? parseThinDrawing(rows) : parseBlockDrawing(rows, warn);
}

function toSheetRows(lines: Line[], delimiter: string): SheetRow[] {
  return lines.map(({ number, text }, y) => {
    if (y > 2 * MAX_TABLE_SIDE || text.length > 8 * MAX_TABLE_SIDE) throw createSizeError(number);
    const tabs = delimiter === '\t' ? text.slice(text.trimEnd().length).replace(/[^\t]/g, '') : '';
    const row = text.trimEnd() + tabs;
    const cells = row ? parseCells({ number, text: row }, delimiter) : [];
    if (cells.length > MAX_TABLE_SIDE) throw createSizeError(number);
    return { line: number, cells };
  });
}
