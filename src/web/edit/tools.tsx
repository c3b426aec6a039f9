import type { VNode } from 'preact';
import { BLUE, FLOOR, GOAL, WALL, YELLOW } from '../../robot/model/maze.js';
import { Tiles } from '../robot/board.js';
import { Robot } from '../robot/robot.js';

export interface Tool {
  readonly name: string;
  readonly help: string;
  readonly icon: VNode;
  /** The kind of square that it paints, or what it does instead. */
  readonly paints: number | 'thinWall' | 'start';
}

const PAINT_HELP =
  'Click or drag to paint, and again to remove. Keys: arrows move, Space paints, Shift and an arrow paint a line.';

function renderSwatch(kind: number): VNode {
  return <Tiles kind={kind} maze={{ width: 1, squares: Uint8Array.of(kind) }} />;
}

export const TOOLS: readonly Tool[] = [
  {
    name: 'Wall',
    paints: WALL,
    help: PAINT_HELP,
    icon: <rect class="walls" x="5" y="5" width="30" height="30" />,
  },
  {
    name: 'Thin wall',
    paints: 'thinWall',
    help: 'Click or drag along the lines between squares. Keys: arrows move, Shift and an arrow set the wall on that side.',
    icon: <path class="thin-walls" d="M9 33V9H33" />,
  },
  {
    name: 'Floor',
    paints: FLOOR,
    help: 'Click or drag to clear squares. Keys: arrows move, Space clears.',
    icon: <g />,
  },
  { name: 'Blue', paints: BLUE, help: PAINT_HELP, icon: renderSwatch(BLUE) },
  { name: 'Yellow', paints: YELLOW, help: PAINT_HELP, icon: renderSwatch(YELLOW) },
  { name: 'Goal', paints: GOAL, help: PAINT_HELP, icon: renderSwatch(GOAL) },
  {
    name: 'Start',
    paints: 'start',
    help: 'Click or drag to move the robot to a floor square, and click the robot to turn it. Keys: arrows and Space.',
    icon: <Robot frame={{ x: 0, y: 0, turns: 0, mode: 'yellow' }} />,
  },
];

export function Toolbox({ tool, onSelect }: { readonly tool: Tool; onSelect(tool: Tool): void }): VNode {
  return (
    <fieldset class="toolbox" aria-label="Tool">
      {TOOLS.map((option) => (
        <label key={option.name}>
          <input type="radio" name="tool" checked={option === tool} onChange={() => onSelect(option)} />
          <svg viewBox="0 0 40 40" aria-hidden="true">
            <rect class="floor" width="40" height="40" rx="7" />
            {option.icon}
          </svg>
          {option.name}
        </label>
      ))}
    </fieldset>
  );
}
