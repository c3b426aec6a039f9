// Renders the ant's grid as RGB bitmaps.
import type { Budget } from '../search/budget.js';
import { Ant } from './ant.js';
import { getStepX, getStepY } from './compass.js';
import { type Grid, SIDE, SIDE_BITS } from './grid.js';
import type { Highway } from './highway.js';
import type { AntStart } from './start.js';

type Rgb = readonly [number, number, number];

export interface AntImage {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
}

/** The squares that an image shows, bounds inclusive. */
export interface Viewport {
  west: number;
  east: number;
  south: number;
  north: number;
}

interface RenderOptions {
  /** The longer side, at most, in pixels. */
  readonly size: number;
  /** Its start is marked with a ring once `moveCount` reaches its onset. */
  readonly highway?: Highway;
}

const DARK: Rgb = [28, 37, 54];
const LIGHT: Rgb = [150, 214, 200];
const WHITE: Rgb = [255, 255, 255];
const HIGHWAY_MARKER_COLOUR: Rgb = [226, 44, 44];
const ANT_MARKER_COLOUR: Rgb = [24, 110, 240];
const MARGIN = 3;
const MAX_SQUARE_PIXELS = 32;
/** Paint further out than this is drawn only if the ant visits its tile. */
const NEARBY_RADIUS = 512;
/** The minimum length of highway that an image shows by default, in squares. */
const MIN_HIGHWAY_LENGTH = 30;

/** Enough moves to show the highway at about the size of what came before it. */
export function computeDefaultMoves({ onset, period, drift, x, y }: Highway): number {
  const driftPerPeriod = Math.max(...drift.map(Math.abs));
  if (driftPerPeriod === 0) return period;
  const length = Math.max(MIN_HIGHWAY_LENGTH, Math.hypot(Number(x), Number(y)));
  return onset + period * Math.ceil(length / driftPerPeriod);
}

/** Renders the ant after each of `moveCounts`, which must be ascending, all in one viewport. */
export function* renderAntFrames(
  start: AntStart,
  moveCounts: readonly number[],
  options: RenderOptions,
  budget: Budget,
): Generator<AntImage> {
  const viewport: Viewport = { west: 0, east: 0, south: 0, north: 0 };
  const fitAllFrames = (): Ant => {
    const ant = new Ant(start, budget);
    for (const moveCount of moveCounts) {
      ant.run(moveCount - Number(ant.moveCount));
      expandViewport(viewport, ant);
    }
    return ant;
  };
  if (moveCounts.length > 1) budget.runInScope(fitAllFrames);
  const ant = moveCounts.length > 1 ? new Ant(start, budget) : fitAllFrames();
  for (const moveCount of moveCounts) {
    ant.run(moveCount - Number(ant.moveCount));
    yield drawAnt(ant, viewport, options);
  }
}

export function expandViewport(viewport: Viewport, { grid, position }: Ant): void {
  const includeSquare = (x: number, y: number): void => {
    viewport.west = Math.min(viewport.west, x - MARGIN);
    viewport.east = Math.max(viewport.east, x + MARGIN);
    viewport.south = Math.min(viewport.south, y - MARGIN);
    viewport.north = Math.max(viewport.north, y + MARGIN);
  };
  includeSquare(Number(position[0]), Number(position[1]));
  forEachPainted(grid, includeSquare, listFramedTiles(grid));
}

/** The visited tiles, and nearby tiles connected to them. An isolated distant square sets no scale. */
function listFramedTiles(grid: Grid): number[] {
  const unvisited = new Map<string, number>();
  const framed: number[] = [];
  for (const tile of listDrawnTiles(grid)) {
    if (isTileVisited(grid, tile)) framed.push(tile);
    else unvisited.set(`${grid.corners[tile]}`, tile);
  }
  for (let i = 0; i < framed.length && unvisited.size > 0; i++) {
    const [west, south] = grid.corners[framed[i]].map(Number);
    for (const x of [west - SIDE, west, west + SIDE]) {
      for (const y of [south - SIDE, south, south + SIDE]) {
        const next = unvisited.get(`${x},${y}`);
        if (next !== undefined) framed.push(next);
        unvisited.delete(`${x},${y}`);
      }
    }
  }
  return framed;
}

function listDrawnTiles(grid: Grid): number[] {
  const isNearby = (tile: number): boolean =>
    grid.corners[tile].every((coordinate) => -NEARBY_RADIUS <= coordinate && coordinate <= NEARBY_RADIUS);
  return [...grid.corners.keys()].filter((tile) => isTileVisited(grid, tile) || isNearby(tile));
}

