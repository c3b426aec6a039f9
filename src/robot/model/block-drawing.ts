// Parses mazes with one character per square, in one of two layouts:
//
//   #>.G#     # > . G #
//   tight     spaced
import { InputError } from '../../common/input-error.js';
import type { Line, WarningHandler } from '../../common/lines.js';
import { MAX_SIDE } from './maze.js';
import { MazeBuilder } from './maze-builder.js';

export function parseBlockDrawing(lines: Line[], warn?: WarningHandler): MazeBuilder {
  const nonBlank = lines.filter(({ text }) => text !== '');
  let indent = /^[ \t]{0,2048}/.exec(nonBlank[0].text)?.[0] ?? '';
  for (const { text } of nonBlank) while (!text.startsWith(indent)) indent = indent.slice(0, -1);
  const dedented = lines.map((line) => ({ ...line, text: line.text.slice(indent.length) }));
  const hasSpacing = isSpaced(dedented, warn);
  const removeSpacing = (row: Line): Line => ({ ...row, text: row.text.replace(/(.) /g, '$1') });
  const rows = removeBlankRows(hasSpacing ? dedented.map(removeSpacing) : dedented);
  const builder = MazeBuilder.fromRows(rows);

  // A space is also floor, so an indent is unambiguous only if all floor is written as dots.
  const hasSymbol = (symbol: string): boolean => rows.some(({ text }) => text.includes(symbol));
  if (indent.endsWith(' ') && !hasSpacing && (hasSymbol(' ') || !hasSymbol('.')))
    builder.addValidator((x, y) => {
      if (x > 0) return;
      const reason = 'the spaces that start every row could be an indent, or floor';
      throw new InputError(`${reason}: delete them, or write . for floor`, rows[y].number);
    });
  return builder;
}

/** True if every second column is blank, and there is a dot for floor or a spaced top and bottom wall. */
function isSpaced(lines: Line[], warn?: WarningHandler): boolean {
  const nonBlank = lines.map(({ text }) => text).filter(Boolean);
  if (!nonBlank.every((text) => text.length <= 2 * MAX_SIDE && /^(. )*.$/.test(text))) return false;
  const outerRows = [nonBlank[0], nonBlank[nonBlank.length - 1]];
  const isWalled = nonBlank.length > 2 && outerRows.every((text) => /^ *#( #){2,}$/.test(text));
  if (isWalled || nonBlank.some((text) => text.includes('.'))) return true;
  const warning =
    'every second column is blank, and is read as floor. If that is only spacing, write . for floor';
  if (nonBlank.length > 1 && nonBlank.some((text) => text.includes('# '))) warn?.(warning, lines[0].number);
  return false;
}

/** Removes blank rows. Throws if one is ambiguous: reading it as a wall would block a passage. */
export function removeBlankRows<T extends Line>(rows: T[]): T[] {
  const nonBlank = rows.filter((row) => row.text !== '');
  const isDoubleSpaced = nonBlank.length > 2 && rows.every((row, i) => (row.text === '') === (i % 2 === 1));
  if (isDoubleSpaced) return nonBlank;

  let above = rows[0];
  for (const [i, row] of rows.entries()) {
    if (row.text === '') continue;
    const reason = 'a blank row inside the maze: delete it, or draw its walls and floor';
    if (rows[i - 1]?.text === '' && hasPassage(above.text, row.text))
      throw new InputError(reason, rows[i - 1].number);
    above = row;
  }
  return nonBlank;
}

function hasPassage(above: string, below: string): boolean {
  for (let x = Math.min(above.length, below.length) - 1; x >= 0; x--)
    if (above[x] !== '#' && below[x] !== '#') return true;
  return false;
}
