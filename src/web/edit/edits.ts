// Immutable edits of a maze. Each result is valid as a file: it has one start, on floor, and a goal.
import { InputError } from '../../common/input-error.js';
import type { Point } from '../../robot/draw/maze-shapes.js';
import { DX, DY, FLOOR, GOAL, type Maze, NORTH, WEST } from '../../robot/model/maze.js';

/** One side of a square. */
export interface Edge extends Point {
  readonly side: number;
}

export function isInBounds({ width, height }: Maze, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function isStart({ start }: Maze, { x, y }: Point): boolean {
  return start.x === x && start.y === y;
}

export function getSquare({ squares, width }: Maze, { x, y }: Point): number {
  return squares[y * width + x];
}

export function hasThinWall({ thinWalls, width }: Maze, { x, y, side }: Edge): boolean {
  return (thinWalls[y * width + x] & (1 << side)) !== 0;
}

export function getNeighbour({ x, y, side }: Edge): Point {
  return { x: x + DX[side], y: y + DY[side] };
}

export function createEmptyMaze(side: number): Maze {
  return {
    width: side,
    height: side,
    start: { x: 0, y: side - 1, heading: 'north', mode: 'yellow' },
    comments: [],
    squares: new Uint8Array(side * side).fill(FLOOR).with(side - 1, GOAL),
    thinWalls: new Uint8Array(side * side),
  };
}

/** Throws InputError if `point` is the start or the only goal. */
export function withSquare(maze: Maze, point: Point, kind: number): Maze {
  if (getSquare(maze, point) === kind) return maze;
  if (isStart(maze, point)) throw new InputError('the start stays on floor: move it first');
  const squares = maze.squares.with(point.y * maze.width + point.x, kind);
  if (!squares.includes(GOAL)) throw new InputError('a maze needs a goal: paint another one first');
  return { ...maze, squares };
}

/** Throws InputError if `point` is not floor. */
export function withStart(maze: Maze, point: Point): Maze {
  if (isStart(maze, point)) return maze;
  if (getSquare(maze, point) !== FLOOR)
    throw new InputError('the robot starts on floor: clear the square first');
  return { ...maze, start: { ...maze.start, x: point.x, y: point.y } };
}

export function withThinWall(maze: Maze, edge: Edge, isPresent: boolean): Maze {
  if (!isInBounds(maze, getNeighbour(edge)) || hasThinWall(maze, edge) === isPresent) return maze;
  const thinWalls = maze.thinWalls.slice();
  toggleThinWall(thinWalls, maze.width, edge);
  return { ...maze, thinWalls };
}

function toggleThinWall(thinWalls: Uint8Array, width: number, edge: Edge): void {
  const neighbour = getNeighbour(edge);
  thinWalls[edge.y * width + edge.x] ^= 1 << edge.side;
  thinWalls[neighbour.y * width + neighbour.x] ^= 1 << (edge.side ^ 2);
}

/** Extends or crops the east and south sides. A start or last goal out of bounds is moved inside. */
export function resizeMaze(maze: Maze, width: number, height: number): Maze {
  const squares = new Uint8Array(width * height).fill(FLOOR);
  const thinWalls = new Uint8Array(width * height);
  for (let y = 0; y < Math.min(height, maze.height); y++) {
    for (let x = 0; x < Math.min(width, maze.width); x++) {
      squares[y * width + x] = getSquare(maze, { x, y });
      for (const side of [NORTH, WEST])
        if (hasThinWall(maze, { x, y, side })) toggleThinWall(thinWalls, width, { x, y, side });
    }
  }

  const clampIndex = (x: number, y: number): number =>
    Math.min(y, height - 1) * width + Math.min(x, width - 1);
  const startIndex = clampIndex(maze.start.x, maze.start.y);
  squares[startIndex] = FLOOR;
  if (!squares.includes(GOAL)) {
    const oldGoal = maze.squares.indexOf(GOAL);
    const goal = clampIndex(oldGoal % maze.width, Math.floor(oldGoal / maze.width));
    squares[goal === startIndex ? (goal + 1) % squares.length : goal] = GOAL;
  }
  const start = { ...maze.start, x: startIndex % width, y: Math.floor(startIndex / width) };
  return { ...maze, width, height, squares, thinWalls, start };
}
