// The robot's rules. Every table and every search is derived from `Rules.applyOp`.
import { BLUE, DX, DY, GOAL, HEADINGS, isBlocked, type Maze, type Pose, YELLOW } from './maze.js';
import { getReading, type Reading } from './reading.js';

/** The result of `applyOp` for a step into a wall. */
export const CRASHED = -1;

/** Receives each square that the robot enters, and any crash. */
interface MoveObserver {
  onEnter(x: number, y: number, heading: number): void;
  onCrash(x: number, y: number, heading: number): void;
}

/** Applies plain instructions to poses packed as `square * 8 + heading * 2 + blue`. */
export class Rules {
  readonly start: number;
  private readonly reading: Reading;
  /** For each square and heading, the slide length plus 1, or 0 if not yet computed. */
  private readonly slideCache: Uint16Array;

  constructor(readonly maze: Maze) {
    this.reading = getReading(maze);
    this.slideCache = new Uint16Array(maze.squares.length * 4);
    this.start = this.packPose(maze.start);
  }

  packPose({ x, y, heading, mode }: Pose): number {
    return (y * this.maze.width + x) * 8 + HEADINGS.indexOf(heading) * 2 + (mode === 'blue' ? 1 : 0);
  }

  unpackPose(pose: number): Pose {
    const { width } = this.maze;
    const square = pose >> 3;
    const heading = HEADINGS[(pose >> 1) & 3];
    return { x: square % width, y: Math.floor(square / width), heading, mode: pose & 1 ? 'blue' : 'yellow' };
  }

  /** Whether the pose is on green, so that a card which ends here has won. */
  isGoal(pose: number): boolean {
    return this.maze.squares[pose >> 3] === GOAL;
  }

  /** Whether an instruction that ends on `pose` wins immediately, regardless of later slots. */
  isTerminal(pose: number): boolean {
    return this.reading !== 'finish' && this.isGoal(pose);
  }

  /** The pose after the plain `op` (0 to 5: M1 M2 M3 R1 R2 R3), or CRASHED. Under `touch` a goal ends the move. */
  applyOp(pose: number, op: number, observer?: MoveObserver): number {
    const { maze } = this;
    let x = (pose >> 3) % maze.width;
    let y = ((pose >> 3) - x) / maze.width;
    let heading = (pose >> 1) & 3;
    let blue = pose & 1;

    if (op >= 3) heading = (heading + op - 2) & 3;
    else if (blue) {
      for (let step = 0; step < 3 * (op + 1) && !this.isTouchWin(x, y); step++) {
        if (step % 3 === 2) heading = (heading + 1) & 3;
        if (isBlocked(maze, x, y, heading)) {
          observer?.onCrash(x, y, heading);
          return CRASHED;
        }
        x += DX[heading];
        y += DY[heading];
        observer?.onEnter(x, y, heading);
      }
    } else {
      for (let move = 0; move <= op; move++) {
        const length = this.measureSlide(x, y, heading);
        for (let i = 1; observer && i <= length; i++)
          observer.onEnter(x + i * DX[heading], y + i * DY[heading], heading);
        x += length * DX[heading];
        y += length * DY[heading];
        if (this.isTouchWin(x, y)) break;
        heading = (heading + 1) & 3;
      }
    }

    const square = y * maze.width + x;
    if (maze.squares[square] === BLUE) blue = 1;
    else if (maze.squares[square] === YELLOW) blue = 0;
    return square * 8 + heading * 2 + blue;
  }

  private isTouchWin(x: number, y: number): boolean {
    return this.reading === 'touch' && this.maze.squares[y * this.maze.width + x] === GOAL;
  }

  /** The slide length from (x, y) along `heading`. It is cached per square, so it takes amortized constant time. */
  private measureSlide(x: number, y: number, heading: number): number {
    const { maze, slideCache } = this;
    const index = (y * maze.width + x) * 4 + heading;
    const stride = (DY[heading] * maze.width + DX[heading]) * 4;
    let distance = 0;
    while (slideCache[index + distance * stride] === 0) {
      const scanX = x + distance * DX[heading];
      const scanY = y + distance * DY[heading];
      if (isBlocked(maze, scanX, scanY, heading) || this.isTouchWin(scanX, scanY))
        slideCache[index + distance * stride] = 1;
      else distance++;
    }
    for (; distance > 0; distance--)
      slideCache[index + (distance - 1) * stride] = slideCache[index + distance * stride] + 1;
    return slideCache[index] - 1;
  }
}

const rulesCache = new WeakMap<Maze, Rules>();

/** Returns the cached Rules of `maze`, so that all cards share its slide cache. `maze` must not be mutated after. */
export function getRules(maze: Maze): Rules {
  const rules = rulesCache.get(maze) ?? new Rules(maze);
  rulesCache.set(maze, rules);
  return rules;
}
