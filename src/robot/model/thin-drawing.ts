// Parses mazes with thin walls. Posts form a regular lattice, whose pitch is measured on the top row:
//
//   +---+---+     a wall row:   posts, and between them - or space
//   | > | G |     a square row: | or space under the posts, and the squares between
//   +   +   +
import { InputError, quoteText } from '../../common/input-error.js';
import type { Line } from '../../common/lines.js';
import { MAX_SIDE, NORTH, WEST } from './maze.js';
import { createSizeError, MazeBuilder } from './maze-builder.js';

const POST = /[+oO]/;

export function isThinDrawing(rows: Line[]): boolean {
  return /^ *[+oO][-+oO ]+$/.test(rows[0].text);
}

export function parseThinDrawing(lines: Line[]): MazeBuilder {
  const bands = splitIntoBands(lines);
  const left = Math.min(...lines.filter(isWallRow).map((line) => line.text.search(POST)));
  const pitch = measurePitch(lines[0], left);
  const countSquares = (line: Line): number => Math.floor((line.text.length - 1 - left) / pitch);
  const oversize = bands.find((band, y) => y > MAX_SIDE || countSquares(band.wall) > MAX_SIDE);
  if (oversize) throw createSizeError(oversize.wall.number);

  const width = Math.max(...bands.map((band) => countSquares(band.wall)));
  const builder = new MazeBuilder(width, bands.length - 1);
  const lattice: Lattice = { builder, left, pitch, width };
  bands.forEach((band, y) => {
    parseWallRow(lattice, band.wall, y);
    const nextWall = bands[y + 1]?.wall;
    if (!nextWall) return;
    // A square exists where posts stand above and below it. In a ragged drawing the rest is wall.
    const firstX = (Math.max(band.wall.text.search(POST), nextWall.text.search(POST)) - left) / pitch;
    for (let x = Math.ceil(firstX); x < Math.min(countSquares(band.wall), countSquares(nextWall)); x++)
      builder.setFloor(x, y);
    const marks = new Map<number, string>();
    for (const row of band.rows) parseSquareRow(lattice, row, y, marks);
  });
  return builder;
}

interface Lattice {
  readonly builder: MazeBuilder;
  readonly left: number;
  readonly pitch: number;
  readonly width: number;
}

/** A wall row, and the rows that draw the squares below it. */
interface Band {
  readonly wall: Line;
  readonly rows: Line[];
}

function isWallRow(line: Line): boolean {
  return POST.test(line.text.trimStart().charAt(0));
}

function splitIntoBands(lines: Line[]): Band[] {
  const bands: Band[] = [];
  for (const line of lines) {
    if (isWallRow(line)) bands.push({ wall: line, rows: [] });
    else bands[bands.length - 1].rows.push(line);
  }
  const unclosedRow = bands[bands.length - 1].rows.at(-1);
  if (unclosedRow) throw new InputError('the drawing must end with a row of posts', unclosedRow.number);
  const emptyIndex = bands.findIndex((band) => band.rows.length === 0);
  if (emptyIndex < bands.length - 1)
    throw new InputError('two rows of posts with no squares between', bands[emptyIndex + 1].wall.number);
  // A missing row of posts would silently merge two rows of squares.
  const heights = bands.map((band) => band.rows.filter((row) => row.text !== '').length);
  const minHeight = Math.min(...heights.filter((height) => height > 0));
  const unevenBand = bands.find((_, y) => heights[y] > minHeight);
  if (unevenBand)
    throw new InputError('the rows of posts are not evenly spaced', unevenBand.rows[minHeight].number);
  return bands;
}

/** The shortest gap between two posts of the top row. */
function measurePitch(topRow: Line, left: number): number {
  let pitch = Infinity;
  for (let column = left, previous = -Infinity; column < topRow.text.length; column++) {
    if (!POST.test(topRow.text[column])) continue;
    pitch = Math.min(pitch, column - previous);
    previous = column;
  }
  if (pitch >= 2 && pitch < Infinity) return pitch;
  throw new InputError('the top row needs posts with room for a square between them', topRow.number);
}

function createAlignmentError(line: Line, column: number, pitch: number): InputError {
  const reason = `${quoteText(line.text[column])} is out of place in column ${column + 1}`;
  return new InputError(`${reason}: the top row sets a post every ${pitch} columns`, line.number);
}

function parseWallRow({ builder, left, pitch }: Lattice, line: Line, y: number): void {
  for (let column = left; column < line.text.length; column++) {
    const character = line.text[column];
    const isPostColumn = (column - left) % pitch === 0;
    if (character === ' ' || (isPostColumn && '+oO-|'.includes(character))) continue;
    if (character !== '-') throw createAlignmentError(line, column, pitch);
    builder.addThinWall(Math.floor((column - left) / pitch), y, NORTH);
  }
  const last = line.text.length - 1;
  if ((last - left) % pitch !== 0) throw createAlignmentError(line, last, pitch);
}

/** `marks` maps x to the symbol already parsed in this band, since a square can span several characters. */
function parseSquareRow(lattice: Lattice, line: Line, y: number, marks: Map<number, string>): void {
  const { builder, left, pitch, width } = lattice;
  for (let column = 0; column < line.text.length; column++) {
    const character = line.text[column];
    if (character === ' ') continue;
    const x = Math.floor((column - left) / pitch);
    const isPostColumn = (column - left) % pitch === 0;
    if (x < 0 || column > left + width * pitch || isPostColumn !== (character === '|'))
      throw createAlignmentError(line, column, pitch);
    if (isPostColumn) builder.addThinWall(x, y, WEST);
    else if (character !== '.' && marks.get(x) !== character) {
      builder.setSquare(x, y, line, column);
      if (marks.has(x)) throw new InputError(`two marks in one square, in column ${column + 1}`, line.number);
      marks.set(x, character);
    }
  }
}
