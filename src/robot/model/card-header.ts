// Parses the lines above a card's first row, which determine the layout of the rows.
import { detectDelimiter, parseCells } from '../../common/delimited.js';
import { InputError } from '../../common/input-error.js';
import type { Line, WarningHandler } from '../../common/lines.js';
import { BIT_COLUMNS } from './card.js';
import { isBit, isSlot, ROW_NUMBER } from './card-tokens.js';

const BIT_ORDER = BIT_COLUMNS.join(' ');
const BIT_NAME = /^[OV][12]$/;
const NOTES = /^(NOTE|COMMENT|REMARK)S?$/;
const HOLE = /^(1|true|yes|[x×✓✔●•*])$/i;
const NO_HOLE = /^(0|false|no|[-.·○])$/i;

/** A line with any of these words is an instruction in words, not a title. */
const OPERATION = /^(MOVE|ROTATE|REPEAT|NO-?OP|NOPE?)\d*$/;
/** A line with only these words is an instruction in words, not a title. */
const DIRECTION =
  /^(TURN|RIGHT|LEFT|AROUND|BACK|FORWARDS?|AHEAD|GO|SLIDE|SPIN|REPLAY|LOOP|WAIT|ONCE|TWICE|TIMES)\d*$/;
const TEAM_COLUMNS =
  /^(TEAM|GROUP|PLAYER|NAME|ENTRY|ID)( (NAME|NO|NUMBER|ID))? (CARD|PROGRAM|ANSWER|SOLUTION|INSTRUCTION|SLOT ?\d)/;

/** A title has a word of four letters, and nothing that could be meant as an instruction. */
export function isTitle(tokens: string[]): boolean {
  if (tokens.some(mayBeInstruction) || ROW_NUMBER.test(tokens[0]) || tokens.filter(isBit).length >= 4)
    return false;
  if (tokens.every((token) => DIRECTION.test(token) || /^X?\d+$/.test(token))) return false;
  return tokens.some((token) => /\p{L}{4}|\p{Lo}{2}/u.test(token));
}

function mayBeInstruction(token: string): boolean {
  return OPERATION.test(token) || isSlot(token.slice(-100).replace(/^.*[:=]|\W+$/g, ''));
}

type Numbering = 'none' | 'by slot' | 'by row';

export class CardHeader {
  /** The CSV layout. `bitsColumn` is the index of O2; the other three bits follow, then optional notes. */
  private layout: { delimiter: string; bitsColumn: number; notesColumn: number } | null = null;
  private blockCount = 0;
  private hasTeamColumn = false;
  private hasRowColumn = false;
  private hasEmptyCells = false;
  private firstBlankLine = Infinity;

  /** Records the header fields of `line`, whose `tokens` exclude comments. Returns true if it is only a header. */
  consumeLine(line: Line, tokens: string[]): boolean {
    this.hasTeamColumn ||= TEAM_COLUMNS.test(tokens.join(' '));
    this.hasRowColumn ||= /^(ROW|LINE|STEP)$/.test(tokens[0]);
    if (tokens[0] === 'SEP=') return true;
    // A header whose first cell is empty or # looks like a comment.
    const candidates = tokens.length > 0 ? tokens : (line.text.toUpperCase().match(/\w+/g) ?? []);
    const bitNames = candidates.filter((token) => BIT_NAME.test(token));
    if (bitNames.length < BIT_COLUMNS.length || tokens.some(mayBeInstruction)) return false;
    if (tokens.length === 0 && bitNames.length < candidates.length) return false;
    const order = bitNames.slice(0, BIT_COLUMNS.length).join(' ');
    if (order !== BIT_ORDER)
      throw new InputError(`the columns are ${order}, and must be ${BIT_ORDER}`, line.number);

    this.blockCount = tokens.length > 0 ? Math.floor(bitNames.length / BIT_COLUMNS.length) : 1;
    const delimiter = detectDelimiter(line.text);
    const cells = delimiter ? parseCells(line, delimiter).map((cell) => cell.trim().toUpperCase()) : [];
    const first = cells.indexOf(BIT_COLUMNS[0]);
    const notes = NOTES.test(cells[first + BIT_COLUMNS.length]) ? first + BIT_COLUMNS.length : Infinity;
    if (delimiter && BIT_COLUMNS.every((name, i) => cells[first + i] === name))
      this.layout = { delimiter, bitsColumn: first, notesColumn: notes };
    return true;
  }

