// Tokenizes a card file, and parses its tokens as slots.
import { InputError, quoteText } from '../../common/input-error.js';
import { INSTRUCTIONS, type Instruction } from './card.js';

export const ROW_NUMBER = /^(\d+)[.:)]$/;
const MNEMONIC = /NOP|[MRP][0-3]/g;
/** A full stop after a line's last slot, where it cannot belong to a row number. */
const FULL_STOP = /(?<=NOP|[MRP]\d|[01]{4})\.(?=[\s,;"]*$)/;
/** How a spreadsheet saves a check box. */
const BOOLEANS = new Map(Object.entries({ TRUE: '1', FALSE: '0' }));

export interface SlotToken {
  readonly instruction: Instruction;
  readonly text: string;
  readonly line: number;
}

export function createLengthError(line: number, maxSlots: number): InputError {
  return new InputError(`the card is too long: the limit is ${maxSlots} slots`, line);
}

/** Returns the tokens of `content` in upper case, splitting `1.R2` and `R2M1` into two each. */
export function tokenizeLine(content: string, line: number, maxSlots: number): string[] {
  // Five tokens per slot (a number and four bits), for `maxSlots + 1` slots so that overflow is detected.
  const maxTokens = 5 * (maxSlots + 1);
  const tokens = content
    .toUpperCase()
    .replace(FULL_STOP, '')
    .replace(/(?<=(?:^|[\s,;])\d{1,6}[.:)])/g, ' ')
    .split(/[\s,;"]+/, maxTokens + 2)
    .filter(Boolean);
  if (tokens.length > maxTokens) throw createLengthError(line, maxSlots);
  return tokens.flatMap((token) =>
    token.replace(MNEMONIC, '') === '' ? (token.match(MNEMONIC) as string[]) : (BOOLEANS.get(token) ?? token),
  );
}

export function isBit(token: string): boolean {
  return token === '0' || token === '1';
}

/** Whether `token` has the form of a slot, valid or not. */
export function isSlot(token: string): boolean {
  return /^(NOP|[MRP]\d+|[01]{4,})$/.test(token);
}

/** Accepts bits without their leading zeros, which the caller validates against the whole card. */
export function parseSlots(tokens: string[], line: number): SlotToken[] {
  const slots: SlotToken[] = [];
  for (let i = 0; i < tokens.length;) {
    const bits = tokens.slice(i, i + 4);
    const parts = bits.length === 4 && bits.every(isBit) ? bits : [tokens[i]];
    const token = parts.join('');
    const instruction = /^([01]{4}|1[01]{2}|0)$/.test(token)
      ? INSTRUCTIONS[Number.parseInt(token, 2)]
      : INSTRUCTIONS.find((name) => name === token);
    if (!instruction) throw new InputError(describeInvalidToken(token), line);
    slots.push({ instruction, text: parts.join(' '), line });
    i += parts.length;
  }
  return slots;
}

function describeInvalidToken(token: string): string {
  if (token.includes('\uFFFD')) return 'bytes that are not UTF-8 text';
  if (isBit(token)) return 'a slot needs exactly four bits';
  if (/^[01]+$/.test(token))
    return `${quoteText(token)} has ${token.length} bits, and a slot needs exactly four`;
  if (/^[MRP]\d+$/.test(token)) return `${quoteText(token)} has a value outside 0 to 3`;
  if (token === 'X') return 'an x marks a hole only in a table with the header O2,O1,V2,V1';
  return `${quoteText(token)} is not an instruction: write M1 to M3, R1 to R3, P1 to P3, NOP or four bits, and start a comment with #`;
}
