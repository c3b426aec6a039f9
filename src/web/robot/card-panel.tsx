import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { getCardLength } from '../../robot/model/card.js';
import { Button } from '../shared/button.js';
import { TextArea } from '../shared/text-area.js';
import { useDisclosure } from './disclosure.js';
import { type CardProps, Punchcard } from './punchcard.js';

interface Props extends CardProps {
  /** Buttons for the heading, what goes above the holes, and what goes below the text. */
  readonly buttons?: ComponentChildren;
  readonly keypad?: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** The card as holes and as text. */
export function CardPanel({ editor, stack, errorSlot, buttons, keypad, children }: Props): VNode {
  const { slots, limit, text, error, warnings } = editor;
  const { legend } = useDisclosure();
  // The page renders on every frame of a run, and the holes change far less often.
  const holes = useMemo(
    () => <Punchcard editor={editor} stack={stack} errorSlot={errorSlot} />,
    [editor, stack.join(), errorSlot],
  );
  return (
    <section class="panel" aria-labelledby="card-title">
      <div class="row heading">
        <h2 id="card-title">Your card</h2>
        <span class="muted grow">
          {getCardLength(slots)} of {limit} slots
        </span>
        {buttons}
        <Button icon="bin" label="Clear the card" quiet disabled={!text} onClick={() => editor.setText('')} />
      </div>
      {keypad}
      {holes}
      <div>
        <TextArea
          class="mono"
          aria-label="Card as text"
          aria-invalid={error !== null}
          aria-describedby="card-problem"
          placeholder={legend ? 'Or type or paste: R2 M1 …' : 'Or type four bits a slot'}
          spellcheck={false}
          autocapitalize="characters"
          value={text}
          onInput={({ currentTarget }) => editor.setText(currentTarget.value, currentTarget.selectionEnd)}
          onBlur={editor.stopTyping}
        />
        <p id="card-problem" class="problem" aria-live="polite">
          {error}
        </p>
        <p class="muted" aria-live="polite">
          {warnings.join(' ')}
        </p>
      </div>
      {children}
    </section>
  );
}
