// The changes that may be made to an author's maze.
import { InputError } from '../../common/input-error.js';
import { DX, DY, EAST, GOAL, HEADINGS, type Maze, type Mode, SOUTH, WALL } from '../../robot/model/maze.js';
import type { Square } from '../../robot/model/square-selectors.js';

/** In the order of the model's kinds of square. */
const SQUARE_KINDS = ['wall', 'floor', 'blue', 'yellow'] as const;

/** A square that becomes another kind, or with `side`, a thin wall of that square that is added or removed. */
export interface MazeChange extends Square {
  readonly side?: 'east' | 'south';
  readonly from: (typeof SQUARE_KINDS)[number] | 'open';
  readonly to: (typeof SQUARE_KINDS)[number] | 'open';
}

/**
 * @internal Every single change, in reading order. The start, the goals, the outer wall and the locked squares
 * stay, and so do the thin walls around a locked square. A maze of thin walls gains and loses only thin ones.
 */
export function listChanges(maze: Maze, locked: readonly Square[], colours: readonly Mode[]): MazeChange[] {
  const { width, height, squares, thinWalls, start } = maze;
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  for (const { x, y } of locked) {
    if (isInside(x, y) && Number.isInteger(x) && Number.isInteger(y)) continue;
    const location = `${x},${y} (row ${y + 1}, column ${x + 1})`;
    throw new InputError(`the locked square ${location} is not in the ${width}x${height} maze`);
  }
  const locks = new Set(locked.map(({ x, y }) => y * width + x));
  const isThin = thinWalls.some(Boolean);
  const isOuter = (square: number): boolean =>
    square < width || square >= (height - 1) * width || [0, width - 1].includes(square % width);
  // A start or a goal may replace part of the outer wall. A maze with floor on its border has no outer wall.
  const startSquare = start.y * width + start.x;
  const isWalled = squares.every(
    (kind, index) => kind === WALL || kind === GOAL || index === startSquare || !isOuter(index),
  );
  const isEditable = (x: number, y: number): boolean => {
    const square = y * width + x;
    const isFrame = squares[square] === WALL && (isThin || (isWalled && isOuter(square)));
    return isInside(x, y) && !locks.has(square) && !isFrame;
  };

  const kinds = [...(isThin ? [] : (['wall'] as const)), 'floor', ...colours] as const;
  const changes: MazeChange[] = [];
  for (const [square, kind] of squares.entries()) {
    const [x, y] = [square % width, Math.floor(square / width)];
    if (!isEditable(x, y)) continue;
    if (kind !== GOAL && square !== startSquare)
      for (const to of kinds)
        if (to !== SQUARE_KINDS[kind]) changes.push({ x, y, from: SQUARE_KINDS[kind], to });
    for (const heading of isThin ? [EAST, SOUTH] : []) {
      if (!isEditable(x + DX[heading], y + DY[heading])) continue;
      const [from, to] =
        thinWalls[square] & (1 << heading) ? (['wall', 'open'] as const) : (['open', 'wall'] as const);
      changes.push({ x, y, side: heading === EAST ? 'east' : 'south', from, to });
    }
  }
  return changes;
}

/** @internal */
export function isSameLocation(a: MazeChange, b: MazeChange): boolean {
  return a.x === b.x && a.y === b.y && a.side === b.side;
}

/** @internal */
export function applyChanges(maze: Maze, changes: readonly MazeChange[]): Maze {
  const [squares, thinWalls] = [maze.squares.slice(), maze.thinWalls.slice()];
  for (const { x, y, side, to } of changes) {
    const square = y * maze.width + x;
    if (side) {
      const heading = HEADINGS.indexOf(side);
      thinWalls[square] ^= 1 << heading;
      thinWalls[square + DY[heading] * maze.width + DX[heading]] ^= 1 << (heading ^ 2);
    } else if (to !== 'open') squares[square] = SQUARE_KINDS.indexOf(to);
  }
  return { ...maze, squares, thinWalls };
}
