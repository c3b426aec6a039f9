// Reads layout 2's code. Blur merges its cells, so they are found together, by deconvolution. If they fail
// the CRC, they still give a better estimate of the blur and of the code's position for the next round.
import { BlurredGrid, SAMPLES_PER_CELL } from './blurred-grid.js';
import type { CardCode } from './code.js';
import { decodeCells } from './code-cells.js';
import { type GreyImage, sampleBilinear } from './grey-image.js';
import { solveLeastSquares } from './homography.js';
import { CODE, type Point } from './layout.js';
import { PIXELS_PER_MM, type RectifiedCard } from './rectified-card.js';

/** In cells from where the markers put the code, which is rough if a marker beside it is covered. */
const INITIAL_SHIFTS = [
  [0, 0],
  [0, 0.5],
  [0, -0.5],
  [0.5, 0],
  [-0.5, 0],
];
const MAX_ROUNDS = 4;
/** The variance of the blur, in cells squared. */
const BLUR = { min: 0.02, initial: 0.15, max: 0.5 };
const DIRECTION_COUNT = 60;

/** The samples cover the code and a cell's width of bare paper around it. */
const WIDTH = (CODE.columns + 2) * SAMPLES_PER_CELL;
const HEIGHT = (CODE.rows + 2) * SAMPLES_PER_CELL;
/** In cells from the code's top left, row by row. */
const SAMPLES: readonly Point[] = Array.from({ length: WIDTH * HEIGHT }, (_, i) => ({
  x: ((i % WIDTH) + 0.5) / SAMPLES_PER_CELL - 1,
  y: (Math.floor(i / WIDTH) + 0.5) / SAMPLES_PER_CELL - 1,
}));
/** Curl shifts each sample by a weighted sum of these. */
const WARP_BASIS = SAMPLES.map(({ x, y }) => {
  const [u, v] = [(2 * x) / CODE.columns - 1, (2 * y) / CODE.rows - 1];
  return [1, u, u * u, v];
});

/** The estimated warp and blur of the code. Each pair is x, then y. */
interface BlurModel {
  readonly shifts: readonly (readonly number[])[];
  readonly blurs: readonly number[];
}

/** Null if the CRC fails under every model. */
export function readCode(card: RectifiedCard): CardCode | null {
  const paper = { width: card.width, height: card.height, data: card.paper };
  for (const start of INITIAL_SHIFTS) {
    const model = { shifts: start.map((shift) => [shift, 0, 0, 0]), blurs: [BLUR.initial, BLUR.initial] };
    // The card's own light suits a curved shadow or a sheen better than strips do.
    const code =
      fitAndDecode(model, card, estimateLight(sampleCode(card.image, model))) ??
      fitAndDecode(model, card, sampleCode(paper, model));
    if (code) return code;
  }
  return null;
}

function fitAndDecode(initial: BlurModel, card: RectifiedCard, light: Float32Array): CardCode | null {
  for (let round = 0, model = initial; round < MAX_ROUNDS; round++) {
    const levels = sampleCode(card.image, model);
    const darkness = levels.map((level, i) => (light[i] - level) / (light[i] + 1) / card.inkContrast);
    const grid = new BlurredGrid(CODE.columns, CODE.rows, model.blurs);
    const cells = grid.deconvolve(darkness);
    const code = decodeCells(cells);
    if (code) return code;
    const sharpened = cells.map((cell) => Math.min(Math.max(2 * cell - 0.5, 0), 1));
    model = refineModel(model, grid.renderCells(sharpened), darkness);
  }
  return null;
}

function sampleCode(image: GreyImage, { shifts }: BlurModel): Float32Array {
  return Float32Array.from(SAMPLES, ({ x, y }, i) => {
    const getShift = (axis: number): number =>
      WARP_BASIS[i].reduce((sum, term, k) => sum + term * shifts[axis][k], 0);
    const toPixels = (origin: number, cells: number): number =>
      (origin + cells * CODE.cell) * PIXELS_PER_MM + 0.5;
    return sampleBilinear(image, toPixels(CODE.x, x + getShift(0)), toPixels(CODE.y, y + getShift(1)));
  });
}

/**
 * Blurred light cells are darker than paper, so the light is taken from the margin: each strip across the
 * code gets its brightest sample. Strips that follow a shadow's edge give the least light in all.
 */
function estimateLight(levels: Float32Array): Float32Array {
  let best = { total: Infinity, light: levels };
  const strips = new Int32Array(levels.length);
  for (let turn = 0; turn < DIRECTION_COUNT; turn++) {
    const [cos, sin] = [Math.cos, Math.sin].map((fn) => fn((Math.PI * turn) / DIRECTION_COUNT));
    const brightest = new Float32Array(2 * (WIDTH + HEIGHT));
    for (let i = 0; i < levels.length; i++) {
      strips[i] = WIDTH + (i % WIDTH) * cos + Math.floor(i / WIDTH) * sin;
      brightest[strips[i]] = Math.max(brightest[strips[i]], levels[i]);
    }
    let total = 0;
    for (let i = 0; i < strips.length; i++) total += brightest[strips[i]];
    if (total < best.total) best = { total, light: levels.map((_, i) => brightest[strips[i]]) };
  }
  return best.light;
}

/** One Gauss-Newton step. A shift adds the image's gradient to it, and more blur its curvature. */
function refineModel({ shifts, blurs }: BlurModel, expected: Float32Array, actual: Float32Array): BlurModel {
  const equations: number[][] = [];
  for (let y = 1; y < HEIGHT - 1; y++) {
    for (let x = 1 + (y % 2); x < WIDTH - 1; x += 2) {
      const i = y * WIDTH + x;
      const terms = [1, WIDTH].flatMap((step) => {
        const slope = ((expected[i + step] - expected[i - step]) * SAMPLES_PER_CELL) / 2;
        const curvature = (expected[i + step] - 2 * expected[i] + expected[i - step]) * SAMPLES_PER_CELL ** 2;
        return [curvature / 2, ...WARP_BASIS[i].map((term) => -slope * term)];
      });
      equations.push([...terms, 1, expected[i], actual[i]]);
    }
  }
  const fit = solveLeastSquares(equations, 0.1);
  const steps = [fit.slice(0, 5), fit.slice(5, 10)];
  return {
    shifts: shifts.map((weights, axis) => weights.map((weight, k) => weight + steps[axis][k + 1])),
    blurs: blurs.map((blur, axis) => Math.min(Math.max(blur + steps[axis][0], BLUR.min), BLUR.max)),
  };
}
