// Golly's run-length format for its rule Langtons-Ant. Rows run north to south.
import { InputError, quoteText } from '../common/input-error.js';
import { splitLines } from '../common/lines.js';
import type { Ant } from './ant.js';
import { HEADINGS, LEFT, RIGHT } from './compass.js';
import { SIDE, TILE_CELLS } from './grid.js';
import { type AntStart, CLASSIC_RULE } from './start.js';

const GOLLY_RULE = 'Langtons-Ant';
/** White, painted, then the ant at each heading on white, and at each on paint. */
const STATES = '.ABCDEFGHI';
const MAX_PAINTED = 1_000_000;
/** Golly edits, and so reads, no square further out. */
const MAX_COORDINATE = 1_000_000_000;
const LINE_WIDTH = 70;

/** Parses RLE `text` with one ant, whose square becomes (0, 0). Throws InputError if it is invalid. */
export function parseAntRle(text: string): Required<AntStart> {
  const paint: [number, number][] = [];
  let ant: { x: number; y: number; heading: number } | undefined;
  let [x, y] = [0, 0];
  for (const { count, symbol, line } of parseRuns(text)) {
    if (symbol === '$') [x, y] = [0, y + count];
    else {
      const state = STATES.indexOf(symbol === 'b' ? '.' : symbol === 'o' ? 'A' : symbol);
      if (state < 0)
        throw new InputError(
          `${quoteText(symbol)} is no state of ${GOLLY_RULE}: those are . and A to I`,
          line,
        );
      if (state >= 2 && (ant || count > 1)) throw new InputError('there is more than one ant', line);
      if (state >= 2) ant = { x, y, heading: (state - 2) % 4 };
      if (state === 1 || state >= 6) {
        if (paint.length + count > MAX_PAINTED) throw createPaintLimitError(line);
        for (let i = 0; i < count; i++) paint.push([x + i, y]);
      }
      x += count;
    }
    if (Math.max(x, y) > 2 * MAX_COORDINATE + 1)
      throw new InputError(`the pattern is more than ${2 * MAX_COORDINATE} squares across`, line);
  }
  if (!ant) throw new InputError('there is no ant: no square has a state from B to I');
  for (const square of paint) [square[0], square[1]] = [square[0] - ant.x, ant.y - square[1]];
  return { rule: CLASSIC_RULE, paint, heading: HEADINGS[ant.heading] };
}

function* parseRuns(text: string): Generator<{ count: number; symbol: string; line: number }> {
  let isInBody = false;
  let digits = '';
  let lastLine: number | undefined;
  for (const { number: line, text: content } of splitLines(text)) {
    if (/^\s*(#|$)/.test(content)) continue;
    lastLine = line;
    if (!isInBody && /^\s*x\s*=/i.test(content)) {
      const rule = /rule\s*=\s*(.*)/i.exec(content)?.[1] ?? GOLLY_RULE;
      const reason = `the rule is ${quoteText(rule)}, and only ${GOLLY_RULE} on an endless grid can be read`;
      if (rule.toLowerCase() !== GOLLY_RULE.toLowerCase()) throw new InputError(reason, line);
      continue;
    }
    isInBody = true;
    for (const symbol of content) {
      if (symbol >= '0' && symbol <= '9') digits += symbol;
      else if (symbol === '!') return;
      else if (symbol.trim() !== '') {
        const count = Number(digits || 1);
        if (count === 0) throw new InputError('a run cannot have length 0', line);
        yield { count, symbol, line };
        digits = '';
      }
    }
  }
  // Golly needs no closing "!".
  if (!isInBody) throw new InputError('there is no pattern', lastLine);
  if (digits)
    throw new InputError('the pattern ends in the middle of a run: is the file cut short?', lastLine);
}

function createPaintLimitError(line?: number): InputError {
  return new InputError(`an RLE pattern can have at most ${MAX_PAINTED} painted squares`, line);
}

/** @internal */
export function assertClassicRule(turns: Uint8Array): void {
  if (turns.length !== 2 || turns[0] !== RIGHT || turns[1] !== LEFT)
    throw new InputError(`Golly's RLE is for the rule ${CLASSIC_RULE} only`);
}

/** @internal The ant must have no skipped runs. In Golly it keeps its x, and y changes sign. */
export function formatAntRle(ant: Ant): string {
  assertClassicRule(ant.turns);
  const squares = listGollySquares(ant);
  const top = squares[0].y;
  const left = squares.reduce((min, { x }) => Math.min(min, x), Infinity);
  const right = squares.reduce((max, { x }) => Math.max(max, x), -Infinity);
  const lines = [
    `#CXRLE Pos=${left},${top} Gen=${ant.moveCount}`,
    `x = ${right - left + 1}, y = ${squares[squares.length - 1].y - top + 1}, rule = ${GOLLY_RULE}`,
    '',
  ];
  const writeRun = (count: number, symbol: string): void => {
    const run = count === 0 ? '' : `${count > 1 ? count : ''}${symbol}`;
    if (lines[lines.length - 1].length + run.length > LINE_WIDTH) lines.push('');
    lines[lines.length - 1] += run;
  };
  for (let i = 0, column = left, row = top; i < squares.length;) {
    const { x, y, state } = squares[i];
    let count = 1;
    while (squares[++i]?.y === y && squares[i].x === x + count && squares[i].state === state) count++;
    writeRun(y - row, '$');
    writeRun(x - (y === row ? column : left), '.');
    writeRun(count, STATES[state]);
    [column, row] = [x + count, y];
  }
  writeRun(1, '!');
  return `${lines.join('\n')}\n`;
}

/** The squares that are not empty, in reading order. */
function listGollySquares({ grid, position, heading }: Ant): { x: number; y: number; state: number }[] {
  if (grid.paintedCount > MAX_PAINTED) throw createPaintLimitError();
  const antCell = grid.toCell(...position);
  const squares = grid.corners.flatMap((corner, tile) => {
    const [west, south] = corner.map(Number);
    const found = [];
    for (let offset = 0, cell = tile * TILE_CELLS; offset < TILE_CELLS; offset++, cell++) {
      const state = cell === antCell ? 2 + heading + 4 * grid.cells[cell] : grid.cells[cell];
      if (state > 0) found.push({ x: west + (offset % SIDE), y: -south - Math.floor(offset / SIDE), state });
    }
    return found;
  });
  if (squares.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > MAX_COORDINATE))
    throw new InputError(`Golly reads no square more than ${MAX_COORDINATE} from the start`);
  return squares.sort((a, b) => a.y - b.y || a.x - b.x);
}
