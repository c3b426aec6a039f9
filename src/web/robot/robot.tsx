import type { VNode } from 'preact';
import { SQUARE_SIZE } from './board.js';
import type { Keyframe } from './keyframes.js';

const BODY_PATH = 'M0-18L10-7V10a4 4 0 0 1-4 4H-6a4 4 0 0 1-4-4V-7z';
const TREADS_PATH = 'M-12.5-2h-1v13h1zM12.5-2h1v13h-1z';
const CRASH_PATH = 'M0-33l3 7 8-4-2 8 8 2-8 4 4 7-13-3-13 3 4-7-8-4 8-2-2-8 8 4z';
/** In a maze wider than this, the robot is scaled up to stay visible. */
const MAX_SIDE_TO_SCALE = 36;

interface Props {
  readonly frame: Keyframe;
  /** The maze's longer side. */
  readonly side?: number;
  readonly hasCrashed?: boolean;
}

/** The robot from above. Its nose shows the heading, and both its colour and its letter the mode. */
export function Robot({ frame: { x, y, turns, mode }, side = 1, hasCrashed }: Props): VNode {
  const centre = `${(x + 0.5) * SQUARE_SIZE} ${(y + 0.5) * SQUARE_SIZE}`;
  const angle = (turns * Math.PI) / 2;
  const scale = side > MAX_SIDE_TO_SCALE ? ` scale(${side / MAX_SIDE_TO_SCALE})` : '';
  return (
    <g class={`robot ${mode}`} transform={`translate(${centre})${scale}`}>
      <g transform={`rotate(${turns * 90})`}>
        {hasCrashed && <path class="burst" d={CRASH_PATH} />}
        <path class="halo" d={BODY_PATH + TREADS_PATH} />
        <path class="treads" d={TREADS_PATH} />
        <path class="body" d={BODY_PATH} />
        <circle class="eye" cy="-9.5" r="2" />
      </g>
      <text x={-3.5 * Math.sin(angle)} y={5 + 3.5 * Math.cos(angle)}>
        {mode === 'blue' ? 'B' : 'Y'}
      </text>
    </g>
  );
}
