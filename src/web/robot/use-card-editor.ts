// Edits the current card by key, hole, text or paste.
import { useMemo, useState } from 'preact/hooks';
import { InputError } from '../../common/input-error.js';
import type { Card, Instruction } from '../../robot/model/card.js';
import { formatBits, getCardLength, INSTRUCTIONS, toOpcode } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { toSentence } from '../shared/format-text.js';
import type { UndoControls } from '../shared/undo-history.js';
import { usePageEvent } from '../shared/use-page-event.js';
import { collectWarnings, toCardText, tryParseCard } from '../storage/maze-document.js';
import { withCard } from '../storage/saved-work.js';
import type { Workspace } from '../storage/use-workspace.js';
import { useDisclosure } from './disclosure.js';

export interface CardEditor {
  /** The card with its blank slots. It has more than `limit` only if it is too long. */
  readonly slots: Card;
  readonly limit: number;
  /** From 0: the slot that the next instruction goes into. On a full card it is past the last. */
  readonly cursor: number;
  /** A letter that was typed, and waits for its digit. */
  readonly letter: string;
  /** Whether the card was last changed by a punch, which plays at once. */
  readonly wasPunched: boolean;
  /** Whether the last key was rejected because the card is full. */
  readonly isFull: boolean;
  /** The text field's value, and its parse error. */
  readonly text: string;
  readonly error: string | null;
  /** The parser's warnings for `text`, as the CLI prints them. */
  readonly warnings: readonly string[];
  readonly history: UndoControls;
  moveTo(slot: number): void;
  punch(instruction: Instruction): void;
  /** Replaces the card as a punch does. `cursor` defaults to the card's end. */
  punchCard(card: Card, cursor?: number): void;
  toggleHole(slot: number, hole: number): void;
  backspace(): void;
  /** `caret` is the caret's offset in `text`, if the user is typing. */
  setText(text: string, caret?: number): void;
  stopTyping(): void;
}

/** Valid only while `maze` and `card` are the current ones. */
interface CursorState extends Partial<Pick<CardEditor, 'letter' | 'wasPunched' | 'isFull'>> {
  readonly maze: Maze;
  readonly card: string;
  readonly cursor: number;
}

/** Text that parses with one of these at the caret is incomplete, not invalid: M, NO, 010, 0 1, a title. */
const COMPLETIONS = ['1', 'P', 'OP', '11', '111', ' 1', ' 1 1', ' 1 1 1', ' title\nM1'];

