import { InputError, quoteText } from '../../common/input-error.js';
import type { Line } from '../../common/lines.js';
import {
  DX,
  DY,
  FLOOR,
  GOAL,
  HEADING_SYMBOLS,
  HEADINGS,
  MAX_SIDE,
  type Maze,
  type Pose,
  SQUARE_SYMBOLS,
  WALL,
} from './maze.js';
import type { Square, SquareSelector, StartSelector } from './square-selectors.js';

/** Advice appended to the error for a drawing that has no start or no goal. */
export type MarkAdvice = Readonly<Record<'start' | 'goal', string>>;

/** Maps each symbol to its square kind and, for a start, its heading. */
const LEGEND = new Map<string, { kind: number; heading?: number }>([
  [' ', { kind: FLOOR }],
  ['S', { kind: FLOOR, heading: 0 }],
  ...[...SQUARE_SYMBOLS].map((symbol, kind) => [symbol, { kind }] as const),
  ...[...HEADING_SYMBOLS].map((symbol, heading) => [symbol, { kind: FLOOR, heading }] as const),
]);
for (const [symbol, entry] of [...LEGEND])
  LEGEND.set(symbol.toLowerCase(), entry).set(symbol.toUpperCase(), entry);

export function isSquareSymbol(character: string): boolean {
  return LEGEND.has(character);
}

export function isStartSymbol(character: string): boolean {
  return LEGEND.get(character)?.heading !== undefined;
}

export function createSizeError(line: number): InputError {
  return new InputError(`the maze is too large: the limit is ${MAX_SIDE} squares a side`, line);
}

/** Accumulates the squares and walls of any drawing format, and performs the validation common to all. */
export class MazeBuilder {
  private readonly squares: Uint8Array;
  private readonly thinWalls: Uint8Array;
  private start: { pose: Pose; line?: number } | null = null;
  private readonly validators: ((x: number, y: number) => void)[] = [];

  /** Parses `rows` with one character per square. Short rows are padded with wall. */
  static fromRows(rows: readonly Line[], minWidth = 0): MazeBuilder {
    const oversizeRow = rows.find(({ text }, y) => Math.max(y + 1, text.length, minWidth) > MAX_SIDE);
    if (oversizeRow) throw createSizeError(oversizeRow.number);
    const builder = new MazeBuilder(Math.max(minWidth, ...rows.map(({ text }) => text.length)), rows.length);
    rows.forEach((row, y) => {
      for (let x = 0; x < row.text.length; x++) builder.setSquare(x, y, row, x);
    });
    return builder;
  }

  /** Every square begins as wall. */
  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.squares = new Uint8Array(width * height);
    this.thinWalls = new Uint8Array(width * height);
  }

  setFloor(x: number, y: number): void {
    this.squares[y * this.width + x] = FLOOR;
  }

  isWall(x: number, y: number): boolean {
    return x < 0 || x >= this.width || (this.squares[y * this.width + x] ?? WALL) === WALL;
  }

  /** `build` calls `validate` for each square connected to the start: an ambiguity elsewhere is harmless. */
  addValidator(validate: (x: number, y: number) => void): void {
    this.validators.push(validate);
  }

  /** Sets a square from the character at `column` of `line`. */
  setSquare(x: number, y: number, line: Line, column: number): void {
    const entry = LEGEND.get(line.text[column]);
    if (!entry) throw createCharacterError(line, column);
    this.squares[y * this.width + x] = entry.kind;
    if (entry.heading === undefined) return;
    if (this.start)
      throw new InputError(`a second start; the first is on line ${this.start.line}`, line.number);
    this.start = { pose: { x, y, heading: HEADINGS[entry.heading], mode: 'yellow' }, line: line.number };
  }

  /** Puts a thin wall on one side of a square. The maze's edge needs none. */
  addThinWall(x: number, y: number, heading: number): void {
    const [otherX, otherY] = [x + DX[heading], y + DY[heading]];
    if (Math.min(x, y, otherX, otherY) < 0) return;
    if (Math.max(x, otherX) >= this.width || Math.max(y, otherY) >= this.height) return;
    this.thinWalls[y * this.width + x] |= 1 << heading;
    this.thinWalls[otherY * this.width + otherX] |= 1 << (heading ^ 2);
  }

  /** Replaces any start that the drawing marks. */
  setStart({ select, heading }: StartSelector): void {
    const [square, extra] = this.selectSquares(select, 'start');
    if (extra) throw new InputError('the start must be one square, and this maze has no middle one');
    this.start = { pose: { ...square, heading, mode: 'yellow' } };
  }

  /** Replaces any goals that the drawing marks. */
  setGoals(selectors: readonly SquareSelector[]): void {
    const { squares, width } = this;
    for (let index = squares.indexOf(GOAL); index >= 0; index = squares.indexOf(GOAL, index))
      squares[index] = FLOOR;
    for (const { x, y } of selectors.flatMap((selector) => this.selectSquares(selector, 'goal')))
      squares[y * width + x] = GOAL;
  }

  private selectSquares(selector: SquareSelector, role: string): Square[] {
    const { width, height } = this;
    const squares = selector(width, height);
    for (const { x, y } of squares) {
      const location = `the ${role} at ${x},${y} (row ${y + 1}, column ${x + 1})`;
      if (x < 0 || y < 0 || x >= width || y >= height)
        throw new InputError(`${location} is outside the ${width}x${height} maze`);
      if (this.squares[y * width + x] === WALL) throw new InputError(`${location} is a wall`);
    }
    return squares;
  }

  build(comments: string[], firstLine: number, advice?: MarkAdvice): Maze {
    const { width, height, squares, thinWalls, start } = this;
    const missing = [
      !start && `no start: mark one square ^, >, v, < or S${advice ? `, or ${advice.start}` : ''}`,
      !squares.includes(GOAL) && `no goal: mark a square G${advice ? `, or ${advice.goal}` : ''}`,
    ].filter(Boolean);
    if (!start || missing.length > 0)
      throw new InputError(`the maze has ${missing.join('. It has ')}`, firstLine);
    // A maze file has one character for the start, so it cannot represent a coloured start.
    if (squares[start.pose.y * width + start.pose.x] !== FLOOR)
      throw new InputError('the start must be on plain floor, not on a goal or a colour');
    if (this.validators.length > 0) this.runValidators(start.pose);
    return { width, height, start: start.pose, comments, squares, thinWalls };
  }

  private runValidators(start: Square): void {
    const { width } = this;
    const visited = new Uint8Array(this.squares.length);
    const queue = [start.y * width + start.x];
    visited[queue[0]] = 1;
    for (const square of queue) {
      const [x, y] = [square % width, Math.floor(square / width)];
      for (const validate of this.validators) validate(x, y);
      for (let heading = 0; heading < HEADINGS.length; heading++) {
        const next = square + DY[heading] * width + DX[heading];
        if (this.isWall(x + DX[heading], y + DY[heading]) || visited[next]) continue;
        visited[next] = 1;
        queue.push(next);
      }
    }
  }
}

function createCharacterError(line: Line, column: number): InputError {
  const character = String.fromCodePoint(line.text.codePointAt(column) as number);
  const location = `in column ${column + 1}`;
  const createError = (reason: string): InputError => new InputError(reason, line.number);
  if (character === '\uFFFD') return createError(`bytes that are not UTF-8 text, ${location}`);
  if (character === '\t') return createError(`a tab ${location} has no fixed width: use spaces`);
  const legend = 'squares are # . B Y G and a start ^ > v < S, and a comment line starts with ;';
  return createError(`unknown character ${quoteText(character)} ${location}: ${legend}`);
}
