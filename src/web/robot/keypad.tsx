import type { ComponentChildren, VNode } from 'preact';
import { BIT_COLUMNS, formatBits, OPS } from '../../robot/model/card.js';
import { Icon } from '../shared/icon.js';
import { useDisclosure } from './disclosure.js';
import type { CardEditor } from './use-card-editor.js';

const OPERATIONS: Record<string, string> = { M: 'Move', R: 'Rotate', P: 'Repeat' };

interface Props {
  readonly editor: CardEditor;
  /** Further keys. */
  readonly children?: ComponentChildren;
}

export function Keypad({ editor, children }: Props): VNode {
  const { rules, legend } = useDisclosure();
  return (
    <div class="keypad">
      {legend ? (
        Object.entries(OPERATIONS).map(([letter, operation]) => (
          <fieldset key={letter}>
            {rules && <legend>{operation}</legend>}
            {OPS.filter((op) => op.startsWith(letter)).map((op) => (
              <button key={op} type="button" class="key" onClick={() => editor.punch(op)}>
                {op}
              </button>
            ))}
          </fieldset>
        ))
      ) : (
        <HoleKeys editor={editor} />
      )}
      <button type="button" class="key" aria-label="Backspace" title="Backspace" onClick={editor.backspace}>
        <Icon name="erase" />
      </button>
      {children}
    </div>
  );
}

/** Keys that name no instruction: one for each hole of the cursor's slot. */
function HoleKeys({ editor: { slots, cursor, toggleHole, moveTo } }: Props): VNode {
  const slot = Math.min(cursor, slots.length - 1);
  return (
    <>
      <fieldset class="holes">
        {BIT_COLUMNS.map((name, hole) => (
          <button
            key={name}
            type="button"
            class="key"
            aria-pressed={formatBits(slots[slot])[hole] === '1'}
            onClick={() => toggleHole(slot, hole)}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <fieldset>
        <button type="button" class="key" onClick={() => moveTo(Math.min(slot + 1, slots.length - 1))}>
          Next slot
        </button>
      </fieldset>
    </>
  );
}
