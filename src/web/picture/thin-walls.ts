// A thin wall is a line between two squares that has much more ink than the grid's own lines.
import { EAST, SOUTH, WALL } from '../../robot/model/maze.js';
import { type Colour, computeDistance, computeLuma, computeMedian, computeQuantile } from './pixels.js';

/** Sample offsets in squares: across a line, and along its middle, away from the corners. */
const ACROSS_OFFSETS = Array.from({ length: 21 }, (_, i) => (i - 10) / 50);
const ALONG_OFFSETS = [0.3, 0.4, 0.5, 0.6, 0.7];
const NOISE_FLOOR = 20;
const MAX_GAIN = 4;
/** Ink is contrast times width. This is a black line on white that is a sixtieth of a square wide. */
const MIN_INK = 6;
/** A grid's lines can be one pixel wide here and two there, so a wall must have more than twice their ink. */
const MIN_INK_RATIO = 2.2;

interface SampledImage {
  /** The colour at a point, in squares. */
  getColour(x: number, y: number): Colour;
  readonly width: number;
  readonly squares: Uint8Array;
  /** Of each square. */
  readonly colours: readonly Colour[];
  readonly floor: Colour;
  /** Black, or white where the walls are light. */
  readonly inkColour: Colour;
}

/** Returns a maze's `thinWalls`. */
export function findThinWalls(image: SampledImage): Uint8Array {
  const { getColour, width, squares, colours, floor, inkColour } = image;
  const lines: { square: number; next: number; side: number; ink: number; gain: number }[] = [];
  squares.forEach((kind, square) => {
    const [x, y] = [square % width, Math.floor(square / width)];
    for (const side of [EAST, SOUTH]) {
      const next = square + (side === EAST ? 1 : width);
      const isInside = side === EAST ? x + 1 < width : next < squares.length;
      if (!isInside || kind === WALL || squares[next] === WALL) continue;
      const [near, far] = [colours[square], colours[next]];
      // Where two colours meet they blend, and a tile may have a rim of floor. Neither is ink.
      const getContrast = (colour: Colour): number =>
        Math.min(
          measureResidual(colour, near, far),
          measureResidual(colour, near, floor),
          measureResidual(colour, far, floor),
        );
      const sampleLine = (offset: number): Colour =>
        computeMedian(
          ALONG_OFFSETS.map((along) =>
            side === EAST ? getColour(x + 1 + offset, y + along) : getColour(x + along, y + 1 + offset),
          ),
        );
      const contrasts = ACROSS_OFFSETS.map(sampleLine)
        .map(getContrast)
        .filter((value) => value > NOISE_FLOOR);
      // A black line stands out less beside dark blue than beside white.
      const gain = Math.min(MAX_GAIN, measureResidual(inkColour, floor, floor) / getContrast(inkColour));
      const ink = (ACROSS_OFFSETS[1] - ACROSS_OFFSETS[0]) * contrasts.reduce((sum, value) => sum + value, 0);
      lines.push({ square, next, side, ink, gain });
    }
  });

  const inks = lines.map(({ ink }) => ink);
  const gridInk = computeQuantile(inks, 0.3);
  const minInk = Math.max(MIN_INK, MIN_INK_RATIO * gridInk);
  const wallInks = inks.filter((ink) => ink > minInk);
  const thinWalls = new Uint8Array(squares.length);
  // `gain` amplifies noise, so it applies only if some wall exceeds `minInk` without it.
  if (wallInks.length === 0) return thinWalls;
  const wallInk = computeQuantile(wallInks, 0.75);
  for (const { square, next, side, ink, gain } of lines) {
    if (gain * ink <= Math.max(minInk, gridInk + (wallInk - gridInk) / 4)) continue;
    thinWalls[square] |= 1 << side;
    thinWalls[next] |= 1 << (side ^ 2);
  }
  return thinWalls;
}

/** How far a colour is from every mixture of two others. Hue counts for less, since JPEG smears it. */
function measureResidual(colour: Colour, a: Colour, b: Colour): number {
  const along =
    a.reduce((sum, from, i) => sum + (colour[i] - from) * (b[i] - from), 0) / computeDistance(a, b) ** 2;
  const weight = Math.max(0, Math.min(1, along || 0));
  const mixChannel = (i: number): number => a[i] + weight * (b[i] - a[i]);
  const nearest: Colour = [mixChannel(0), mixChannel(1), mixChannel(2)];
  return Math.abs(computeLuma(colour) - computeLuma(nearest)) + computeDistance(colour, nearest) / 4;
}
