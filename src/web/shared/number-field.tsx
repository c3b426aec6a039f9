import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { usePageEvent } from './use-page-event.js';

export type OnInvalid = (label: string, isInvalid: boolean) => void;

interface Props {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  /** Only whole numbers by default. */
  readonly step?: 1 | 'any';
  /** `coalesce` is true for the later digits of one entry, such as 25 after 2. */
  onChange(value: number, coalesce: boolean): void;
  /** Reports invalid text, during which no result may be shown. */
  onInvalid?: OnInvalid;
}

/** The field's text. It applies only while the `value` prop equals this `value`. */
interface EditState {
  readonly text: string;
  readonly value: number;
  readonly isInvalid: boolean;
  /** The value before this entry, once the entry has changed it. */
  readonly initial?: number;
}

/** Returns whether any field is invalid, and the `onInvalid` callback to pass to each field. */
export function useInvalidFields(): [boolean, OnInvalid] {
  const [invalidByLabel, setInvalidByLabel] = useState<Record<string, boolean>>({});
  return [
    Object.values(invalidByLabel).includes(true),
    (label, isInvalid) => setInvalidByLabel((prev) => ({ ...prev, [label]: isInvalid })),
  ];
}

/** Calls `onChange` on each keystroke. Text outside `min` to `max` stays in the field and changes nothing. */
export function NumberField({ label, value, min, max, step = 1, onChange, onInvalid }: Props): VNode {
  const [lastEdit, setEdit] = useState<EditState | null>(null);
  const edit = lastEdit?.value === value ? lastEdit : null;
  const isInvalid = edit?.isInvalid === true;
  const limitsId = `limits-${label.replace(/\W/g, '')}`;

  const handleInput = ({ value: text, valueAsNumber: number }: HTMLInputElement): void => {
    const isValid = number >= min && number <= max && (step === 'any' || Number.isInteger(number));
    // An invalid 300 reverts the 30 that was applied while it was typed.
    const next = isValid ? number : (edit?.initial ?? value);
    const initial = edit?.initial ?? (next === value ? undefined : value);
    setEdit({ text, value: next, isInvalid: !isValid, initial });
    if (next !== value) onChange(next, edit?.initial !== undefined);
  };
  const commitEdit = (): void =>
    setEdit((prev) => (prev?.isInvalid ? { ...prev, initial: undefined } : null));
  // A drag on a touch screen leaves the focus in the field.
  usePageEvent('pointerdown', edit !== null, commitEdit);
  useLayoutEffect(() => setEdit(edit), [value]);
  useLayoutEffect(() => {
    if (!isInvalid) return;
    onInvalid?.(label, true);
    return () => onInvalid?.(label, false);
  }, [isInvalid]);

  return (
    <div class="field">
      <label class="field">
        {label}
        <input
          type="number"
          min={min}
          max={max}
          step={step}
          aria-invalid={isInvalid}
          aria-describedby={limitsId}
          value={edit?.text ?? value}
          onInput={(event) => handleInput(event.currentTarget)}
          onChange={commitEdit}
          onBlur={commitEdit}
        />
      </label>
      <p id={limitsId} class="problem" aria-live="polite">
        {isInvalid && `Type a ${step === 'any' ? '' : 'whole '}number from ${min} to ${max}.`}
      </p>
    </div>
  );
}
