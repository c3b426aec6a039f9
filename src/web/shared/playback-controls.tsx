import type { VNode } from 'preact';
import { formatInteger } from '../../common/counts.js';
import { Button } from './button.js';
import type { IconName } from './icon.js';
import type { Playhead } from './use-playhead.js';

interface Props {
  readonly playhead: Playhead;
  /** What the position counts, such as "Step". */
  readonly unit: string;
  /** The position as text. By default, "N of LENGTH". */
  readonly valueText?: string;
  /** The selectable multipliers of the base rate. */
  readonly speeds: readonly number[];
}

export function PlaybackControls({ playhead, unit, valueText, speeds }: Props): VNode {
  const { position, length, isPlaying, speed, setSpeed } = playhead;
  const stepIndex = Math.ceil(position);
  const label = valueText ?? `${formatInteger(stepIndex)} of ${formatInteger(length)}`;
  const renderSeekButton = (icon: IconName, name: string, limit: number, onClick: () => void): VNode => (
    <Button icon={icon} label={name} quiet disabled={position === limit} onClick={onClick} />
  );
  return (
    <div class="transport">
      <div class="scrubber">
        <input
          type="range"
          aria-label={unit}
          aria-valuetext={label}
          min={0}
          max={Math.ceil(length)}
          value={stepIndex}
          disabled={length === 0}
          onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
        />
        <span class="reading">
          {unit} {label}
        </span>
      </div>
      <div class="row">
        <Button
          icon={isPlaying ? 'pause' : 'play'}
          primary
          disabled={length === 0}
          onClick={isPlaying ? playhead.pause : playhead.play}
        >
          {isPlaying ? 'Pause' : 'Run'}
        </Button>
        {renderSeekButton('first', 'Go to the start', 0, () => playhead.seek(0))}
        {renderSeekButton('back', 'Step back', 0, () => playhead.step(-1))}
        {renderSeekButton('forward', 'Step forward', length, () => playhead.step(1))}
        {renderSeekButton('last', 'Go to the end', length, () => playhead.seek(length))}
        <select
          class="push"
          aria-label="Playback speed"
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {speeds.map((multiplier) => (
            <option key={multiplier} value={multiplier}>
              {multiplier < 1000 ? multiplier : `${multiplier / 1000}k`}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
