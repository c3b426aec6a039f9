import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { BLUE, EAST, GOAL, type Maze, SOUTH, WALL, YELLOW } from '../../robot/model/maze.js';
import { formatSquareLocation } from '../../robot/model/square-selectors.js';
import { buildGridPath } from '../shared/grid-path.js';

/** The width of a square, in the drawing's units. */
export const SQUARE_SIZE = 40;
/** The thickness of the outer wall. */
const BORDER = 5;
/** A board is scaled to fit, so its numbers, and the margin that holds them, grow with its longer side. */
const FONT_PER_SQUARE = 1.7;
const MAX_AXIS_LABELS = 18;

/** A glyph repeats each colour's meaning. The paths are relative to the square's corner. */
const TILE_STYLES: Record<number, { name: string; glyph: string }> = {
  [BLUE]: { name: 'blue', glyph: 'm16 20h4.5a3 3 0 0 0 0-6h-4.5v12h5.5a3 3 0 0 0 0-6z' },
  [YELLOW]: { name: 'yellow', glyph: 'm15 14l5 7l5-7m-5 7v5' },
  [GOAL]: { name: 'goal', glyph: 'm14.5 29v-18h12l-3 4.5l3 4.5h-12' },
};
const TILE_PATH = 'm9 4h22a5 5 0 0 1 5 5v22a5 5 0 0 1-5 5h-22a5 5 0 0 1-5-5v-22a5 5 0 0 1 5-5z';

type Size = Pick<Maze, 'width' | 'height'>;

/** Converts a size in squares to the drawing's units. */
export function toBoardSize({ width, height }: Size): Size {
  return { width: width * SQUARE_SIZE, height: height * SQUARE_SIZE };
}

/** The squares of one colour. */
export function Tiles({ kind, maze }: { kind: number; maze: Pick<Maze, 'width' | 'squares'> }): VNode {
  const corners: string[] = [];
  maze.squares.forEach((square, index) => {
    if (square === kind)
      corners.push(`M${(index % maze.width) * SQUARE_SIZE} ${Math.floor(index / maze.width) * SQUARE_SIZE}`);
  });
  const repeatPath = (path: string): string => corners.map((corner) => corner + path).join('');
  return (
    <g class={TILE_STYLES[kind].name}>
      <path class="tile" d={repeatPath(TILE_PATH)} />
      <path class="glyph" d={repeatPath(TILE_STYLES[kind].glyph)} />
    </g>
  );
}

interface Props {
  readonly maze: Maze;
  /** Drawn under the maze, and visible if `opacity` is below 1. */
  readonly underlay?: ComponentChildren;
  readonly opacity?: number;
  readonly children: ComponentChildren;
}

/** Draws `maze` under `children`. Each kind of square is one path, whatever the maze's size. */
export function Board({ maze, underlay, opacity, children }: Props): VNode {
  const { width, height } = toBoardSize(maze);
  const outerSize = { width: width + 2 * BORDER, height: height + 2 * BORDER };
  const side = Math.max(maze.width, maze.height);
  const margin = BORDER + FONT_PER_SQUARE * side * (side < 100 ? 1.5 : 2);
  const background = useMemo(
    () => (
      <g>
        <rect class="rim" x={-BORDER} y={-BORDER} {...outerSize} rx={BORDER} />
        <rect class="floor" width={width} height={height} />
        {[BLUE, YELLOW, GOAL].map((kind) => (
          <Tiles key={kind} kind={kind} maze={maze} />
        ))}
        <path class="walls" d={buildWallsPath(maze)} />
        <path class="grid" d={buildGridPath(maze.width, maze.height, SQUARE_SIZE)} />
        <path class="thin-walls" d={buildThinWallsPath(maze)} />
      </g>
    ),
    [maze],
  );
  const axisLabels = useMemo(() => <AxisLabels maze={maze} side={side} />, [maze]);

  const goal = maze.squares.indexOf(GOAL);
  const goalText = formatSquareLocation({ x: goal % maze.width, y: Math.floor(goal / maze.width) });
  return (
    <svg
      class="board"
      role="img"
      aria-label={`A maze of ${maze.width} by ${maze.height} squares, with the start at ${formatSquareLocation(maze.start)} and a goal at ${goalText}`}
      viewBox={`${-margin} ${-margin} ${width + margin + BORDER} ${height + margin + BORDER}`}
    >
      {underlay}
      <g opacity={opacity}>{background}</g>
      {axisLabels}
      {children}
    </svg>
  );
}

/** Rows and columns count from 1, as in the messages. A large maze numbers only some. */
function AxisLabels({ maze, side }: { readonly maze: Maze; readonly side: number }): VNode {
  const interval = [1, 2, 5].find((step) => side / step <= MAX_AXIS_LABELS) ?? (side < 100 ? 10 : 20);
  const fontSize = FONT_PER_SQUARE * side;
  const gap = -BORDER - fontSize / 4;
  const listTicks = (count: number): number[] =>
    Array.from({ length: count }, (_, i) => i + 1).filter((tick) => tick === 1 || tick % interval === 0);
  return (
    <g class="numbers" font-size={fontSize}>
      {listTicks(maze.width).map((column) => (
        <text key={`column ${column}`} x={(column - 0.5) * SQUARE_SIZE} y={gap} text-anchor="middle">
          {column}
        </text>
      ))}
      {listTicks(maze.height).map((row) => (
        <text key={`row ${row}`} x={gap} y={(row - 0.5) * SQUARE_SIZE} dy="0.35em" text-anchor="end">
          {row}
        </text>
      ))}
    </g>
  );
}

function buildWallsPath({ width, height, squares }: Maze): string {
  let path = '';
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = x;
      while (x < width && squares[y * width + x] === WALL) x++;
      if (x > from)
        path += `M${from * SQUARE_SIZE} ${y * SQUARE_SIZE}H${x * SQUARE_SIZE}v${SQUARE_SIZE}H${from * SQUARE_SIZE}z`;
    }
  }
  return path;
}

function buildThinWallsPath({ width, thinWalls }: Maze): string {
  let path = '';
  thinWalls.forEach((sides, square) => {
    const corner = `M${((square % width) + 1) * SQUARE_SIZE} ${(Math.floor(square / width) + 1) * SQUARE_SIZE}`;
    if (sides & (1 << EAST)) path += `${corner}v${-SQUARE_SIZE}`;
    if (sides & (1 << SOUTH)) path += `${corner}h${-SQUARE_SIZE}`;
  });
  return path;
}
