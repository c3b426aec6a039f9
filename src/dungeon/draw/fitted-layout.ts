import { roundPixels } from '../../common/markup.js';
import type { Spot, Stretch } from '../model/chase.js';
import type { Layout, Point } from './layout.js';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Label extends Point {
  readonly text: string;
}

/** A position in a corridor, or the index of a junction. */
export type Position = Spot | number;

/** An interval of any length can hide a thief, so none is drawn shorter than this. */
const MIN_PIXELS = 2;
/** The approximate width of a character, as a fraction of the font size. */
const CHARACTER_WIDTH_EM = 0.58;

/** A layout fitted into a box, for image files and the page. The `arm` of a position is its corridor. */
export class FittedLayout {
  /** A corridor's width. */
  readonly strokeWidth: number;
  /** The part of the box that the corridors fill. */
  readonly bounds: Box;
  readonly labels: Label[];
  private readonly paths: Point[][];
  private readonly points: Point[];

  /** Labels stay between 0 and `width`. */
  constructor(
    private readonly layout: Layout,
    box: Box,
    { width, fontSize, maxStrokeWidth }: Record<'width' | 'fontSize' | 'maxStrokeWidth', number>,
  ) {
    const points = [...layout.paths.flat(), ...layout.junctions];
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fit = Math.min((box.right - box.left) / (right - left), (box.bottom - box.top) / (bottom - top));
    const scale = fit < Infinity ? fit : 0;
    const fitPoint = ({ x, y }: Point): Point => ({
      x: (box.left + box.right) / 2 + (x - (left + right) / 2) * scale,
      y: (box.top + box.bottom) / 2 + (y - (top + bottom) / 2) * scale,
    });
    const [first, last] = [fitPoint({ x: left, y: top }), fitPoint({ x: right, y: bottom })];
    this.bounds = { left: first.x, top: first.y, right: last.x, bottom: last.y };
    this.paths = layout.paths.map((path) => path.map(fitPoint));
    this.points = layout.junctions.map(fitPoint);
    this.strokeWidth = Math.round(maxStrokeWidth * Math.min(1, (3 / layout.paths.length) ** 0.4));

    this.labels = layout.labels.map(({ text, anchor, angle }) => {
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const { x, y } = fitPoint(anchor);
      const gap = this.strokeWidth / 2 + 8;
      const halfWidth = (text.length * CHARACTER_WIDTH_EM * fontSize) / 2;
      const centreX = x + dx * gap + Math.max(-1, Math.min(1, 2 * dx)) * halfWidth;
      const clampedX = Math.max(halfWidth, Math.min(width - halfWidth, centreX));
      // A label that does not fit at the side goes above or below.
      const offsetY = clampedX === centreX ? dy : dy < -0.1 ? -1 : 1;
      const baselineY = y + offsetY * (gap + fontSize / 2) + fontSize / 3;
      return { text, x: roundPixels(clampedX), y: roundPixels(baselineY) };
    });
  }

  /** An SVG path of every corridor and vertex, for round caps. */
  get corridorPath(): string {
    return this.formatPath(this.layout.lengths.map((to, arm) => ({ arm, from: 0, to }))) + this.junctionPath;
  }

  get junctionPath(): string {
    return formatDotPath(this.points);
  }

  /** An SVG path, for round caps, of the corridors' ends that the stretches reach. It leaves no notch there. */
  formatJointPath(stretches: readonly Stretch[]): string {
    const ends = stretches
      .flatMap(({ arm, from, to }) => [from, to].map((depth) => ({ arm, depth })))
      .filter(({ arm, depth }) => depth === 0 || depth === this.layout.lengths[arm]);
    return formatDotPath(ends.map((end) => this.toPoint(end)));
  }

  /** Merges the `positions` that are within MIN_PIXELS of each other, and counts them. */
  groupPositions(positions: readonly Position[]): (Point & { count: number })[] {
    const groups: (Point & { count: number })[] = [];
    for (const position of positions) {
      const { x, y } = typeof position === 'number' ? this.points[position] : this.toPoint(position);
      const group = groups.find((other) => Math.hypot(other.x - x, other.y - y) < MIN_PIXELS);
      if (group) group.count++;
      else groups.push({ x: roundPixels(x), y: roundPixels(y), count: 1 });
    }
    return groups;
  }

  toPoint({ arm, depth }: Spot): Point {
    const path = this.paths[arm];
    const offset = (depth / this.layout.lengths[arm]) * (path.length - 1);
    const segment = Math.min(Math.floor(offset), path.length - 2);
    const [from, to] = [path[segment], path[segment + 1]];
    return {
      x: roundPixels(from.x + (to.x - from.x) * (offset - segment)),
      y: roundPixels(from.y + (to.y - from.y) * (offset - segment)),
    };
  }

  /** An SVG path of the stretches. */
  formatPath(stretches: readonly Stretch[]): string {
    return stretches
      .map(({ arm, from, to }) => {
        const [path, length] = [this.paths[arm], this.layout.lengths[arm]];
        const segmentLength = length / (path.length - 1);
        const segmentPixels = Math.hypot(path[1].x - path[0].x, path[1].y - path[0].y);
        const minLength = (MIN_PIXELS * segmentLength) / segmentPixels;
        const start = Math.max(0, Math.min(from, to - minLength));
        const bends = path.map((_, i) => i * segmentLength).filter((depth) => start < depth && depth < to);
        const points = [start, ...bends, to].map((depth) => this.toPoint({ arm, depth }));
        return `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`;
      })
      .join('');
  }
}

function formatDotPath(points: readonly Point[]): string {
  return [...new Set(points.map(({ x, y }) => `M${roundPixels(x)} ${roundPixels(y)}h0.01`))].join('');
}
