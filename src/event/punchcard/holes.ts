// Classifies each hole. Both classes need evidence: a mark is dark all over with paper around it, and an
// empty hole shows its whole ring with nothing inside. Whatever is neither is doubtful.

import { getDistance } from './homography.js';
import { PITCH, type Point } from './layout.js';
import { createHoleMeasurer, type HoleFeatures } from './measure-hole.js';
import type { RectifiedCard } from './rectified-card.js';
import { getMean, getMedian } from './statistics.js';

export type Doubt = 'faint' | 'partly marked' | 'hidden' | 'blotted' | 'coloured';
export type HoleState = 'marked' | 'empty' | Doubt;

/** No lighter mark is accepted, however uniform the card's marks are. */
const MIN_MARK_DARKNESS = 0.3;
/** The minimum darkness of a mark, relative to the darkest one. */
const MIN_MARK_RATIO = 0.66;
/** The maximum excess of an empty hole over the blank template: in the mean of its core, and at any pixel. */
const MAX_TINT = 0.095;
const MAX_SPECK = 0.19;
/** Noise widens both limits, but only up to this level, or it would hide a stroke. */
const MAX_NOISE = 0.07;
/** Rings vary a little on any card. Less than this fraction of their usual darkness indicates glare. */
const GLARE_CONTRAST = 0.85;
/** What JPEG adds beside an edge, even in a sharp photo. */
const JPEG_RINGING = 0.04;

/** Null if the empty holes are too blurred for a stroke in one to show. */
export function classifyHoles(card: RectifiedCard, centres: readonly Point[]): HoleState[] | null {
  const holes = centres.map(createHoleMeasurer(card));
  const solids = holes.filter(isSolid).map(({ inside }) => getMean(inside));
  // Pencil, or a table seen through punched holes, is lighter than print. It takes three marks to show that.
  const fullMark = solids.length >= 3 ? Math.min(1, Math.max(...solids)) : 1;
  const blank = estimateBlank(holes);
  // A card with a few doubtful holes among solid marks may simply have no empty one.
  if (!blank && holes.length - solids.length > 8) return null;
  const empties = holes.filter((hole) => blank && isEmpty(hole, blank));
  const states = holes.map((hole): HoleState => {
    if (empties.includes(hole)) return 'empty';
    const expected = fullMark * (blank ? computeLocalContrast(hole, empties, blank) : 1);
    const isMarked = isSolid(hole) && getMean(hole.inside) >= MIN_MARK_RATIO * expected;
    return isMarked ? 'marked' : classifyDoubt(hole, blank);
  });
  // The end of a blot can look like a mark.
  const occluded = holes.filter((_, i) => states[i] === 'hidden' || states[i] === 'blotted');
  const isBesideBlot = ({ centre, light }: HoleFeatures): boolean =>
    occluded.some((other) => other.light < light / 2 && getDistance(other.centre, centre) < 1.2 * PITCH.x);
  return states.map((state, i) => (state === 'marked' && isBesideBlot(holes[i]) ? 'blotted' : state));
}

/** Below 1 under glare, which affects all the nearest empty rings, unlike one faint mark. */
function computeLocalContrast(
  { centre }: HoleFeatures,
  empties: HoleFeatures[],
  blank: BlankTemplate,
): number {
  const nearest = empties
    .filter((hole) => getDistance(hole.centre, centre) < 2.1 * PITCH.x)
    .sort((a, b) => getDistance(a.centre, centre) - getDistance(b.centre, centre))
    .slice(0, 3);
  const contrast = getMean(nearest.map((hole) => getMean(computeRingRatios(hole, blank))));
  return nearest.length >= 2 && contrast < GLARE_CONTRAST ? contrast : 1;
}

function isSolid({ core, inside, surround }: HoleFeatures): boolean {
  const darkness = getMean(inside);
  return (
    darkness >= MIN_MARK_DARKNESS &&
    Math.min(...inside) >= 0.6 * darkness &&
    getMean(core) >= 0.8 * darkness &&
    Math.max(...surround) <= 0.65 * darkness
  );
}

