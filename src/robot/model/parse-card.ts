// A card file is labels, titles and a header, then rows. A row is a number, which may be left out, and slots.
// docs/rules.md states the grammar. Input that is outside it, or ambiguous, is rejected.
import { formatCount } from '../../common/counts.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { formatSkippedTitle, type Line, normalizeNewlines, type WarningHandler } from '../../common/lines.js';
import { type Card, formatBits, type Instruction, MAX_SLOTS } from './card.js';
import { CardHeader, isTitle } from './card-header.js';
import { extractLabels, hasLabel, type LabelledCard } from './card-labels.js';
import {
  createLengthError,
  isBit,
  isSlot,
  parseSlots,
  ROW_NUMBER,
  type SlotToken,
  tokenizeLine,
} from './card-tokens.js';

/** A row of a drawing that marks a start or a goal, or a row of posts. */
const MAZE_ROW = /^(?=.*[g^<>])[#x.bygs^>v< ,;\t]{2,}$|^ *[+o]-+[+o]/im;
/** A spreadsheet error value, which would otherwise parse as a comment and drop its slot. */
const ERROR_CELL = /^[^#]*(#(?:N\/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV\/0)!))/;
const NO_INSTRUCTION = 'there is text, but no instruction such as M1 or 0101';

/** Returns the card in `text`, which is in mnemonics or bits. Throws InputError, with the line and the cause. */
export function parseCard(text: string): Card {
  return parseLabelledCard(text).card;
}

/** @internal Reads a card, with the team and the maze that its text names. */
export function parseLabelledCard(text: string, warn?: WarningHandler, maxSlots = MAX_SLOTS): LabelledCard {
  const body = normalizeNewlines(text);
  const lines = body.split('\n').map((text, i) => ({ number: i + 1, text }));
  const labels = lines.filter(hasLabel);
  const parser = new CardParser(maxSlots, warn);
  try {
    for (const line of lines) if (!hasLabel(line)) parser.parseLine(line);
  } catch (error) {
    if (parser.isEmpty) assertNotMaze(body);
    throw error;
  }
  // A maze with a wall down its left side is all comments.
  if (parser.isEmpty) assertNotMaze(body);

  const names: Record<string, string> = {};
  for (const line of labels) {
    const hasSlots = parser.isEmpty && line === labels.at(-1);
    const rest = extractLabels(line, names, hasSlots);
    if (hasSlots) parser.parseLine(rest);
    else if (/^[^#]*\w/.test(rest.text) || parser.isAmongSlots(line))
      throw new InputError(
        'a "team:" or "maze:" line stands among the slots: put it above them',
        line.number,
      );
    if (hasSlots && parser.isEmpty) throw new InputError(NO_INSTRUCTION, line.number);
  }
  return { card: parser.buildCard(), team: names.team || undefined, maze: names.maze || undefined };
}

function assertNotMaze(text: string): void {
  const row = MAZE_ROW.exec(text);
  if (row) throw new InputError('this is a maze, not a card', text.slice(0, row.index).split('\n').length);
}

class CardParser {
  private readonly slots: SlotToken[] = [];
  private readonly header = new CardHeader();
  private readonly titles: Line[] = [];
  /** Comments such as `#1 R2` and `;R2;M1`, which may be meant as rows. */
  private readonly commentedRows: Line[] = [];
  private firstRow?: Line;
  private rowCount = 0;
  private isNumbered = false;
  private duplicatedRowCount = 0;

  constructor(
    private readonly maxSlots: number,
    private readonly warn?: WarningHandler,
  ) {}

  get isEmpty(): boolean {
    return this.slots.length === 0;
  }

  isAmongSlots({ number }: Line): boolean {
    return this.slots.some(({ line }) => line < number) && this.slots.some(({ line }) => line > number);
  }

  parseLine(rawLine: Line): void {
    const [, cellError] = ERROR_CELL.exec(rawLine.text) ?? [];
    if (cellError) throw new InputError(`a cell holds the spreadsheet error ${cellError}`, rawLine.number);
    const line = this.header.normalizeHoles(rawLine);
    const [content] = line.text.normalize('NFKC').split('#', 1);
    const isComment = content.trimStart().startsWith(';');
    const tokens = isComment ? [] : tokenizeLine(content, line.number, this.maxSlots);
    if (this.rowCount === 0 && this.header.consumeLine(line, tokens)) return;
    if (tokens.length === 0) this.skipComment(line);
    else if (this.rowCount === 0 && isTitle(tokens) && !this.header.isFullRow(line)) this.titles.push(line);
    else this.parseRow(tokens, line);
  }

  buildCard(): Instruction[] {
    const { slots, titles, commentedRows, warn } = this;
    const describeComment = ({ text }: Line): string =>
      `${quoteText(text.trim())} is a comment, since it starts with ${text.trim()[0]}`;
    const [comment] = commentedRows;
    if (this.isEmpty && comment)
      throw new InputError(`${describeComment(comment)}, and the file has no other row`, comment.number);
    if (this.isEmpty && titles.length > 0) throw new InputError(NO_INSTRUCTION, titles[0].number);
    if (this.rowCount > 1 && this.duplicatedRowCount === this.rowCount)
      throw new InputError('each row has its slot twice, as a mnemonic and as bits: keep one', slots[0].line);
    this.header.validateBlankRows(slots.at(-1)?.line ?? 0);
    this.validateLeadingZeros();
    for (const { text, number } of titles) warn?.(formatSkippedTitle(text), number);
    for (const line of commentedRows) warn?.(describeComment(line), line.number);
    return slots.map(({ instruction }) => instruction);
  }

  private skipComment(line: Line): void {
    const [, rest] = /^\s*(?:#(?=\d)|;(?=\S))(.{1,200})/.exec(line.text) ?? [];
    const tokens = tokenizeLine(rest ?? '', line.number, MAX_SLOTS);
    if (tokens.some(isSlot) && tokens.every((token) => isSlot(token) || /^\d+[.:)]?$/.test(token)))
      this.commentedRows.push(line);
  }

  private parseRow(tokens: string[], line: Line): void {
    const { slots } = this;
    const startIndex = slots.length;
    this.rowCount++;
    if (this.startsWithBareNumber(tokens)) tokens[0] += '.';
    const parts = splitAtNumbers(tokens);
    this.isNumbered = parts[0].number !== null;
    this.firstRow ??= line;
    if (this.rowCount === 2) {
      const numbering = !this.isNumbered ? 'none' : parts[0].number === startIndex + 1 ? 'by slot' : 'by row';
      this.header.assertSingleCard(this.firstRow, line, numbering, this.warn);
    }
    for (const { number, rest } of parts) {
      const nextSlot = slots.length + 1;
      if (number !== null && number !== nextSlot && number !== this.rowCount)
        throw new InputError(`row ${number} is out of order: slot ${nextSlot} comes next`, line.number);
      // A numbered row with nothing on it is a row with no holes.
      for (const slot of parseSlots(rest.length > 0 ? rest : ['NOP'], line.number)) slots.push(slot);
    }
    if (slots.length > this.maxSlots) throw createLengthError(line.number, this.maxSlots);
    const [first, second, third] = slots.slice(startIndex, startIndex + 3);
    if (!third && first.instruction === second?.instruction && isMnemonic(first) !== isMnemonic(second))
      this.duplicatedRowCount++;
  }

  /** Whether `tokens` start with an unpunctuated row number: one that cannot be bits, or continues the sequence. */
  private startsWithBareNumber(tokens: string[]): boolean {
    const [first] = tokens;
    if (isBit(first)) return tokens.length > 1 && tokens.filter(isBit).length % 4 === 1;
    if (/^\d{1,3}$/.test(first) && !/^1[01]{2}$/.test(first))
      return tokens.length > 1 || !/^0[01]{2}$/.test(first);
    const isSlotNumber = first.length < 4 && first === String(this.slots.length + 1);
    return this.isNumbered && (isSlotNumber || first === String(this.rowCount));
  }

  /** A spreadsheet strips the leading zeros of every slot (0101 becomes 101). If only some lack them, it is a typo. */
  private validateLeadingZeros(): void {
    const shortSlot = this.slots.find(({ text }) => /^(0|1[01]{2})$/.test(text));
    if (!shortSlot) return;
    const { text, line, instruction } = shortSlot;
    const reason = `${quoteText(text)} has ${formatCount(text.length, 'bit')}, and a slot needs exactly four bits`;
    if (!this.slots.every((slot) => /^(0|1[01]{2,3})$/.test(slot.text))) throw new InputError(reason, line);
    this.warn?.(`read ${text} as ${formatBits(instruction)}, since no slot has kept its leading zeros`, line);
  }
}

function isMnemonic({ text }: SlotToken): boolean {
  return /^[A-Z]/.test(text);
}

/** Splits `1. R2 2. M1` at its numbers. */
function splitAtNumbers(tokens: string[]): { number: number | null; rest: string[] }[] {
  const parts: ReturnType<typeof splitAtNumbers> = [];
  for (const token of tokens) {
    const number = ROW_NUMBER.exec(token);
    if (number || parts.length === 0) parts.push({ number: number && Number(number[1]), rest: [] });
    if (!number) parts[parts.length - 1].rest.push(token);
  }
  return parts;
}
