import { maxBigInt, minBigInt } from '../common/fraction.js';
import type { Budget } from '../search/budget.js';
import { getStepX, getStepY } from './compass.js';
import { type Box, createSquareBox, type SegmentRun, type Vector } from './trajectory.js';

export const SIDE_BITS = 5;
export const SIDE = 1 << SIDE_BITS;
export const TILE_BITS = 2 * SIDE_BITS;
export const TILE_CELLS = 1 << TILE_BITS;
const SIDE_MASK = BigInt(SIDE - 1);
/** The bytes of a tile's entries in `corners` and `tileIds`, apart from their digits. */
const TILE_OVERHEAD_BYTES = 200;

const getTileKey = (x: bigint, y: bigint): string => `${x.toString(32)},${y.toString(32)}`;
const getCellOffset = (x: bigint, y: bigint): number =>
  (Number(y & SIDE_MASK) << SIDE_BITS) | Number(x & SIDE_MASK);

/**
 * The infinite grid, as tiles of 32 by 32 squares that are allocated on demand. A square's cell index packs
 * its tile's id, row and column. Outside the tiles the colours follow from `skippedRuns`.
 */
export class Grid {
  /** Both arrays are replaced as the grid grows. */
  cells: Uint8Array | Uint16Array;
  /** For each tile and heading, the next tile's id plus 1, or 0 if the ant has yet to cross there. */
  links: Int32Array;
  /** Each tile's southwest square. */
  readonly corners: Vector[] = [];
  readonly skippedRuns: SegmentRun[] = [];
  private readonly tileIds = new Map<string, number>();
  private paintedOutsideTiles = 0n;

  constructor(
    readonly colourCount: number,
    readonly budget: Budget,
  ) {
    const { allocator } = budget;
    const length = 16 * TILE_CELLS;
    this.cells =
      colourCount <= 256 ? allocator.allocate(Uint8Array, length) : allocator.allocate(Uint16Array, length);
    this.links = allocator.allocate(Int32Array, 16 * 4);
  }

  /** How many squares are not white. */
  get paintedCount(): bigint {
    let count = 0;
    for (let tile = 0; tile < this.corners.length; tile++) count += this.countPainted(tile);
    return this.paintedOutsideTiles + BigInt(count);
  }

  /** Visits the squares of a tile that are not white, by their offset in it. */
  forEachPainted(tile: number, visit: (offset: number, colour: number) => void): void {
    const cells = this.cells.subarray(tile * TILE_CELLS, (tile + 1) * TILE_CELLS);
    // Most of a tile is usually white, so white cells are skipped a word at a time.
    const words = new Int32Array(cells.buffer, cells.byteOffset, cells.byteLength / 4);
    const cellsPerWord = TILE_CELLS / words.length;
    for (let word = 0; word < words.length; word++)
      if (words[word] !== 0)
        for (let offset = word * cellsPerWord; offset < (word + 1) * cellsPerWord; offset++)
          if (cells[offset] !== 0) visit(offset, cells[offset]);
  }

  getColour(x: bigint, y: bigint): number {
    if (this.skippedRuns.length === 0 && !this.tileIds.has(getTileKey(x & ~SIDE_MASK, y & ~SIDE_MASK)))
      return 0;
    const cell = this.toCell(x, y);
    return this.cells[cell];
  }

  setColour(x: bigint, y: bigint, colour: number): void {
    const cell = this.toCell(x, y);
    this.cells[cell] = colour;
  }

  toCell(x: bigint, y: bigint): number {
    return (this.getOrCreateTile(x & ~SIDE_MASK, y & ~SIDE_MASK) << TILE_BITS) | getCellOffset(x, y);
  }

  toSquare(cell: number): Vector {
    const [x, y] = this.corners[cell >> TILE_BITS];
    return [x + BigInt(cell & (SIDE - 1)), y + BigInt((cell >> SIDE_BITS) & (SIDE - 1))];
  }

  getTileBox(tile: number): Box {
    return createSquareBox(this.corners[tile], SIDE_MASK);
  }

  /** The id of the tile next to `tile` at `heading`, which is created and linked if necessary. */
  linkNeighbourTile(tile: number, heading: number): number {
    const link = this.links[4 * tile + heading];
    if (link !== 0) return link - 1;
    const [x, y] = this.corners[tile];
    const [dx, dy] = [SIDE * getStepX(heading), SIDE * getStepY(heading)];
    const next = this.getOrCreateTile(x + BigInt(dx), y + BigInt(dy));
    this.links[4 * tile + heading] = next + 1;
    this.links[4 * next + (heading ^ 2)] = tile + 1;
    return next;
  }

  /** Applies the segments of `run`, which together change `paintedCount` by `paintedDelta`. */
  applyRun(run: SegmentRun, paintedDelta: bigint): void {
    this.paintedOutsideTiles += paintedDelta;
    for (let tile = 0; tile < this.corners.length; tile++) this.applyRunToTile(run, tile);
    this.skippedRuns.push(run);
  }

  private getOrCreateTile(x: bigint, y: bigint): number {
    const key = getTileKey(x, y);
    const existing = this.tileIds.get(key);
    if (existing !== undefined) return existing;
    const { allocator } = this.budget;
    const tile = this.corners.length;
    const [cellCount, linkCount] = [(tile + 1) * TILE_CELLS, (tile + 1) * 4];
    allocator.charge(TILE_OVERHEAD_BYTES + 2 * key.length);
    if (cellCount > this.cells.length) this.cells = allocator.grow(this.cells, cellCount);
    if (linkCount > this.links.length) this.links = allocator.grow(this.links, linkCount);
    this.tileIds.set(key, tile);
    this.corners.push([x, y]);
    for (const run of this.skippedRuns) this.applyRunToTile(run, tile);
    return tile;
  }

  /** Writes the part of a run that lies on `tile` into that tile's cells. */
  private applyRunToTile({ trajectory, segmentCount }: SegmentRun, tile: number): void {
    this.budget.tick();
    const span = trajectory.intersectBox(this.getTileBox(tile));
    if (!span || span[1] < 0n || span[0] >= segmentCount) return;
    const { cells, colourCount } = this;
    const { xs, ys } = trajectory.segment;
    const [west, south] = this.corners[tile];
    const before = this.countPainted(tile);
    for (let index = maxBigInt(span[0], 0n); index <= minBigInt(span[1], segmentCount - 1n); index++) {
      const [x, y] = trajectory.getSegmentStart(index);
      const [left, bottom] = [Number(x - west), Number(y - south)];
      for (let move = 0; move < xs.length; move++) {
        const column = left + xs[move];
        const row = bottom + ys[move];
        if ((column | row) >>> SIDE_BITS !== 0) continue;
        const cell = (tile << TILE_BITS) | (row << SIDE_BITS) | column;
        cells[cell] = (cells[cell] + 1) % colourCount;
      }
    }
    this.paintedOutsideTiles -= BigInt(this.countPainted(tile) - before);
  }

  private countPainted(tile: number): number {
    let count = 0;
    this.forEachPainted(tile, () => count++);
    return count;
  }
}
