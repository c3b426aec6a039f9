// Finds corner markers at one scale. js-aruco2 traces the contours and selects the quadrilaterals, in an
// image with the shadows divided out. Bits are matched by correlation, which tolerates more blur.
import aruco from 'js-aruco2';
import vision from 'js-aruco2/src/cv.js';
import { type GreyImage, sampleBilinear } from './grey-image.js';
import { getDistance, Homography, solveLeastSquares } from './homography.js';
import { getCorners, isWhiteCell, MARKER, MARKERS, type Marker, type Point } from './layout.js';
import { closeBySquare } from './lighting.js';
import { computeCorrelation, getMean } from './statistics.js';

export interface Detection {
  /** Null for a marker that is of no known layout. */
  readonly marker: Marker | null;
  /** In the photo, in the order that they have on the card: clockwise from the marker's top left. */
  readonly corners: readonly Point[];
  readonly mirrored: boolean;
  /** The correlation with the printed pattern. */
  readonly similarity: number;
}

export type KnownDetection = Detection & { readonly marker: Marker };

export function isKnownMarker(detection: Detection): detection is KnownDetection {
  return detection.marker !== null;
}

export function getSideLength({ corners }: Detection): number {
  return getMean(corners.map((corner, i) => getDistance(corner, corners[(i + 1) % 4])));
}

const LIGHT_RADIUS = 24;
const MIN_SIDE = 9;
/** Five wrong bits of sixteen give about 0.4. */
const MIN_SIMILARITY = 0.82;
/** Keeps the noise of a nearly black table from passing for print. */
const MIN_CONTRAST = 8;
/** A bound on the work that an image of pure texture can cause. */
const MAX_CANDIDATES = 2000;

const { cells: CELLS } = MARKER;
const SQUARE = getCorners({ x: 0, y: 0 }, CELLS);
const detector = new aruco.AR.Detector();

const CELL_CENTRES: readonly Point[] = Array.from({ length: CELLS * CELLS }, (_, i) => ({
  x: (i % CELLS) + 0.5,
  y: Math.floor(i / CELLS) + 0.5,
}));
const FRAME_CELLS = CELL_CENTRES.filter(({ x, y }) => Math.min(x, y) < 1 || Math.max(x, y) > CELLS - 1);
const BIT_CELLS = CELL_CENTRES.filter((centre) => !FRAME_CELLS.includes(centre));

/** Each marker in each rotation, plain and mirrored. */
const TEMPLATES = MARKERS.flatMap((marker) =>
  [0, 1, 2, 3].flatMap((turn) =>
    [false, true].map((mirrored) => {
      const order = SQUARE.map((_, i) => (turn + (mirrored ? 4 - i : i)) % 4);
      const corners = order.map((i) => SQUARE[i]);
      const toMarker = Homography.fit(corners, SQUARE);
      const centres = BIT_CELLS.map((centre) => toMarker.map(centre));
      const whites = centres.map(({ x, y }) => Number(isWhiteCell(marker, Math.floor(x), Math.floor(y))));
      return { marker, mirrored, order, whites };
    }),
  ),
);

export class MarkerDetector {
  /** The image as if evenly lit, with paper at 255. */
  private readonly normalised: GreyImage;

  /** `scale` is the photo's pixels to one of `image`. */
  constructor(
    image: GreyImage,
    private readonly scale: number,
  ) {
    const { data } = closeBySquare(image, LIGHT_RADIUS);
    for (let i = 0; i < data.length; i++)
      data[i] = data[i] - image.data[i] < MIN_CONTRAST ? 255 : (255 * image.data[i]) / data[i];
    this.normalised = { ...image, data };
  }

