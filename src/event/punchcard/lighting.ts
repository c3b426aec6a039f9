// How bright bare paper would be at each pixel. A morphological closing fills in whatever is dark and
// narrower than its window, which is the print, and keeps the edge of a shadow as sharp as it was.
// The hot loops are small functions, which V8 optimises early: one photo leaves no time to warm up.
import { type GreyImage, sampleBilinear } from './grey-image.js';
import type { Point } from './layout.js';

/** Closing by a square: quick, and good enough to find markers, or where there is no shadow. */
export function closeBySquare({ width, height, data: from }: GreyImage, radius: number): GreyImage {
  const data = new Uint8Array(from);
  const line = new LineFilter(Math.max(width, height), radius);
  const dilateRows = (invert: number): void => {
    for (let offset = 0; offset < data.length; offset += width) {
      line.values.set(data.subarray(offset, offset + width));
      line.dilate(width, invert);
      data.set(line.values.subarray(0, width), offset);
    }
  };
  const column = Int32Array.from({ length: height }, (_, y) => y * width);
  dilateRows(0);
  for (let x = 0; x < width; x++) {
    line.applyClosing(data, x, column);
    line.store(data, x, column);
  }
  dilateRows(255);
  return { width, height, data };
}

const SLOPES = [0, 0.414, -0.414];

/**
 * The brightest of the closings by lines in eight directions. Where a shadow's edge crosses a dark hole,
 * a square takes the hole for more shadow, but the line along the edge still finds lit paper.
 */
export function closeByLines({ width, height, data: from }: GreyImage, radius: number): GreyImage {
  const data = new Uint8Array(from.length);
  const sweepLines = (along: number, across: number, step: number, sideStep: number, slope: number): void => {
    const line = new LineFilter(along, Math.round(radius / Math.hypot(1, slope)));
    const drift = Int32Array.from({ length: along }, (_, i) => Math.round(i * Math.abs(slope)));
    const side = slope < 0 ? -sideStep : sideStep;
    const origin = slope < 0 ? (across - 1) * sideStep : 0;
    const path = drift.map((deviation, i) => origin + i * step + deviation * side);
    // The path is shifted across the image, and its part from `first` to `end` lies inside.
    for (let shift = -drift[along - 1], first = along, end = along; shift < across; shift++) {
      while (first > 0 && shift + drift[first - 1] >= 0) first--;
      while (shift + drift[end - 1] >= across) end--;
      const inside = path.subarray(first, end);
      line.applyClosing(from, shift * side, inside);
      line.storeIfBrighter(data, shift * side, inside);
    }
  };
  for (const slope of [...SLOPES, 1, -1]) sweepLines(width, height, 1, width, slope);
  for (const slope of SLOPES) sweepLines(height, width, width, 1, slope);
  return { width, height, data };
}

/**
 * Eight directions miss a shadow's edge by up to 11°, and a blurred stroke beside it then passes for more
 * shadow. Where an edge crosses the circle, this brightens `paper` by a closing along it, within 1.5 `radius`.
 */
export function closeAlongEdge(image: GreyImage, paper: GreyImage, centre: Point, radius: number): void {
  const rim = Array.from({ length: 48 }, (_, i) => {
    const [x, y] = [Math.cos((i * Math.PI) / 24), Math.sin((i * Math.PI) / 24)];
    return { x, y, light: sampleBilinear(paper, centre.x + 0.5 + radius * x, centre.y + 0.5 + radius * y) };
  });
  const lights = rim.map(({ light }) => light);
  if (Math.min(...lights) > 0.85 * Math.max(...lights)) return;
  const [gradientX, gradientY] = (['x', 'y'] as const).map((axis) =>
    rim.reduce((sum, point) => sum + point[axis] * point.light, 0),
  );
  const edgeAngle = Math.atan2(gradientY, gradientX) + Math.PI / 2;
  const [dx, dy] = [Math.cos(edgeAngle), Math.sin(edgeAngle)];
  for (let y = Math.ceil(centre.y - radius); y < centre.y + radius; y++) {
    for (let x = Math.ceil(centre.x - radius); x < centre.x + radius; x++) {
      let ahead = 0;
      let behind = 0;
      for (let step = 2; step <= 1.5 * radius; step += 2) {
        ahead = Math.max(ahead, sampleBilinear(image, x + 0.5 + step * dx, y + 0.5 + step * dy));
        behind = Math.max(behind, sampleBilinear(image, x + 0.5 - step * dx, y + 0.5 - step * dy));
      }
      const offset = y * paper.width + x;
      paper.data[offset] = Math.max(paper.data[offset], Math.min(ahead, behind));
    }
  }
}

/** Without a branch, which noise would make unpredictable. */
function maxBranchless(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}

/** Filters one line of pixels at a time. A `path` lists the line's offsets from `start`. */
class LineFilter {
  readonly values: Uint8Array;
  /** `values`, with padding for the window on either side. */
  private readonly padded: Uint8Array;
  private readonly results: Uint8Array;

  constructor(
    capacity: number,
    private readonly radius: number,
  ) {
    this.padded = new Uint8Array(capacity + 4 * radius + 1);
    this.results = new Uint8Array(this.padded.length);
    this.values = this.padded.subarray(radius);
  }

  applyClosing(image: Uint8Array, start: number, path: Int32Array): void {
    const { values } = this;
    for (let i = 0; i < path.length; i++) values[i] = image[start + path[i]];
    this.dilate(path.length, 0);
    this.dilate(path.length, 255);
  }

  store(image: Uint8Array, start: number, path: Int32Array): void {
    const { values } = this;
    for (let i = 0; i < path.length; i++) image[start + path[i]] = values[i];
  }

  storeIfBrighter(image: Uint8Array, start: number, path: Int32Array): void {
    const { values } = this;
    for (let i = 0; i < path.length; i++)
      image[start + path[i]] = maxBranchless(image[start + path[i]], values[i]);
  }

  /**
   * Replaces each of the first `length` values by the maximum within `radius`, in constant time per value,
   * by van Herk's method. With `invert` at 255 it is the minimum.
   */
  dilate(length: number, invert: number): void {
    const { padded, results, radius } = this;
    const windowSize = 2 * radius + 1;
    padded.fill(invert, 0, radius).fill(invert, radius + length);
    for (let block = 0; block < length; block += windowSize) {
      for (let i = block + windowSize - 1, max = 0; i >= block; i--) {
        max = maxBranchless(max, padded[i] ^ invert);
        results[i] = max;
      }
      for (let i = block, max = 0, end = Math.min(block + windowSize, length); i < end; i++) {
        results[i] = maxBranchless(results[i], max) ^ invert;
        max = maxBranchless(max, padded[i + windowSize] ^ invert);
      }
    }
    padded.set(results.subarray(0, length), radius);
  }
}
