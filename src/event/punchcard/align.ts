// Curl and lens distortion make the markers' estimate of a hole's centre rough, so each ring is located too.
import { getDistance, solveLeastSquares } from './homography.js';
import { CARD, type Point, RING } from './layout.js';
import { PIXELS_PER_MM, type RectifiedCard } from './rectified-card.js';

/** Well under half the pitch, so that no ring can be taken for its neighbour. */
const MAX_SHIFT = 2.5;
/** The maximum distance of one ring from the surface fitted to all the rings, in millimetres. */
const MAX_RESIDUAL = 0.5;
/** A card of few slots has too few rows to fix every term of the surface. */
const DAMPING = 1e-4;

/** Returns the detected centre of each of `holes`, in millimetres. */
export function alignHoles(card: RectifiedCard, holes: readonly Point[]): Point[] {
  const createAnnulus = (radius: number): Int32Array =>
    card.createStencil((x, y) => Math.abs(Math.hypot(x, y) - radius) < 0.1);
  const ringStencil = createAnnulus(RING.radius - RING.line / 2);
  const paperStencil = createAnnulus(RING.radius + 0.8);
  const findRing = (guess: Point, radius: number, step: number): Point => {
    const start = { x: snapToPixel(guess.x), y: snapToPixel(guess.y) };
    let best = start;
    let maxScore = -Infinity;
    for (let y = start.y - radius; y <= start.y + radius; y += step) {
      for (let x = start.x - radius; x <= start.x + radius; x += step) {
        const pixel = card.getPixelIndex({ x, y });
        const score = card.getMeanDarkness(pixel, ringStencil) - card.getMeanDarkness(pixel, paperStencil);
        if (score <= maxScore) continue;
        maxScore = score;
        best = { x, y };
      }
    }
    return best;
  };
  const pixelMm = 1 / PIXELS_PER_MM;
  const detected = holes.map((hole) => findRing(findRing(hole, MAX_SHIFT, 2 * pixelMm), pixelMm, pixelMm));
  return smoothShifts(holes, detected).map((guess) => findRing(guess, MAX_RESIDUAL, pixelMm));
}

function snapToPixel(length: number): number {
  return Math.round(length * PIXELS_PER_MM) / PIXELS_PER_MM;
}

/** A cubic surface through the shifts, reweighted so that covered and badly inked holes count for little. */
function smoothShifts(holes: readonly Point[], detected: readonly Point[]): Point[] {
  const terms = holes.map((hole) => {
    const x = hole.x / CARD.width - 0.5;
    const y = hole.y / CARD.height - 0.5;
    return [1, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y];
  });
  let fitted: Point[] = [...holes];
  for (const tolerance of [2, 1, 0.5, 0.5]) {
    const weights = fitted.map((point, i) => 1 / (1 + (getDistance(point, detected[i]) / tolerance) ** 2));
    const [xs, ys] = (['x', 'y'] as const).map((axis) => {
      const equations = terms.map((row, i) => [...row, detected[i][axis] - holes[i][axis]]);
      const weighted = equations.map((equation, i) => equation.map((term) => term * weights[i]));
      const coefficients = solveLeastSquares(weighted, DAMPING);
      return terms.map((row, i) => {
        const shift = row.reduce((sum, term, k) => sum + term * coefficients[k], 0);
        return holes[i][axis] + Math.min(Math.max(shift, -MAX_SHIFT), MAX_SHIFT);
      });
    });
    fitted = xs.map((x, i) => ({ x, y: ys[i] }));
  }
  return fitted;
}