export function useCardEditor(workspace: Workspace, active: boolean): CardEditor {
  const { legend } = useDisclosure();
  const [cursorState, setCursorState] = useState<CursorState | null>(null);
  const [partialText, setPartialText] = useState<string | null>(null);

  const { editor, onKey } = useMemo(() => {
    const { entry, maze, card, text, isDraft, slots: limit, update } = workspace;
    const instructions = toCardText(card);
    const slots = Array.from({ length: Math.max(limit, card.length) }, (_, slot) => card[slot] ?? 'NOP');
    const current: CursorState =
      cursorState?.maze === maze && cursorState.card === instructions
        ? cursorState
        : { maze, card: instructions, cursor: card.length };
    const { cursor, letter = '', wasPunched = false, isFull = false } = current;
    const updateCursor = (change: Partial<CursorState>): void =>
      setCursorState({ maze, card: instructions, cursor, ...change });

    const punchCard = (next: Card, to = next.length): void => {
      // A punch would overwrite a draft with the stale card, so it is ignored.
      setPartialText(null);
      if (isDraft) return;
      updateCursor({ card: toCardText(next), cursor: to, wasPunched: true });
      if (toCardText(next) === instructions) return;
      const trimmed = next.slice(0, getCardLength(next));
      workspace.setCard((legend ? trimmed : trimmed.map(formatBits)).join(' '));
    };
    const toggleHole = (slot: number, hole: number): void =>
      punchCard(slots.with(slot, INSTRUCTIONS[toOpcode(slots[slot]) ^ (8 >> hole)]), slot);
    const punch = (instruction: Instruction): void =>
      cursor < slots.length
        ? punchCard(slots.with(cursor, instruction), cursor + 1)
        : updateCursor({ isFull: true });
    const insertSlot = (): void =>
      card.length < limit
        ? punchCard(slots.toSpliced(cursor, 0, 'NOP'), cursor)
        : updateCursor({ isFull: true });
    const removeSlot = (slot: number): void => punchCard(slots.toSpliced(slot, 1), slot);
    const backspace = (): void =>
      removeSlot((slots[cursor] ?? 'NOP') === 'NOP' ? Math.max(0, cursor - 1) : cursor);

    const setText = (next: string, caret?: number): void => {
      const parsed = tryParseCard(next);
      const isTyping = caret !== undefined;
      const isCompletion = (suffix: string): boolean =>
        !(tryParseCard(next.slice(0, caret) + suffix + next.slice(caret)) instanceof InputError);
      const isInvalid = parsed instanceof InputError;
      setCursorState(null);
      setPartialText(isTyping && isInvalid && COMPLETIONS.some(isCompletion) ? next : null);
      // The rest of a word, a space or a comment merges into the last undo step.
      const coalesce = isDraft ? text === partialText : !isInvalid && toCardText(parsed) === instructions;
      workspace.setCard(next, isTyping && coalesce);
    };

    const controls = workspace
      .getHistory('card', entry.id)
      .getControls(text, (restored) => update((work) => withCard(work, entry.id, restored)));
    // A draft from before a reload has no undo step, so Undo restores the last valid card.
    const discardDraft = (): void => workspace.setCard(workspace.work.cards[entry.id] ?? '');
    const warnings: string[] = [];
    const parsed = tryParseCard(text, collectWarnings(warnings));
    const editor: CardEditor = {
      slots,
      limit,
      cursor,
      letter,
      wasPunched,
      isFull,
      text,
      warnings,
      punch,
      punchCard,
      toggleHole,
      backspace,
      setText,
      error:
        parsed instanceof InputError && text !== partialText ? describeError(parsed, text, legend) : null,
      history: isDraft && !controls.canUndo ? { ...controls, canUndo: true, undo: discardDraft } : controls,
      stopTyping: () => setPartialText(null),
      moveTo: (slot) => updateCursor({ cursor: slot }),
    };

    const onKey = (key: string): boolean => {
      const typed = INSTRUCTIONS.find((instruction) => instruction === letter + key);
      const action = {
        BACKSPACE: backspace,
        DELETE: () => removeSlot(cursor),
        I: insertSlot,
        N: () => punch('NOP'),
      }[key];
      if (typed) punch(typed);
      else if (action) action();
      else if (legend && /^[MRP]$/.test(key)) updateCursor({ letter: key });
      else {
        if (letter) setCursorState((prev) => prev && { ...prev, letter: '' });
        return false;
      }
      return true;
    };
    return { editor, onKey };
  }, [workspace, cursorState, partialText]);

  usePageEvent('keydown', active, (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === 'Shift') return;
    if (onKey(event.key.toUpperCase())) event.preventDefault();
  });
  usePageEvent('paste', active, ({ clipboardData }) => {
    const text = clipboardData?.getData('text');
    if (text) editor.setText(text);
  });
  return editor;
}

/** The parser's own messages name instructions and their values. */
function describeError(error: InputError, text: string, legend: boolean): string {
  if (!legend) return 'Write each slot as four digits, with 1 for a hole and 0 for none.';
  return toSentence(text.includes('\n') ? error.message : error.reason);
}

/** Puts the focus on the cursor's slot. On a phone that is the one in the strip, which comes first. */
export function focusCard(): void {
  const slot = document.querySelector<HTMLElement>(':is(.strip, .punchcard) [tabindex="0"]');
  slot?.focus({ preventScroll: true });
}
