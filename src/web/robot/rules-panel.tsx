import type { VNode } from 'preact';
import { type Reading, WIN_CONDITIONS } from '../../robot/model/reading.js';
import { useDisclosure } from './disclosure.js';

export function RulesPanel({ reading }: { readonly reading: Reading }): VNode {
  const { rules, legend } = useDisclosure();
  return (
    <details class="panel">
      <summary>{rules ? 'Rules and keys' : 'Keys'}</summary>
      <dl class="terms">
        {rules && <Rules reading={reading} legend={legend} />}
        <dt>Keys</dt>
        <dd id="card-keys">
          {legend && (
            <>
              Type an instruction such as <kbd>M</kbd> <kbd>2</kbd>, or paste a whole card.{' '}
            </>
          )}
          <kbd>I</kbd> inserts a slot, <kbd>N</kbd> blanks one and <kbd>Backspace</kbd> removes one. On the
          card, arrows move and <kbd>Space</kbd> punches a hole.
        </dd>
      </dl>
    </details>
  );
}

function Rules({ reading, legend }: { readonly reading: Reading; readonly legend: boolean }): VNode {
  return (
    <>
      <dt>{legend ? 'M1–3' : 'Moves'}</dt>
      <dd>
        Move one to three times. In yellow mode a move slides to the wall, then turns right. In blue mode it
        goes forward twice, turns right and goes forward, and a wall in the way is a crash.
      </dd>
      <dt>{legend ? 'R1–3' : 'Rotations'}</dt>
      <dd>Rotate right by one to three quarter turns.</dd>
      <dt>{legend ? 'P1–3' : 'Repeats'}</dt>
      <dd>Repeat the one to three slots before this one, oldest first.</dd>
      <dt>Squares</dt>
      <dd>B and Y set the mode, but only when an instruction ends there. Passing over does nothing.</dd>
      <dt>Goal</dt>
      <dd>The card wins when {WIN_CONDITIONS[reading]}.</dd>
      {legend && (
        <>
          <dt>Holes</dt>
          <dd>O2 O1 is the operation: 01 move, 10 rotate, 11 repeat. V2 V1 is the value, in binary.</dd>
        </>
      )}
    </>
  );
}