  /** Whether all four bit cells of `line` are non-empty, which makes it a row regardless of its content. */
  isFullRow(line: Line): boolean {
    const { bits } = this.splitRow(line);
    return bits.length === BIT_COLUMNS.length && bits.every(Boolean);
  }

  /** Rewrites a table row of crosses, ticks or empty cells as bits. Returns any other `line` unchanged. */
  normalizeHoles(line: Line): Line {
    const { before, bits, after } = this.splitRow(line);
    if (bits.length === 0) return line;
    if (![...before, ...bits, ...after].some(Boolean)) {
      if (bits.length > 1) this.firstBlankLine = Math.min(this.firstBlankLine, line.number);
      return line;
    }
    const marks = bits.filter(Boolean);
    const hasEmptyCells = marks.length < BIT_COLUMNS.length;
    // A row uses one notation for "no hole". If it mixes 0 with empty cells, or is truncated, a bit is missing.
    const isMark = (cell: string): boolean => HOLE.test(cell) || (!hasEmptyCells && NO_HOLE.test(cell));
    if (marks.length === 0 || !marks.every(isMark) || (bits.length < BIT_COLUMNS.length && marks.some(isBit)))
      return line;
    this.hasEmptyCells ||= hasEmptyCells;
    const digits = BIT_COLUMNS.map((_, i) => (HOLE.test(bits[i] ?? '') ? '1' : '0'));
    return { ...line, text: [...before, ...digits, ...after].join(' ') };
  }

  /** Given the `first` and `second` rows, throws if the file may hold several cards or its slot order is ambiguous. */
  assertSingleCard(first: Line, second: Line, numbering: Numbering, warn?: WarningHandler): void {
    if (this.blockCount > 1) {
      const reason = 'the header has blocks of slots side by side, which could be read across or down';
      throw new InputError(`${reason}: put one slot on each row`, second.number);
    }
    // `1,R2 M1` may be a team's number and its card.
    const [, rest] = /^\s*"?\d+"?[,;\t]([^#]{0,200})/.exec(first.text) ?? [];
    const mayBeTeams = numbering === 'by row' && rest !== undefined && !this.hasRowColumn;
    if ((this.hasTeamColumn && numbering !== 'none') || (mayBeTeams && !/[,;\t]\s*"?\w/.test(rest))) {
      const advice = 'give each team its own file, or number the rows of one card by slot';
      throw new InputError(`these rows look like the cards of several teams: ${advice}`, second.number);
    }
    if (mayBeTeams) warn?.('the numbered rows are read as one card, not as a card each', second.number);
  }

  validateBlankRows(lastLine: number): void {
    const reason = 'an empty row may be a slot with no holes: delete it, or write NOP';
    if (this.hasEmptyCells && this.firstBlankLine <= lastLine)
      throw new InputError(reason, this.firstBlankLine);
  }

  private splitRow(line: Line): Record<'before' | 'bits' | 'after', string[]> {
    const { delimiter, bitsColumn = 0, notesColumn } = this.layout ?? {};
    const [text] = line.text.split('#', 1);
    const isRow = delimiter && text.includes(delimiter) && !/^\s*; /.test(text);
    const cells = isRow
      ? parseCells({ ...line, text }, delimiter).map((cell) => cell.trim().replace(/^(\d+)\.0$/, '$1'))
      : [];
    const end = bitsColumn + BIT_COLUMNS.length;
    const [before, bits] = [cells.slice(0, bitsColumn), cells.slice(bitsColumn, end)];
    return { before, bits, after: cells.slice(end, notesColumn) };
  }
}
