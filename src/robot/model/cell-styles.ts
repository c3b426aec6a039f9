// Interprets the fills and borders of a worksheet's cells as a maze.
import { formatCount } from '../../common/counts.js';
import { formatCellAddress } from '../../common/delimited.js';
import { InputError, quoteText } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import type { SheetRow } from '../../common/xlsx/workbook.js';
import { DX, DY, EAST, FLOOR, GOAL, SOUTH, SQUARE_SYMBOLS } from './maze.js';
import { isStartSymbol, type MazeBuilder } from './maze-builder.js';
import { classifyColour } from './square-colours.js';

const KIND_NAMES = ['wall', 'floor', 'blue', 'yellow', 'the goal'];

function describeFill(rgb: number): string {
  if (Number.isNaN(rgb)) return 'a fill that is not one plain colour';
  return `the colour #${rgb.toString(16).toUpperCase().padStart(6, '0')}`;
}

/** Whether a cell with no text has a fill other than white. */
export function hasColouredSquare({ cells, styles = [] }: SheetRow): boolean {
  return styles.some(
    (style, x) => !cells[x] && style?.fill !== undefined && classifyColour(style.fill).kind !== FLOOR,
  );
}

/** Maps cell fills to square symbols, and counts the uses of each fill for `reportFills`. */
export class CellColours {
  private readonly fillUsage = new Map<number, { kind: number; count: number; x: number; line: number }>();

  /** Returns `letter` if it is non-empty, or else the symbol for the fill of cell `x`: '' for white or no fill. */
  resolveSymbol({ styles, line }: SheetRow, x: number, letter: string): string {
    const fill = styles?.[x]?.fill;
    if (fill === undefined || letter === '#') return letter;
    const { kind, isMatch } = Number.isNaN(fill) ? { kind: FLOOR, isMatch: false } : classifyColour(fill);
    const createFillError = (reason: string): InputError =>
      new InputError(`cell ${formatCellAddress(x, line)} has ${describeFill(fill)}, ${reason}`, line);
    if (letter) {
      // Green often highlights the start, which cannot be a goal.
      const isGreenStart = kind === GOAL && isStartSymbol(letter);
      const isConsistent = kind === FLOOR || SQUARE_SYMBOLS[kind] === letter.toUpperCase() || isGreenStart;
      if (!isMatch || isConsistent) return letter;
      throw createFillError(
        `which means ${KIND_NAMES[kind]}, and holds ${quoteText(letter)}: keep one of the two`,
      );
    }
    const palette = 'black or dark grey for wall, white, blue, yellow and green';
    if (!isMatch) throw createFillError(`which is near none of a maze: ${palette}`);
    const entry = this.fillUsage.get(fill) ?? { kind, count: 0, x, line };
    entry.count++;
    this.fillUsage.set(fill, entry);
    return kind === FLOOR ? '' : SQUARE_SYMBOLS[kind];
  }

  reportFills(warn?: WarningHandler): void {
    for (const [fill, { kind, count, x, line }] of this.fillUsage) {
      const cells = `${formatCount(count, 'cell')} from ${formatCellAddress(x, line)}`;
      warn?.(`read ${describeFill(fill)} as ${KIND_NAMES[kind]}, in ${cells}`, line);
    }
  }
}

/** Rejects non-uniform borders, which may be intended as thin walls. Uniform borders are grid lines. */
export function validateBorders(builder: MazeBuilder, rows: SheetRow[], left: number): void {
  if (!rows.some(({ styles }) => styles?.some((style) => style?.borders.some(Boolean)))) return;
  const getBorder = (x: number, y: number, side: number): string =>
    rows[y].styles?.[left + x]?.borders[side] ?? '';
  let gridStyle: string | undefined;
  builder.addValidator((x, y) => {
    for (const side of [EAST, SOUTH]) {
      const [toX, toY] = [x + DX[side], y + DY[side]];
      if (builder.isWall(toX, toY)) continue;
      // Either of the two cells may hold the line between them.
      const edgeStyle = [...new Set([getBorder(x, y, side), getBorder(toX, toY, side ^ 2)])].sort().join('');
      gridStyle ??= edgeStyle;
      if (edgeStyle === gridStyle) continue;
      const reason = `the borders at cell ${formatCellAddress(left + x, rows[y].line)} differ from others, and may be meant as walls`;
      throw new InputError(`${reason}: make them all alike, and give each wall a cell`, rows[y].line);
    }
  });
}
