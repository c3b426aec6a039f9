// Finds a maze's grid in an axis-aligned image. Straight edges give the pitch of the lines, and the
// connected components that are aligned with those lines give the maze's bounds.
import { MAX_PAGE_SIDE } from '../../event/site.js';
import type { Box, Colour, Grid, Pixels } from './pixels.js';
import { clamp, computeLuma, computeMedian, getPixel } from './pixels.js';

/** In pixels. */
const MIN_PITCH = 6;
/** A smaller difference of colour is taken for noise. */
const MIN_CONTRAST = 32;
/** Lines at half the true pitch score as well or better, so a score is weighted by this power of the pitch. */
const PITCH_EXPONENT = 0.3;
/** Edges on fewer lines than this may all lie on every second or third one by chance. */
const MIN_LINE_COUNT = 5;
/** The maximum distance from a line at which a box counts as aligned, in squares. */
const TOLERANCE = 0.2;
/** The number of squares a side if no grid is detected. */
const FALLBACK_SIDE = 10;

/** The lines at `offset + pitch * n`. `score` is 1 if every edge lies on one, and near 0 for random edges. */
interface Lattice {
  readonly pitch: number;
  readonly offset: number;
  readonly score: number;
  /** How many of them have an edge. */
  readonly lineCount: number;
}

export function fitGrid(pixels: Pixels): Grid {
  const { width, height } = pixels;
  const profiles = [
    computeEdgeProfile(pixels, width, height, 1, width),
    computeEdgeProfile(pixels, height, width, width, 1),
  ];
  const lattices = profiles.map((profile) => findLattice(profile, MIN_PITCH, profile.length / 2));
  const [xLines, yLines] = lattices.map((own, axis) => {
    const other = lattices[1 - axis];
    if (!other || (own && own.lineCount >= MIN_LINE_COUNT && own.score > 0.7 * other.score)) return own;
    // With too few lines or a low score, prefer a pitch near the other axis's.
    const square = findLattice(profiles[axis], 0.96 * other.pitch, 1.04 * other.pitch);
    return square && square.score > 0.7 * (own?.score ?? 0) ? square : own;
  });
  const background = computeBorderColour(pixels);
  const imageBox = { left: 0, top: 0, right: width, bottom: height };
  let box = xLines && yLines && findBounds(findComponents(pixels, background), xLines, yLines);
  if (!box || !xLines || !yLines) return { ...imageBox, columns: FALLBACK_SIDE, rows: FALLBACK_SIDE };
  // In a picture with no margin, an outer wall of whole squares has been taken for the background.
  if (computeLuma(background) < 128 && isAligned(imageBox, xLines, yLines) && box.left < 1.5 * xLines.pitch)
    box = imageBox;

  const [left, right, columns] = computeSpan(xLines, box.left, box.right, width);
  const [top, bottom, rows] = computeSpan(yLines, box.top, box.bottom, height);
  return { left, top, right, bottom, columns, rows };
}

/**
 * The weight of straight edges at each of `length` positions, ignoring short runs such as those of letters.
 * Consecutive pixels are `step` apart in `data` along the profile, and `stride` apart along an edge.
 */
function computeEdgeProfile(
  { data }: Pixels,
  length: number,
  breadth: number,
  step: number,
  stride: number,
): Float32Array {
  const minRun = Math.max(MIN_PITCH - 1, Math.min(length, breadth) / 60);
  const profile = new Float32Array(length);
  for (let index = 1; index < length - 1; index++) {
    let [total, run] = [0, 0];
    for (let along = 0; along <= breadth; along++) {
      const before = 4 * ((index - 1) * step + along * stride);
      const after = before + 8 * step;
      if (along < breadth && hasContrast(data, before, data[after], data[after + 1], data[after + 2])) run++;
      else {
        if (run >= minRun) total += run ** 2;
        run = 0;
      }
    }
    profile[index] = Math.sqrt(total);
  }
  // Many short edges weigh less than one long one, but the outer wall may not outweigh all that is inside it.
  const maxWeight = Math.max(...profile);
  return profile.map((weight) => (weight < maxWeight / 20 ? 0 : Math.min(weight, maxWeight / 2)));
}

function hasContrast(data: Pixels['data'], index: number, red: number, green: number, blue: number): boolean {
  const squaredDistance =
    (data[index] - red) ** 2 + (data[index + 1] - green) ** 2 + (data[index + 2] - blue) ** 2;
  return squaredDistance > MIN_CONTRAST ** 2;
}

