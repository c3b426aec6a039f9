// A first draft of a maze from the colours under a grid. It is a guess, for the user to check.
import { BLUE, FLOOR, GOAL, type Maze, WALL, YELLOW } from '../../robot/model/maze.js';
import { classifyColour } from '../../robot/model/square-colours.js';
import type { Colour, Grid, Pixels } from './pixels.js';
import { computeDistance, computeLuma, computeMedian, getPixel } from './pixels.js';
import { findThinWalls } from './thin-walls.js';

/** Sample offsets within a square on each axis. They exclude its border, which has lines and thin walls. */
const SAMPLE_OFFSETS = Array.from({ length: 9 }, (_, i) => 0.22 + 0.07 * i);
/** The minimum difference in luma between wall and floor. */
const WALL_CONTRAST = 30;
/** A colour this far from the median of its kind belongs to a mark. */
const MARK_CONTRAST = 70;
const MIN_MARK_FRACTION = 0.08;

interface MazeDraft {
  readonly maze: Maze;
  /** Whether they were detected. If not, they are in corners. The robot always faces north. */
  readonly hasStart: boolean;
  readonly hasGoal: boolean;
}

/** The walls are the darker squares, or with `hasLightWalls` the lighter. */
export function draftMaze(pixels: Pixels, grid: Grid, hasLightWalls = false): MazeDraft {
  const { left, top, right, bottom, columns, rows } = grid;
  const getColour = (x: number, y: number): Colour =>
    getPixel(pixels, left + (x * (right - left)) / columns, top + (y * (bottom - top)) / rows);
  const sampleSquare = (square: number): Colour[] =>
    SAMPLE_OFFSETS.flatMap((y) =>
      SAMPLE_OFFSETS.map((x) => getColour((square % columns) + x, Math.floor(square / columns) + y)),
    );
  const indices = [...Array(columns * rows).keys()];
  const colours = indices.map((square) => computeMedian(sampleSquare(square)));

  const kinds = colours.map(([red, green, blue]) => classifyColour((red << 16) | (green << 8) | blue).kind);
  const countKind = (target: number): number => kinds.filter((kind) => kind === target).length;
  const [wallCount, floorCount] = [countKind(WALL), countKind(FLOOR)];
  // The image's own contrast separates wall from floor better than a fixed threshold.
  const squares = Uint8Array.from(kinds, (kind) => (kind === WALL ? FLOOR : kind));
  const findAll = (kind: number): number[] => indices.filter((square) => squares[square] === kind);
  const getMedian = (kind: number): Colour => computeMedian(findAll(kind).map((square) => colours[square]));
  for (const kind of [BLUE, YELLOW, GOAL]) {
    const [members, colour] = [findAll(kind), getMedian(kind)];
    // Walls may be green or navy, and a floor cream or pale blue. Then that hue is frequent, and few
    // squares are classified as wall or floor.
    const isDark = kind === GOAL || computeLuma(colour) < 100;
    const maxCount = isDark
      ? Math.max(3 * wallCount, indices.length / 4)
      : Math.max(3 * floorCount, indices.length / 8);
    if (members.length <= Math.max(2, maxCount)) continue;
    for (const square of members)
      if (computeDistance(colours[square], colour) < MARK_CONTRAST) squares[square] = FLOOR;
  }

  // Wall and floor are classified by a square's outermost samples, which a mark does not cover.
  const rimColours = indices.map((square) => computeMedian(sampleSquare(square).filter(isOutermost)));
  const getShade = (square: number): number => (hasLightWalls ? -1 : 1) * computeLuma(rimColours[square]);
  const threshold = computeOtsuThreshold(findAll(FLOOR).map(getShade));
  for (const square of findAll(FLOOR)) if (getShade(square) <= threshold) squares[square] = WALL;
  const [wall, floor] = [getMedian(WALL), getMedian(FLOOR)];
  // A lone square of a strong colour, such as red, is the start however dark it is.
  const walls = findAll(WALL);
  const outliers = walls.filter(
    (square) => walls.length === 1 || computeDistance(rimColours[square], wall) > MARK_CONTRAST,
  );
  const saturated = outliers.filter(
    (square) => Math.max(...rimColours[square]) - Math.min(...rimColours[square]) > MARK_CONTRAST,
  );
  if (saturated.length === 1) squares[saturated[0]] = FLOOR;

  // The start is the floor square with the most ink on it.
  const measureInk = (square: number): number =>
    sampleSquare(square).filter((colour) => computeDistance(colour, floor) > MARK_CONTRAST).length /
    SAMPLE_OFFSETS.length ** 2;
  const inks = indices.map((square) => (squares[square] === FLOOR ? measureInk(square) : 0));
  const marked = inks.reduce((best, ink, square) => (ink > inks[best] ? square : best), 0);
  const hasStart = inks[marked] >= MIN_MARK_FRACTION;
  const start = hasStart ? marked : (findAll(FLOOR).at(0) ?? 0);
  squares[start] = FLOOR;
  const hasGoal = squares.includes(GOAL);
  if (!hasGoal)
    squares[[...indices, ...findAll(FLOOR)].findLast((square) => square !== start) as number] = GOAL;

  const background = colours.map((colour, square) => (squares[square] === FLOOR ? floor : colour));
  const inkColour: Colour = hasLightWalls ? [255, 255, 255] : [0, 0, 0];
  const maze: Maze = {
    width: columns,
    height: rows,
    start: { x: start % columns, y: Math.floor(start / columns), heading: 'north', mode: 'yellow' },
    comments: [],
    squares,
    thinWalls: findThinWalls({ getColour, width: columns, squares, colours: background, floor, inkColour }),
  };
  return { maze, hasStart, hasGoal };
}

function isOutermost(_: Colour, sampleIndex: number): boolean {
  const side = SAMPLE_OFFSETS.length;
  return [sampleIndex % side, Math.floor(sampleIndex / side)].some((index) => index % (side - 1) === 0);
}

/** The lightest shade of wall, by Otsu's method: the split that leaves the two groups furthest apart. */
function computeOtsuThreshold(shades: number[]): number {
  const sorted = Float64Array.from(shades).sort();
  const total = sorted.reduce((sum, shade) => sum + shade, 0);
  let best = { shade: -Infinity, variance: 0 };
  for (let count = 1, sum = sorted[0]; count < sorted.length; sum += sorted[count++]) {
    const gap = (total - sum) / (sorted.length - count) - sum / count;
    const variance = count * (sorted.length - count) * gap ** 2;
    if (gap >= WALL_CONTRAST && variance > best.variance) best = { shade: sorted[count - 1], variance };
  }
  return best.shade;
}