  /** `threshold` is the fraction of the paper's brightness below which a pixel is ink. */
  detectMarkers(threshold: number): Detection[] {
    const { width, height, data } = this.normalised;
    const mask = new Uint8Array(data.length);
    for (let i = 0, limit = Math.round(255 * threshold); i < data.length; i++)
      mask[i] = (data[i] - limit) >>> 31;
    const scratch = new Int32Array((width + 2) * (height + 2));
    const contours = vision.CV.findContours({ width, height, data: mask }, scratch);
    const outlines = contours.filter((contour) => !contour.hole && contour.length < 2 * (width + height));
    return detector
      .clockwiseCorners(detector.findCandidates(outlines, 3 * MIN_SIDE, 0.05, MIN_SIDE))
      .slice(0, MAX_CANDIDATES)
      .map((quad) => quad.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 })))
      .flatMap((quad) => this.identifyMarker(this.fitEdges(this.fitEdges(quad))) ?? []);
  }

  /** Blur rounds a marker's corners off, so they are found again as the crossings of its four edges. */
  private fitEdges(quad: readonly Point[]): Point[] {
    const toImage = Homography.fit(SQUARE, quad);
    const edges = SQUARE.map((from, side) => {
      const to = SQUARE[(side + 1) % 4];
      const dx = (to.x - from.x) / CELLS;
      const dy = (to.y - from.y) / CELLS;
      const getEdgePoint = (along: number, outward: number): Point => ({
        x: from.x + along * dx + outward * dy,
        y: from.y + along * dy - outward * dx,
      });
      const crossings = [1, 2, 3, 4, 5].map((along) => {
        const [dark, light] = [-0.6, 0.9].map((outward) => toImage.map(getEdgePoint(along, outward)));
        return [1, along, this.locateEdge(dark, light) * 1.5 - 0.6];
      });
      const [offset, slope] = solveLeastSquares(crossings);
      return [getEdgePoint(0, offset), getEdgePoint(CELLS, offset + slope * CELLS)];
    });
    return edges.map((edge, side) => toImage.map(intersectLines(edges[(side + 3) % 4], edge)));
  }

  /** The position at which the brightness rises, from 0 at `dark` to 1 at `light`. */
  private locateEdge(dark: Point, light: Point): number {
    const steps = 10;
    let moment = 0;
    let total = 0;
    for (let i = 0, last = 255; i <= steps; i++) {
      const x = dark.x + ((light.x - dark.x) * i) / steps;
      const y = dark.y + ((light.y - dark.y) * i) / steps;
      const value = sampleBilinear(this.normalised, x, y);
      const weight = Math.max(0, value - last) ** 2;
      moment += (weight * (i - 0.5)) / steps;
      total += weight;
      last = value;
    }
    return total > 0 ? moment / total : 0.4;
  }

  private identifyMarker(quad: readonly Point[]): Detection | null {
    const toImage = Homography.fit(SQUARE, quad);
    const sampleCell = (centre: Point): number => {
      const { x, y } = toImage.map(centre);
      return sampleBilinear(this.normalised, x, y);
    };
    const bits = BIT_CELLS.map(sampleCell);
    const frame = FRAME_CELLS.map(sampleCell);
    const black = getMean(frame);
    const range = Math.max(...bits) - black;
    if (!(range > 30) || frame.filter((value) => value > black + range / 2).length > 1) return null;
    const sides = quad.map((corner, i) => getDistance(corner, quad[(i + 1) % 4]));
    if (Math.max(...sides) > 3 * Math.min(...sides)) return null;

    const corners = quad.map(({ x, y }) => ({ x: x * this.scale, y: y * this.scale }));
    const similarities = TEMPLATES.map(({ whites }) => computeCorrelation(bits, whites));
    const similarity = Math.max(...similarities);
    if (similarity >= MIN_SIMILARITY) {
      const { marker, mirrored, order } = TEMPLATES[similarities.indexOf(similarity)];
      return { marker, mirrored, similarity, corners: order.map((i) => corners[i]) };
    }
    const whites = bits.map((value) => Number(value > black + range / 2));
    // The white middle of a ring is no pattern.
    const isPattern =
      whites[5] + whites[6] + whites[9] + whites[10] < 4 && computeCorrelation(bits, whites) > 0.97;
    return isPattern ? { marker: null, mirrored: false, similarity: 0, corners } : null;
  }
}

function intersectLines([a, b]: readonly Point[], [c, d]: readonly Point[]): Point {
  const t =
    ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) /
    ((b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x));
  return { x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) };
}
