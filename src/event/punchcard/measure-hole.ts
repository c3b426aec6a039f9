// Measures the features of one hole.
import { PITCH, type Point } from './layout.js';
import type { RectifiedCard } from './rectified-card.js';
import { getMean, getMedian } from './statistics.js';

/** Darkness in the parts of one hole. Each list goes around it in sectors. */
export interface HoleFeatures {
  readonly centre: Point;
  /** The pixels well inside the ring, where even a blurred ring leaves little. */
  readonly core: number[];
  /** Which of them lie on the sharp edge of a shadow, where the paper's own brightness is uncertain. */
  readonly isOnShadowEdge: boolean[];
  /** The light near each of them. */
  readonly lightRanges: { min: number; max: number }[];
  readonly isPartlyShaded: boolean;
  readonly inside: number[];
  readonly rim: number[];
  /** Halfway to the neighbours. */
  readonly surround: number[];
  /** The paper between four holes. Noise lifts it above 0. */
  readonly baseline: number;
  /** What the loss of a level or two to compression amounts to. It matters only in deep shadow. */
  readonly quantisationNoise: number;
  /** The brightness of the paper there. Under a blot that is too wide to be a mark, it is the blot's own. */
  readonly light: number;
  /** How much brighter the hole is than any paper around it. */
  readonly glare: number;
}

const SECTOR_COUNT = 8;

export function createHoleMeasurer(card: RectifiedCard): (centre: Point) => HoleFeatures {
  const getSector = (x: number, y: number): number =>
    (Math.round((Math.atan2(y, x) * SECTOR_COUNT) / (2 * Math.PI)) + SECTOR_COUNT) % SECTOR_COUNT;
  const createSectors = (from: number, to: number, stretch = 1): Int32Array[] =>
    Array.from({ length: SECTOR_COUNT }, (_, sector) =>
      card.createStencil((x, y) => {
        const radius = Math.sqrt((x / stretch) ** 2 + y * y);
        return radius > from && radius <= to && getSector(x, y) === sector;
      }),
    );
  const core = [...card.createStencil((x, y) => Math.hypot(x, y) <= 1.2)];
  const inside = createSectors(0, 1.8);
  const rim = createSectors(1.7, 2.9);
  const surround = createSectors(3.65, 4, PITCH.x / PITCH.y);
  const corners = [-1, 1].flatMap((dx) =>
    [-1, 1].map((dy) =>
      card.createStencil((x, y) => Math.hypot(x - (dx * PITCH.x) / 2, y - (dy * PITCH.y) / 2) < 0.8),
    ),
  );
  const surroundOffsets = surround.flatMap((stencil) => [...stencil]);
  return (centre) => {
    const pixel = card.getPixelIndex(centre);
    const getMeans = (stencils: Int32Array[]): number[] =>
      stencils.map((stencil) => card.getMeanDarkness(pixel, stencil));
    const getLight = (offsets: number[]): number[] => offsets.map((offset) => card.paper[pixel + offset] + 1);
    const baseline = getMedian(getMeans(corners));
    const subtractBaseline = (values: number[]): number[] => values.map((value) => value - baseline);
    return {
      centre,
      core: subtractBaseline(core.map((offset) => card.darkness[pixel + offset])),
      isOnShadowEdge: core.map((offset) => card.getLightRange(pixel + offset, 0.5).min < 2 / 3),
      lightRanges: core.map((offset) => card.getLightRange(pixel + offset, 1.5)),
      isPartlyShaded: Math.min(...getLight(surroundOffsets)) < 0.7 * Math.max(...getLight(surroundOffsets)),
      inside: subtractBaseline(getMeans(inside)),
      rim: subtractBaseline(getMeans(rim)),
      surround: subtractBaseline(getMeans(surround)),
      baseline,
      quantisationNoise: 1.5 / getMean(getLight(core)),
      light: getMean(getLight(core)),
      glare: getMean(getLight(core)) / Math.max(...getLight(surroundOffsets)) - 1,
    };
  };
}
