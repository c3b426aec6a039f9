import { OPS } from '../../robot/model/card.js';
import { BLUE, DX, DY, FLOOR, GOAL, HEADINGS, type Maze, WALL, YELLOW } from '../../robot/model/maze.js';
import { countAllowedOps, toRepeatOp } from '../../robot/model/repeats.js';
import { type CandidateMaze, createCandidate, findGoalSquares } from './candidate.js';
import { type DesignConstraints, getMinPlainLength, getReadings, isAllowed } from './constraints.js';
import { findVisitedSquares, replaceSquare } from './maze-metrics.js';

/** A random square is one of these. */
const SQUARE_KINDS = [...Array(11).fill(FLOOR), ...Array(10).fill(WALL), BLUE, BLUE, YELLOW];
const STOP_KINDS = [FLOOR, FLOOR, BLUE, BLUE, YELLOW];
/** The turn before each step of a carved passage: a blue move, or a slide of one to three squares. */
// biome-ignore format: one list
const CARVE_TURNS = [[0, 0, 1], [0, 0, 1], [0, 0, 1], [0], [0, 0], [0, 0, 0]];
/** A longer guide would expand to thousands of steps. */
const MAX_GUIDE_LENGTH = 14;
const REPEAT_PROBABILITY = 0.7;
const MUTATIONS = ['carve', 'carve', 'carve', 'carve', 'goal', 'start', ...Array(8).fill('square')] as const;

/** Generates and mutates random mazes. Each method returns null if its result is no valid candidate. */
export class CandidateGenerator {
  private visitedCache: { candidate: CandidateMaze; squares: number[] } | null = null;
  private readonly kinds: number[];
  private readonly stopKinds: number[];

  constructor(
    private readonly constraints: DesignConstraints,
    private readonly random: () => number,
  ) {
    const isAllowedKind = (kind: number): boolean =>
      kind === FLOOR || kind === WALL || constraints.colours.includes(kind === BLUE ? 'blue' : 'yellow');
    this.kinds = SQUARE_KINDS.filter(isAllowedKind);
    this.stopKinds = STOP_KINDS.filter(isAllowedKind);
  }

  generateCandidate(isGuided: boolean): CandidateMaze | null {
    const { width, height, length } = this.constraints;
    const squares = new Uint8Array(width * height);
    const interior = [...squares.keys()].filter((square) => this.isInside(square));
    for (const square of interior) squares[square] = this.pickRandom(this.kinds);
    const startSquare = this.pickRandom(interior);
    squares[startSquare] = FLOOR;
    const thinWalls = new Uint8Array(squares.length);
    const goal = getReadings(this.constraints).easiest;
    const start = this.pickStartPose(startSquare);
    const maze = { width, height, start, goal, comments: [], squares, thinWalls };
    const guide = isGuided
      ? Array.from({ length: Math.min(length, MAX_GUIDE_LENGTH) }, (_, slot) => this.pickOp(slot))
      : undefined;
    return this.placeGoal(maze, length, guide);
  }

  mutateCandidate(candidate: CandidateMaze): CandidateMaze | null {
    const { maze, plainLength, guide } = candidate;
    const goal = maze.squares.indexOf(GOAL);
    const mutation = this.pickRandom(MUTATIONS);
    if (mutation === 'carve') return this.placeGoal(this.carvePassage(maze, goal), plainLength + 2, guide);
    if (mutation === 'goal') {
      const slot = guide ? this.pickRandom([...guide.keys()]) : 0;
      const target = plainLength + this.pickRandom([-2, -1, 0, 1, 2]);
      return this.placeGoal(replaceSquare(maze, goal, FLOOR), target, guide?.with(slot, this.pickOp(slot)));
    }

    // Squares far from where the robot drives cannot matter.
    if (this.visitedCache?.candidate !== candidate)
      this.visitedCache = { candidate, squares: [...findVisitedSquares(candidate.poses)] };
    const square =
      this.pickRandom(this.visitedCache.squares) + this.pickRandom([0, 0, -1, 1, -maze.width, maze.width]);
    if (square === goal || !this.isEditable(maze, square)) return null;
    const otherKinds = this.kinds.filter((kind) => kind !== maze.squares[square]);
    const next =
      mutation === 'start'
        ? { ...replaceSquare(maze, square, FLOOR), start: this.pickStartPose(square) }
        : replaceSquare(maze, square, this.pickRandom(otherKinds));
    return guide
      ? this.placeGoal(replaceSquare(next, goal, FLOOR), plainLength, guide)
      : createCandidate(next, this.constraints);
  }

  /** Carves a passage from the square `goal`. The result has no goal. */
  private carvePassage(maze: Maze, goal: number): Maze {
    const squares = maze.squares.with(goal, this.pickRandom(this.stopKinds));
    let square = goal;
    let heading = this.pickRandom([0, 1, 2, 3]);
    for (const turn of this.pickRandom(CARVE_TURNS)) {
      heading = (heading + turn) & 3;
      square += DY[heading] * maze.width + DX[heading];
      if (!this.isEditable(maze, square)) break;
      if (squares[square] === WALL) squares[square] = FLOOR;
    }
    return { ...maze, squares };
  }

  /** Puts the goal nearest to `requested` plain instructions from the start, or with `guide`, to the minimum. */
  private placeGoal(maze: Maze, requested: number, guide?: readonly number[]): CandidateMaze | null {
    const target = guide ? getMinPlainLength(this.constraints) : requested;
    const squares = findGoalSquares(maze, this.constraints, guide);
    const minError = Math.min(...squares.map(([, distance]) => Math.abs(distance - target)));
    const best = squares.filter(([, distance]) => Math.abs(distance - target) === minError);
    if (best.length === 0) return null;
    const candidate = createCandidate(replaceSquare(maze, this.pickRandom(best)[0], GOAL), this.constraints);
    return candidate && { ...candidate, guide };
  }

  /** Mostly repeats, once there is something to repeat. */
  private pickOp(slot: number): number {
    const isRepeat = slot > 2 && this.random() < REPEAT_PROBABILITY;
    if (isRepeat) return toRepeatOp(this.pickRandom([1, 2, 3, 3]));
    const ops = [...OPS.keys()].slice(0, countAllowedOps(slot));
    return this.pickRandom(ops.filter((op) => isAllowed(this.constraints, OPS[op])));
  }

  private pickStartPose(square: number): Maze['start'] {
    const { width } = this.constraints;
    const heading = this.pickRandom(HEADINGS);
    return { x: square % width, y: Math.floor(square / width), heading, mode: 'yellow' };
  }

  private isEditable({ start, width }: Maze, square: number): boolean {
    return this.isInside(square) && square !== start.y * width + start.x;
  }

  private isInside(square: number): boolean {
    const { width, height } = this.constraints;
    const x = square % width;
    return square > width && square < width * (height - 1) && x > 0 && x < width - 1;
  }

  private pickRandom<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }
}
