import { InputError } from '../common/input-error.js';
import { Budget } from '../search/budget.js';
import { Grid, SIDE, SIDE_BITS, TILE_BITS, TILE_CELLS } from './grid.js';
import { type AntStart, parseRule, toExactSquare, toHeadingIndex } from './start.js';
import type { SegmentRun, Vector } from './trajectory.js';

/** The cell index deltas for a step north, east, south and west: one signed byte each, highest first. */
const STRIDES = (SIDE << 24) | (1 << 16) | ((-SIDE & 0xff) << 8) | 0xff;
/** Moves between budget polls. */
const MOVES_PER_POLL = 1 << 18;

/**
 * An ant on its grid.
 *
 * @example
 * const ant = new Ant({ rule: 'RL', paint: [[3, 1]] });
 * ant.run(1000);
 * ant.grid.getColour(...ant.position);
 */
export class Ant {
  readonly grid: Grid;
  /** The turn on each colour. */
  readonly turns: Uint8Array;
  /** An index into HEADINGS. */
  heading: number;
  moveCount = 0n;
  private cell: number;
  /** For each colour, the next colour times 4, plus the turn. */
  private readonly actions: Int32Array;

  constructor(
    { rule, paint = [], heading }: AntStart = {},
    readonly budget = new Budget(),
  ) {
    this.turns = parseRule(rule);
    const colourCount = this.turns.length;
    if (colourCount === 1 && paint.length > 0)
      throw new InputError('a rule of one letter has no colour but white, so no square can be painted');
    this.actions = Int32Array.from(this.turns, (turn, colour) => (((colour + 1) % colourCount) << 2) | turn);
    this.heading = toHeadingIndex(heading);
    this.grid = new Grid(colourCount, budget);
    this.cell = this.grid.toCell(0n, 0n);
    for (const square of paint) {
      budget.tick();
      this.grid.setColour(...toExactSquare(square), 1);
    }
  }

  get position(): Vector {
    return this.grid.toSquare(this.cell);
  }

  run(count: number): void {
    for (let remaining = count; remaining > 0; remaining -= MOVES_PER_POLL) {
      const batchSize = Math.min(remaining, MOVES_PER_POLL);
      let pending = this.runOnLinkedTiles(batchSize);
      for (; pending > 0; pending = this.runOnLinkedTiles(pending - 1)) this.stepCell(this.heading);
      this.moveCount += BigInt(batchSize);
      if (batchSize === MOVES_PER_POLL) this.budget.poll();
    }
  }

  /** Undoes `turns.length` moves, and writes their turns to `turns`, the latest first. */
  rewindMoves(turns: Uint8Array): void {
    const { grid } = this;
    for (let i = 0; i < turns.length; i++) {
      this.stepCell(this.heading ^ 2);
      const colour = (grid.cells[this.cell] || grid.colourCount) - 1;
      grid.cells[this.cell] = colour;
      turns[i] = this.turns[colour];
      this.heading = (this.heading - turns[i]) & 3;
    }
    this.moveCount -= BigInt(turns.length);
  }

  /** Moves the ant to the end of a segment run that starts at its position. */
  skipRun({ trajectory, segmentCount }: SegmentRun): void {
    this.cell = this.grid.toCell(...trajectory.getSegmentStart(segmentCount));
    this.moveCount += segmentCount * trajectory.period;
  }

  /** The hot loop. It stops before a step onto a tile with no link, and returns the moves unfinished. */
  private runOnLinkedTiles(count: number): number {
    const { cells, links } = this.grid;
    const { actions } = this;
    let cell = this.cell | 0;
    let heading = this.heading | 0;
    let remaining = count | 0;
    for (; remaining > 0; remaining--) {
      const action = actions[cells[cell]];
      cells[cell] = action >> 2;
      heading = (heading + action) & 3;
      const stride = (STRIDES << (heading << 3)) >> 24;
      const next = (cell + stride) | 0;
      if (isOnSameTile(cell, next, heading)) cell = next;
      else {
        const link = links[((cell >> TILE_BITS) << 2) | heading];
        if (link === 0) break;
        cell = getEntryCell(link - 1, next, stride);
      }
    }
    this.cell = cell;
    this.heading = heading;
    return remaining;
  }

  private stepCell(heading: number): void {
    const { cell } = this;
    const stride = (STRIDES << (heading << 3)) >> 24;
    const next = cell + stride;
    this.cell = isOnSameTile(cell, next, heading)
      ? next
      : getEntryCell(this.grid.linkNeighbourTile(cell >> TILE_BITS, heading), next, stride);
  }
}

/** A step off the tile carries out of the column's bits, or out of the row's. */
function isOnSameTile(cell: number, next: number, heading: number): boolean {
  return ((cell ^ next) & (TILE_CELLS >> ((heading & 1) * SIDE_BITS))) === 0;
}

function getEntryCell(tile: number, next: number, stride: number): number {
  return (tile << TILE_BITS) | ((next - (stride << SIDE_BITS)) & (TILE_CELLS - 1));
}
