import { InputError } from '../../common/input-error.js';
import type { Point } from '../../robot/draw/maze-shapes.js';
import { EAST, FLOOR, HEADINGS, type Maze, NORTH, SOUTH, WEST } from '../../robot/model/maze.js';
import type { Edge } from './edits.js';
import { getSquare, hasThinWall, isInBounds, isStart, withSquare, withStart, withThinWall } from './edits.js';
import type { Tool } from './tools.js';

/** The distance between a drag's samples, in squares, so that a fast drag leaves no gaps. */
const SAMPLE_SPACING = 0.1;
/** A drag sets only edges whose midpoint is within this distance, and not those that it crosses at a corner. */
const EDGE_RADIUS = 0.28;

/** One press and drag of a tool, in fractional squares. Its first target decides whether it adds or removes. */
export class Stroke {
  /** Why a square was skipped, if one was. */
  error: string | null = null;
  private isAdding: boolean | null = null;
  /** Whether the Start tool has stayed on the robot's square. */
  private isOnRobot: boolean;

  constructor(
    public maze: Maze,
    readonly tool: Tool,
    private lastPoint: Point,
  ) {
    this.isOnRobot = tool.paints === 'start' && isStart(maze, toSquare(lastPoint));
    this.applyTool(lastPoint, EDGE_RADIUS);
  }

  dragTo(to: Point): void {
    const { x, y } = this.lastPoint;
    const [dx, dy] = [to.x - x, to.y - y];
    const count = Math.ceil(Math.hypot(dx, dy) / SAMPLE_SPACING);
    for (let i = 1; i <= count; i++)
      this.applyTool({ x: x + (dx * i) / count, y: y + (dy * i) / count }, EDGE_RADIUS);
    this.lastPoint = to;
  }

  /** A click on the robot turns it. A thin-wall stroke with no edge within `EDGE_RADIUS` sets the nearest. */
  finish(): void {
    const { start } = this.maze;
    const heading = HEADINGS[(HEADINGS.indexOf(start.heading) + 1) % HEADINGS.length];
    if (this.isOnRobot) this.maze = { ...this.maze, start: { ...start, heading } };
    this.isOnRobot = false;
    if (this.tool.paints === 'thinWall' && this.isAdding === null) this.applyTool(this.lastPoint, Infinity);
  }

  private applyTool(point: Point, radius: number): void {
    const { maze } = this;
    const { paints } = this.tool;
    const square = toSquare(point);
    if (!isInBounds(maze, square)) return;
    try {
      if (paints === 'start') {
        this.isOnRobot &&= isStart(maze, square);
        this.maze = withStart(maze, square);
        this.error = null;
      } else if (paints === 'thinWall') {
        const { edge, distance } = findNearestEdge(point);
        if (distance > radius) return;
        this.isAdding ??= !hasThinWall(maze, edge);
        this.maze = withThinWall(maze, edge, this.isAdding);
      } else {
        const isPainted = getSquare(maze, square) === paints;
        this.isAdding ??= !isPainted || paints === FLOOR;
        if (this.isAdding || isPainted) this.maze = withSquare(maze, square, this.isAdding ? paints : FLOOR);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.error = error.message;
    }
  }
}

export function toSquare({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The nearest side of the square that contains `point`, and the distance to its midpoint. */
export function findNearestEdge(point: Point): { edge: Edge; distance: number } {
  const square = toSquare(point);
  const dx = point.x - square.x - 0.5;
  const dy = point.y - square.y - 0.5;
  const side = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? EAST : WEST) : dy > 0 ? SOUTH : NORTH;
  const [along, across] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
  return { edge: { ...square, side }, distance: Math.max(along, 0.5 - across) };
}
