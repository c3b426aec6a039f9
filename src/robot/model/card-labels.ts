// The `team:` and `maze:` lines of a card's text. A form may turn the line breaks into spaces:
//
//   team: Owls maze: "Room M1" R2 M1 P2 P3
import { InputError, quoteText } from '../../common/input-error.js';
import type { Line } from '../../common/lines.js';
import type { Card, Instruction } from './card.js';

export interface LabelledCard {
  readonly card: Card;
  readonly team?: string;
  readonly maze?: string;
}

const LABEL_KEYS = ['team', 'maze'] as const;
const LABEL = /^[\s,;]*(team|maze)\s*[:：][\s,;]*/i;
const LATER_LABEL = /(team|maze)\s*[:：]/i;
const QUOTED = /^"(?:[^"\\]|\\.)*"/;
/** A token that resembles one slot, or several concatenated. */
const SLOT_TOKEN = /(?<![^\s,;])(?:(?:NOP|[MRP]\d+)+|[01]{4,})\.?(?![^\s,;])/i;
const ONLY_SLOTS = /^(?:(?:NOP|[MRP]\d+|[\s,;])*|[01\s,;]*)(?:\.\s*)?(?:#.*)?$/i;
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}'’&!?.#()-]*( [\p{L}\p{M}\p{N}'’&!?.#()-]+)*$/u;

/** Formats a card as text that round-trips for any names, even if its line breaks become spaces. */
export function formatCard(
  { card, ...names }: LabelledCard,
  formatSlot: (instruction: Instruction) => string = String,
): string {
  const labels = LABEL_KEYS.flatMap((key) => {
    const name = names[key];
    if (!name) return [];
    return `${key}: ${PLAIN_NAME.test(name) && !SLOT_TOKEN.test(name) ? name : JSON.stringify(name)}`;
  });
  return `${[...labels, card.map(formatSlot).join(' ') || 'NOP'].join('\n')}\n`;
}

export function hasLabel({ text }: Line): boolean {
  return LABEL.test(unquoteCell(text));
}

/** A spreadsheet may save the whole line as one quoted cell. */
function unquoteCell(text: string): string {
  const [, cell] = /^"((?:[^"]|"")*)"[\s,;]*$/.exec(text) ?? [];
  return cell?.replaceAll('""', '"') ?? text;
}

/**
 * Adds the labels of `line` to `names`, and returns the remainder. An unquoted name ends at the next label, at
 * the end of the line or, if `hasSlots`, at the first slot.
 */
export function extractLabels(line: Line, names: Record<string, string>, hasSlots: boolean): Line {
  const createError = (reason: string): InputError => new InputError(reason, line.number);
  const advice = 'put it in double quotes, or on a line of its own';
  const createNameError = (key: string): InputError =>
    createError(`it is not clear where the ${key}'s name ends: ${advice}`);
  let [rest, key] = [unquoteCell(line.text), ''];
  for (let label = LABEL.exec(rest); label; label = LABEL.exec(rest)) {
    key = label[1].toLowerCase();
    if (key in names)
      throw createError(`a second "${key}:", after ${quoteText(names[key])}: give one card at a time`);
    rest = rest.slice(label[0].length);
    const [quoted] = QUOTED.exec(rest) ?? [];
    const labelIndex = rest.search(LATER_LABEL);
    const slotIndex = hasSlots ? rest.search(SLOT_TOKEN) : -1;
    const end = quoted?.length ?? [labelIndex, slotIndex, rest.length].find((index) => index >= 0);
    const rawName = rest.slice(0, end);
    rest = rest.slice(end);
    const name = quoted ? parseQuotedName(quoted) : rawName.replace(/(?<![\s,;])[\s,;]+$/, '');
    if (name === undefined || (!quoted && rest && name === rawName && (name || labelIndex < 0)))
      throw createNameError(key);
    names[key] = name;
  }
  if (!ONLY_SLOTS.test(rest)) throw createNameError(key);
  return { ...line, text: rest };
}

function parseQuotedName(text: string): string | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