/** The ant starts on tile 0, and links each tile that it crosses to. */
function isTileVisited({ links }: Grid, tile: number): boolean {
  return tile === 0 || links.subarray(4 * tile, 4 * tile + 4).some((link) => link !== 0);
}

type SquareVisitor = (x: number, y: number, colour: number) => void;

export function forEachPainted(grid: Grid, visit: SquareVisitor, tiles = listDrawnTiles(grid)): void {
  for (const tile of tiles) {
    grid.budget.tick();
    const [west, south] = grid.corners[tile].map(Number);
    grid.forEachPainted(tile, (offset, colour) =>
      visit(west + (offset % SIDE), south + (offset >> SIDE_BITS), colour),
    );
  }
}

/** North is up. Where squares are smaller than pixels, a pixel shows one of its painted squares. */
function drawAnt(ant: Ant, viewport: Viewport, { size, highway }: RenderOptions): AntImage {
  const [columns, rows] = [viewport.east - viewport.west + 1, viewport.north - viewport.south + 1];
  const fit = size / Math.max(columns, rows);
  const scale = fit >= 1 ? Math.min(Math.floor(fit), MAX_SQUARE_PIXELS) : fit;
  const radius = Math.max(1.6 * scale, size / 80);
  // When MARGIN scales to fewer pixels than a marker needs, a border makes up the difference.
  const border = Math.ceil(Math.max(0, 1.5 * radius - MARGIN * scale));
  const [width, height] = [columns, rows].map((squares) => Math.ceil(squares * scale) + 2 * border);
  const rgb = new Uint8Array(width * height * 3).fill(255);
  const setPixel = (column: number, row: number, [red, green, blue]: Rgb): void => {
    if (column < 0 || column >= width || row < 0 || row >= height) return;
    const offset = 3 * (row * width + column);
    rgb[offset] = red;
    rgb[offset + 1] = green;
    rgb[offset + 2] = blue;
  };
  const toPixelX = (x: number): number => Math.floor((x - viewport.west) * scale) + border;
  const toPixelY = (y: number): number => Math.floor((viewport.north - y) * scale) + border;

  const palette = createPalette(ant.grid.colourCount);
  forEachPainted(ant.grid, (x, y, colour) => {
    for (let dy = 0; dy < scale; dy++)
      for (let dx = 0; dx < scale; dx++) setPixel(toPixelX(x) + dx, toPixelY(y) + dy, palette[colour]);
  });

  /** `getColour` takes an offset east and north of the square's centre, in marker radii. */
  const drawMarker = (x: bigint, y: bigint, getColour: (east: number, north: number) => Rgb | null): void => {
    const [centreX, centreY] = [toPixelX(Number(x)) + scale / 2, toPixelY(Number(y)) + scale / 2];
    const extent = 1.5 * radius;
    for (let row = Math.floor(centreY - extent); row < centreY + extent; row++)
      for (let column = Math.floor(centreX - extent); column < centreX + extent; column++) {
        const colour = getColour((column + 0.5 - centreX) / radius, (centreY - row - 0.5) / radius);
        if (colour) setPixel(column, row, colour);
      }
  };
  if (highway?.direction && ant.moveCount >= highway.onset) drawMarker(highway.x, highway.y, shadeRing);
  const [aheadX, aheadY] = [getStepX(ant.heading), getStepY(ant.heading)];
  drawMarker(...ant.position, (east, north) =>
    shadeArrow(east * aheadX + north * aheadY, east * aheadY - north * aheadX),
  );
  return { width, height, rgb };
}

function shadeRing(east: number, north: number): Rgb | null {
  const ringDistance = Math.abs(Math.hypot(east, north) - 1.1);
  return ringDistance < 0.2 ? HIGHWAY_MARKER_COLOUR : ringDistance < 0.32 ? WHITE : null;
}

function shadeArrow(forward: number, lateral: number): Rgb | null {
  const signedDistance = Math.min(forward + 0.45, (0.75 - forward - 2 * Math.abs(lateral)) / Math.sqrt(5));
  return signedDistance > 0 ? ANT_MARKER_COLOUR : signedDistance > -0.12 ? WHITE : null;
}

/** White, then from dark to light. */
function createPalette(colourCount: number): Rgb[] {
  return Array.from({ length: colourCount }, (_, colour): Rgb => {
    const fraction = (colour - 1) / Math.max(1, colourCount - 2);
    const mixChannel = (i: number): number => Math.round(DARK[i] + fraction * (LIGHT[i] - DARK[i]));
    return colour === 0 ? WHITE : [mixChannel(0), mixChannel(1), mixChannel(2)];
  });
}
