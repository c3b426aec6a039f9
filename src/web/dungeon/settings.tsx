// The dungeon tab's settings: their storage and their controls.
import type { VNode } from 'preact';
import { NumberField, type OnInvalid } from '../shared/number-field.js';
import type { Store } from '../storage/use-stored.js';
import type { PlanRequest } from './worker.js';

const SLIDERS = [
  { key: 'length', label: 'Arm length', unit: 'feet', min: 10, max: 200, step: 1 },
  { key: 'speed', label: 'Cop’s speed', unit: '× the thief’s', min: 1, max: 3, step: 0.1 },
  { key: 'sight', label: 'Sight', unit: 'feet', min: 1, max: 30, step: 1 },
] as const;
/** A fourth cop would have no arm to search. */
const COP_COUNTS = [1, 2, 3];

export type DungeonSettings = Record<(typeof SLIDERS)[number]['key'] | 'cops', number> & {
  readonly doubleBack: boolean;
};

export const STORE: Store<DungeonSettings> = {
  key: 'zoe.dungeon.v1',
  fallback: { length: 60, speed: 2, sight: 10, cops: 1, doubleBack: false },
  parse(json) {
    const settings: DungeonSettings = { cops: 1, ...JSON.parse(json) };
    const isInRange = SLIDERS.every(({ key, min, max }) => settings[key] >= min && settings[key] <= max);
    if (isInRange && COP_COUNTS.includes(settings.cops)) return settings;
    throw new RangeError(`a stored setting is out of range: ${json}`);
  },
};

export function toPlanRequest({ length, speed, sight, cops, doubleBack }: DungeonSettings): PlanRequest {
  const dungeon = { arms: [length, length, length], speed, sight };
  return { dungeon, cops, strategy: doubleBack ? 'double-back' : 'search' };
}

interface Props {
  readonly settings: DungeonSettings;
  onChange(change: Partial<DungeonSettings>): void;
  readonly onInvalid: OnInvalid;
}

export function SettingsFields({ settings, onChange, onInvalid }: Props): VNode {
  return (
    <>
      {SLIDERS.map(({ key, label, unit, ...range }) => (
        <div key={key} class="measure">
          <NumberField
            label={`${label}, ${unit}`}
            {...range}
            step="any"
            value={settings[key]}
            onChange={(value) => onChange({ [key]: value })}
            onInvalid={onInvalid}
          />
          <input
            type="range"
            aria-label={label}
            {...range}
            value={settings[key]}
            onInput={(event) => onChange({ [key]: event.currentTarget.valueAsNumber })}
          />
        </div>
      ))}
      <div class="measure">
        <label class="field">
          Cops
          <select
            value={settings.cops}
            onChange={(event) => onChange({ cops: Number(event.currentTarget.value) })}
          >
            {COP_COUNTS.map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
      </div>
      {settings.cops === 1 && (
        <label class="row tick">
          <input
            type="checkbox"
            checked={settings.doubleBack}
            onChange={(event) => onChange({ doubleBack: event.currentTarget.checked })}
          />
          Use the well-known double-back plan
        </label>
      )}
    </>
  );
}
