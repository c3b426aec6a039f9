// The printed card, in millimetres from its top left corner. Layout 2 is layout 1 with other markers and a
// code. Printed cards must stay readable, so nothing here may change: a new layout needs four new markers.
import { BIT_COLUMNS } from '../../robot/model/card.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Layout = 1 | 2;

export const CARD = { width: 96, height: 136, slots: 24 } as const;

/** A hole is a printed ring. `radius` is its outer edge. */
export const RING = { radius: 2.6, line: 0.6 } as const;
export const PITCH: Point = { x: 8.5, y: 7.5 };
export const ROWS_PER_BLOCK = 12;
const BLOCK_LEFTS = [15.5, 60.5];
const FIRST_ROW_Y = 28.6;

export interface Hole extends Point {
  /** From 1. */
  readonly slot: number;
  readonly column: (typeof BIT_COLUMNS)[number];
}

/** In the order of the card's bits. */
export const HOLES: readonly Hole[] = Array.from({ length: CARD.slots }, (_, row) =>
  BIT_COLUMNS.map((column, i) => ({
    slot: row + 1,
    column,
    x: BLOCK_LEFTS[Math.floor(row / ROWS_PER_BLOCK)] + i * PITCH.x,
    y: FIRST_ROW_Y + (row % ROWS_PER_BLOCK) * PITCH.y,
  })),
).flat();

/** The bare paper above and right of a hole, halfway to its neighbours. */
export const getGapCentre = ({ x, y }: Point): Point => ({ x: x + PITCH.x / 2, y: y - PITCH.y / 2 });

/** A marker is 4 × 4 bits in a black frame one cell wide. */
export const MARKER = { size: 14.4, cells: 6 } as const;

export interface Marker extends Point {
  readonly layout: Layout;
  readonly corner: string;
  /** Row by row, with 1 for white. */
  readonly bits: string;
}

const CORNERS = [
  { corner: 'top left', x: 4.5, y: 4.5 },
  { corner: 'top right', x: 77.1, y: 4.5 },
  { corner: 'bottom right', x: 77.1, y: 117.1 },
  { corner: 'bottom left', x: 4.5, y: 117.1 },
];

/**
 * Layout 1 has ArUco markers 7, 11, 19 and 20 of OpenCV's 4 × 4 dictionary. However they are turned or
 * mirrored, two of one layout differ in six bits or more, and two of different layouts in five. So each
 * tells its layout, its corner, which way is up, and a mirror image.
 */
const PATTERNS = {
  1: ['1100010011110010', '0001000110100111', '0111011010101111', '1000011010001011'],
  2: ['0001000111011101', '0000001000111110', '0001011110111011', '0001100000010111'],
};

export const MARKERS: readonly Marker[] = ([1, 2] as const).flatMap((layout) =>
  CORNERS.map((corner, i) => ({ ...corner, layout, bits: PATTERNS[layout][i] })),
);

/** Clockwise from the top left. */
export function getMarkers(layout: Layout): Marker[] {
  return MARKERS.filter((marker) => marker.layout === layout);
}

/** Layout 2's code: square cells between the bottom markers. Its bits run down each column in turn. */
export const CODE = { x: 21.9, y: 116.8, cell: 1.8, columns: 29, rows: 9 } as const;

export function isWhiteCell({ bits }: Marker, column: number, row: number): boolean {
  return column > 0 && column < 5 && row > 0 && row < 5 && bits[(row - 1) * 4 + column - 1] === '1';
}

/** A point in each black cell of `marker`, `offset` cells right of and below the cell's top left corner. */
export function* listBlackCells(marker: Marker, offset = 0): Generator<Point> {
  const cell = MARKER.size / MARKER.cells;
  for (let row = 0; row < MARKER.cells; row++)
    for (let column = 0; column < MARKER.cells; column++)
      if (!isWhiteCell(marker, column, row))
        yield { x: marker.x + (column + offset) * cell, y: marker.y + (row + offset) * cell };
}

/** Clockwise from the top left. */
export function getCorners({ x, y }: Point, width: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + width },
    { x, y: y + width },
  ];
}