interface BlankTemplate {
  readonly core: number[];
  readonly rim: number[];
}

/** An empty hole as this photo shows one, with its blur: the median of the cleanest rings. */
function estimateBlank(holes: readonly HoleFeatures[]): BlankTemplate | null {
  const rings = holes.filter(
    ({ core, rim }) => getMean(rim) > 0.07 && getMean(core) < Math.min(0.15, 0.7 * getMean(rim)),
  );
  if (rings.length === 0) return null;
  const tints = rings.map(({ core }) => getMean(core));
  const baseTint = tints.toSorted((a, b) => a - b)[Math.floor(rings.length / 10)];
  const cleanest = rings.filter((_, i) => tints[i] <= baseTint + MAX_TINT);
  const computeMedians = (samples: readonly HoleFeatures[], part: keyof BlankTemplate): number[] =>
    samples[0][part].map((_, i) => getMedian(samples.map((hole) => hole[part][i])));
  return { core: computeMedians(cleanest, 'core'), rim: computeMedians(rings, 'rim') };
}

/** How much of its ring a hole shows in each sector, where 1 is usual. */
function computeRingRatios({ rim }: HoleFeatures, blank: BlankTemplate): number[] {
  return rim.map((darkness, i) => darkness / Math.max(blank.rim[i], 0.04));
}

function hasVisibleRing(hole: HoleFeatures, blank: BlankTemplate): boolean {
  const ratios = computeRingRatios(hole, blank);
  // A blurred ring is lost where it runs along the edge of a shadow.
  const isWhole = hole.isPartlyShaded
    ? getMean(ratios) >= 0.4 && ratios.filter((ratio) => ratio >= 0.35).length >= 5
    : getMean(ratios) >= 0.5 && Math.min(...ratios) >= 0.25;
  return isWhole && hole.glare < 0.04 && hole.baseline < 0.2;
}

function isEmpty(hole: HoleFeatures, blank: BlankTemplate): boolean {
  // Glare that washes out a ring would wash out a mark as much.
  const contrast = Math.min(1, getMean(computeRingRatios(hole, blank)) / GLARE_CONTRAST);
  const noise = Math.min(hole.baseline + hole.quantisationNoise, MAX_NOISE);
  // A stroke beside a shadow's edge loses some of its darkness to the shadow.
  const strictness = hole.isPartlyShaded ? 0.8 : 1;
  // JPEG rings beside a sharp edge, but in so sharp a photo a stroke is far darker than that.
  const speck = hole.isPartlyShaded ? Math.max(strictness * MAX_SPECK, getMean(blank.rim) / 2) : MAX_SPECK;
  const excess = hole.core.flatMap((darkness, i) => {
    if (hole.isOnShadowEdge[i]) return [];
    // Blur carries the ring across a shadow's edge, and it weighs more on the dark side than on the light.
    const { min, max } = hole.lightRanges[i];
    return darkness / contrast + JPEG_RINGING - (blank.core[i] + JPEG_RINGING) * (min * max) ** 0.75;
  });
  return (
    hasVisibleRing(hole, blank) &&
    excess.length >= hole.core.length / 2 &&
    getMean(excess) >= -1.5 * MAX_TINT &&
    getMean(excess) <= strictness * MAX_TINT + noise / 2 &&
    Math.max(...excess) <= speck + 2 * noise &&
    hole.rim.every((darkness, i) => darkness - blank.rim[i] <= 0.3)
  );
}

function classifyDoubt(hole: HoleFeatures, blank: BlankTemplate | null): Doubt {
  const darkness = getMean(hole.inside);
  if (darkness >= MIN_MARK_DARKNESS && Math.max(...hole.surround) > 0.65 * darkness) return 'blotted';
  if (darkness < MIN_MARK_DARKNESS && !(blank && hasVisibleRing(hole, blank))) return 'hidden';
  return Math.min(...hole.core) >= 0.6 * Math.max(...hole.core) ? 'faint' : 'partly marked';
}
