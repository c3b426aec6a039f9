import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Point } from '../../robot/draw/maze-shapes.js';
import type { Maze } from '../../robot/model/maze.js';
import type { CardRun, Step } from '../../robot/model/simulator.js';
import { Board, SQUARE_SIZE } from './board.js';
import { buildKeyframes, interpolateStep, toKeyframe } from './keyframes.js';
import { Robot } from './robot.js';

/** The trail shows this many steps, so a frame costs the same at any point of any run. */
const TRAIL_STEPS = 120;
const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

interface Props {
  readonly maze: Maze;
  readonly run: CardRun;
  readonly position: number;
  /** The step in which `position` lies, or null at the start. */
  readonly step: Step | null;
}

export function RunView({ maze, run, position, step }: Props): VNode {
  const index = Math.ceil(position) - 1;
  const trail = useMemo(() => {
    const first = Math.max(0, index - TRAIL_STEPS);
    const steps = Array.from({ length: index - first }, (_, offset) => run.getStep(BigInt(first + offset)));
    return formatPolyline(steps.flatMap(buildKeyframes));
  }, [run, index]);
  const fraction = REDUCED_MOTION.matches ? 1 : position - index;
  const frames = step ? interpolateStep(step, fraction) : [toKeyframe(maze.start)];
  const { x, y } = maze.start;
  return (
    <Board maze={maze}>
      <circle class="start" cx={(x + 0.5) * SQUARE_SIZE} cy={(y + 0.5) * SQUARE_SIZE} r="6" />
      <polyline class="trail" points={trail} />
      <polyline class="trail fresh" points={formatPolyline(frames)} />
      <Robot
        side={Math.max(maze.width, maze.height)}
        frame={frames[frames.length - 1]}
        hasCrashed={step?.crashed && fraction === 1}
      />
    </Board>
  );
}

/** Drops consecutive duplicates, so that a rotation causes no repaint. */
function formatPolyline(points: Point[]): string {
  const coordinates = points.map(({ x, y }) => `${(x + 0.5) * SQUARE_SIZE},${(y + 0.5) * SQUARE_SIZE}`);
  return coordinates.filter((point, index) => point !== coordinates[index - 1]).join(' ');
}