/** The best peak of the Fourier transform of `profile`, with a pitch from `minPitch` to `maxPitch`. */
function findLattice(profile: Float32Array, minPitch: number, maxPitch: number): Lattice | undefined {
  const indices = [...profile.keys()].filter((i) => profile[i] > 0);
  if (indices.length === 0) return;
  const total = indices.reduce((sum, i) => sum + profile[i], 0);
  const spectrum: Omit<Lattice, 'lineCount'>[] = [];
  for (let frequency = 1 / maxPitch; frequency <= 1 / minPitch; frequency += 0.04 / profile.length) {
    let [real, imaginary] = [0, 0];
    for (const i of indices) {
      real += profile[i] * Math.cos(2 * Math.PI * frequency * (i + 0.5));
      imaginary += profile[i] * Math.sin(2 * Math.PI * frequency * (i + 0.5));
    }
    const offset = Math.atan2(imaginary, real) / (2 * Math.PI * frequency);
    spectrum.push({ pitch: 1 / frequency, offset, score: Math.hypot(real, imaginary) / total });
  }
  const peaks = spectrum.filter(
    ({ score }, i) => score >= spectrum[i - 1]?.score && score > spectrum[i + 1]?.score,
  );
  const [best] = peaks.sort(
    (a, b) => b.score * b.pitch ** PITCH_EXPONENT - a.score * a.pitch ** PITCH_EXPONENT,
  );
  if (!best) return;
  const lines = new Set(indices.map((i) => Math.round((i - best.offset) / best.pitch)));
  return { ...best, lineCount: lines.size };
}

function computeBorderColour(pixels: Pixels): Colour {
  const { width, height } = pixels;
  const border: Colour[] = [];
  for (let x = 0; x < width; x++) border.push(getPixel(pixels, x, 0), getPixel(pixels, x, height));
  for (let y = 0; y < height; y++) border.push(getPixel(pixels, 0, y), getPixel(pixels, width, y));
  return computeMedian(border);
}

/** The bounding box of each connected component that contrasts with the background. */
function findComponents({ width, height, data }: Pixels, [red, green, blue]: Colour): Box[] {
  const visited = new Uint8Array(width * height);
  const stack = new Int32Array(width * height);
  let size = 0;
  const visitPixel = (index: number): void => {
    if (!visited[index] && hasContrast(data, 4 * index, red, green, blue)) stack[size++] = index;
    visited[index] = 1;
  };
  const boxes: Box[] = [];
  for (let first = 0; first < visited.length; first++) {
    visitPixel(first);
    if (size === 0) continue;
    const box = { left: width, top: height, right: 0, bottom: 0 };
    while (size > 0) {
      const index = stack[--size];
      const x = index % width;
      const y = (index - x) / width;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = Math.max(box.bottom, y + 1);
      if (x > 0) visitPixel(index - 1);
      if (x < width - 1) visitPixel(index + 1);
      if (y > 0) visitPixel(index - width);
      if (y < height - 1) visitPixel(index + width);
    }
    boxes.push(box);
  }
  return boxes;
}

function snapToLine(position: number, { pitch, offset }: Lattice): number {
  return offset + pitch * Math.round((position - offset) / pitch);
}

function isAligned({ left, top, right, bottom }: Box, xLines: Lattice, yLines: Lattice): boolean {
  const isOnLine = (position: number, lines: Lattice): boolean =>
    Math.abs(position - snapToLine(position, lines)) <= TOLERANCE * lines.pitch;
  return [left, right].every((x) => isOnLine(x, xLines)) && [top, bottom].every((y) => isOnLine(y, yLines));
}

/** The union of the largest box and nearby aligned boxes. A title or a legend is seldom aligned. */
function findBounds(boxes: Box[], xLines: Lattice, yLines: Lattice): Box | undefined {
  const getSize = ({ left, top, right, bottom }: Box): number =>
    Math.max((right - left) / xLines.pitch, (bottom - top) / yLines.pitch);
  const large = boxes.filter((box) => getSize(box) > 1 - TOLERANCE).sort((a, b) => getSize(b) - getSize(a));
  const pending = large.filter((box) => isAligned(box, xLines, yLines));
  let bounds = pending[0] ?? large.at(0);
  const isNear = ({ left, top, right, bottom }: Box): boolean =>
    Math.max(left - bounds.right, bounds.left - right) < (1 + 2 * TOLERANCE) * xLines.pitch &&
    Math.max(top - bounds.bottom, bounds.top - bottom) < (1 + 2 * TOLERANCE) * yLines.pitch;
  for (let next = pending.findIndex(isNear); next >= 0; next = pending.findIndex(isNear)) {
    const [{ left, top, right, bottom }] = pending.splice(next, 1);
    bounds = {
      left: Math.min(bounds.left, left),
      top: Math.min(bounds.top, top),
      right: Math.max(bounds.right, right),
      bottom: Math.max(bounds.bottom, bottom),
    };
  }
  return bounds;
}

/** The lines nearest to `from` and `to`, and the number of squares between them. */
function computeSpan(lines: Lattice, from: number, to: number, size: number): [number, number, number] {
  const [first, last] = [snapToLine(from, lines), snapToLine(to, lines)];
  const count = clamp(Math.round((last - first) / lines.pitch), 2, MAX_PAGE_SIDE);
  return [Math.max(0, Math.round(first)), Math.min(size, Math.round(last)), count];
}
