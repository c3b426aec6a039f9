// The card, drawn in full with its holes, or as one strip of instructions.
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BIT_COLUMNS, formatBits, getCardLength, getRepeatLength } from '../../robot/model/card.js';
import { joinClasses } from '../shared/button.js';
import { useDisclosure } from './disclosure.js';
import type { CardEditor } from './use-card-editor.js';

const SLOTS_PER_BAND = 12;
/** The row under the four holes, where a slot's instruction is printed. */
const LABEL_ROW = BIT_COLUMNS.length;

export interface CardProps {
  readonly editor: CardEditor;
  /** From 1: the slot being played, and the slots that its repeats lead through. */
  readonly stack: readonly number[];
  /** From 1: the slot that crashed or is invalid. */
  readonly errorSlot: number | null;
}

export function Punchcard(props: CardProps): VNode {
  const { editor } = props;
  const { slots } = editor;
  const { legend, canExplain } = useDisclosure();
  const [row, setRow] = useState<number>(LABEL_ROW);
  const [cardRef, focusSlot] = useCursorFocus(editor, row);
  const moveFocus = (slot: number, toRow: number): void => {
    editor.moveTo(slot);
    setRow(toRow);
  };
  const onKeyDown = (event: KeyboardEvent): void =>
    handleCursorKey(event, editor, {
      ArrowUp: () =>
        row > 0
          ? moveFocus(focusSlot, row - 1)
          : focusSlot >= SLOTS_PER_BAND && moveFocus(focusSlot - SLOTS_PER_BAND, LABEL_ROW),
      ArrowDown: () =>
        row < LABEL_ROW
          ? moveFocus(focusSlot, row + 1)
          : focusSlot + SLOTS_PER_BAND < slots.length && moveFocus(focusSlot + SLOTS_PER_BAND, 0),
    });

  const renderSlot = (slot: number): VNode => {
    const instruction = slots[slot];
    const number = slot + 1;
    const getTabIndex = (buttonRow: number): number => (slot === focusSlot && buttonRow === row ? 0 : -1);
    return (
      <div
        key={slot}
        class={getSlotClasses(props, slot, canExplain)}
        aria-current={props.stack[0] === number ? 'step' : undefined}
      >
        <span class="number" aria-hidden="true">
          {number}
        </span>
        {BIT_COLUMNS.map((name, hole) => (
          <button
            key={name}
            type="button"
            class="hole"
            aria-label={`Slot ${number}, hole ${name}`}
            aria-pressed={formatBits(instruction)[hole] === '1'}
            tabIndex={getTabIndex(hole)}
            onClick={() => {
              editor.toggleHole(slot, hole);
              setRow(hole);
            }}
          />
        ))}
        <button
          type="button"
          class="printed"
          aria-label={`Slot ${number}: ${legend ? instruction : formatBits(instruction)}`}
          tabIndex={getTabIndex(LABEL_ROW)}
          onClick={() => moveFocus(slot, LABEL_ROW)}
        >
          {legend && formatSlotLabel(editor, slot)}
        </button>
      </div>
    );
  };

  return (
    <fieldset
      ref={cardRef}
      class="punchcard"
      aria-label="Punchcard"
      aria-describedby="card-keys"
      onKeyDown={onKeyDown}
    >
      {Array.from({ length: Math.ceil(slots.length / SLOTS_PER_BAND) }, (_, band) => (
        <div key={band} class="band">
          <div class="hole-names" aria-hidden="true">
            <span />
            {BIT_COLUMNS.map((name) => (
              <span key={name}>{name}</span>
            ))}
          </div>
          {slots
            .slice(band * SLOTS_PER_BAND, (band + 1) * SLOTS_PER_BAND)
            .map((_, offset) => renderSlot(band * SLOTS_PER_BAND + offset))}
        </div>
      ))}
    </fieldset>
  );
}

/** The card as one row, which scrolls to the slot being played, or after a punch to the cursor. */
export function CardStrip(props: CardProps): VNode {
  const { editor, stack } = props;
  const { legend, canExplain } = useDisclosure();
  const [strip, focusSlot] = useCursorFocus(editor);
  const scrollToSlot = (slot: number): void => {
    const box = strip.current as HTMLElement;
    const { offsetLeft, offsetWidth } = box.children[slot] as HTMLElement;
    box.scrollLeft = offsetLeft + (offsetWidth - box.clientWidth) / 2;
  };
  useLayoutEffect(() => scrollToSlot(focusSlot), [focusSlot]);
  useLayoutEffect(() => {
    if (stack.length > 0) scrollToSlot(stack[0] - 1);
  }, [stack[0]]);
  const onKeyDown = (event: KeyboardEvent): void => handleCursorKey(event, editor);
  return (
    <fieldset ref={strip} class="strip" aria-label="Slots" onKeyDown={onKeyDown}>
      {editor.slots.map((instruction, slot) => (
        <button
          key={slot}
          type="button"
          class={getSlotClasses(props, slot, canExplain)}
          aria-label={`${slot + 1} ${legend ? instruction : formatBits(instruction)}`}
          tabIndex={slot === focusSlot ? 0 : -1}
          onClick={() => editor.moveTo(slot)}
        >
          <span class="number">{slot + 1}</span>{' '}
          <span class="printed">
            {legend ? formatSlotLabel(editor, slot) : instruction !== 'NOP' && formatBits(instruction)}
          </span>
        </button>
      ))}
    </fieldset>
  );
}

/** Returns a ref for the container and the slot to focus. Focus inside the container follows that slot. */
function useCursorFocus(editor: CardEditor, row = 0): [RefObject<HTMLFieldSetElement | null>, number] {
  const element = useRef<HTMLFieldSetElement>(null);
  const focusSlot = Math.min(editor.cursor, editor.slots.length - 1);
  useLayoutEffect(() => {
    if (element.current?.contains(document.activeElement))
      element.current.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [focusSlot, row]);
  return [element, focusSlot];
}

function handleCursorKey(event: KeyboardEvent, { cursor, slots, moveTo }: CardEditor, extraKeys = {}): void {
  const action = {
    ArrowLeft: () => moveTo(Math.max(0, cursor - 1)),
    ArrowRight: () => cursor + 1 < slots.length && moveTo(cursor + 1),
    Home: () => moveTo(0),
    End: () => moveTo(getCardLength(slots)),
    ...extraKeys,
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function getSlotClasses({ editor, stack, errorSlot }: CardProps, slot: number, canExplain: boolean): string {
  const { slots, cursor, limit } = editor;
  const isInRepeat = slot < cursor && slot >= cursor - getRepeatLength(slots[cursor] ?? 'NOP');
  return joinClasses('slot', {
    cursor: slot === cursor,
    playing: stack[0] === slot + 1,
    replayed: stack.includes(slot + 1, 1),
    covered: canExplain && stack.length === 0 && isInRepeat,
    fault: errorSlot === slot + 1,
    extra: slot >= limit,
  });
}

function formatSlotLabel({ slots, cursor, letter }: CardEditor, slot: number): string {
  if (slot === cursor && letter) return `${letter}_`;
  return slots[slot] === 'NOP' ? '' : slots[slot].startsWith('0') ? '?' : slots[slot];
}
