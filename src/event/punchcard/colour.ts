// Finds the holes whose colour is not the paper's. A highlighter, or a table seen through a punched hole,
// can be as bright as paper. Colours are only ever compared, so the colour of the light does not matter.

import type { HoleState } from './holes.js';
import { getDistance } from './homography.js';
import { getGapCentre, HOLES, type Point } from './layout.js';
import { computeLuma, type Photo } from './photo.js';
import type { RectifiedCard } from './rectified-card.js';
import { getMedian } from './statistics.js';

/** The maximum spread of an empty hole's channels, relative to the paper's. */
const MAX_TINT = 0.08;
/** Once one hole is coloured, so is any with this fraction of its tint: compression weakens a pale one. */
const TINT_RATIO = 1 / 3;
/** So is any hole whose log brightness is this far from the gaps', since no gap is a reference for it. */
const MAX_SHADE = 0.3;
/** How many gaps give the paper's colour. A few track the light, and many resist a broad stroke. */
const GAP_COUNTS = [9, 21];
/** A gap this far away is as dissimilar as one with e times the light. */
const DISTANCE_SCALE_MM = 500;
/** JPEG blurs colour more than brightness, so a black ring leaves its inside as little as this of the paper's colour. */
const MIN_SATURATION = 0.7;
/** A shadow may have a colour of its own. This much tint is allowed for each e-fold difference in light. */
const SHADOW_TINT = 0.3;
/** At this brightness, half of a tint is attributed to noise. */
const NOISE_BRIGHTNESS = 30;
const HOLE_RADIUS = 2;
const GAP_RADIUS = 0.8;
const SAMPLE_STEP = 0.4;

/** A small disc of the card. */
interface Patch {
  readonly centre: Point;
  readonly rgb: readonly number[];
  /** Each channel's excess over the brightness, as a share of it. Grey is all zeros. */
  readonly chroma: readonly number[];
  /** The logarithm of the brightness that bare paper would have there. */
  readonly light: number;
}

/** Which of the holes that are not marked in greyscale are coloured, and the RGB of the paper. */
export function findColouredHoles(
  photo: Photo,
  card: RectifiedCard,
  centres: readonly Point[],
  states: readonly HoleState[],
): { isColoured: boolean[]; whitePoint: readonly number[] } {
  const samplePatch = (centre: Point, radius: number): Patch => {
    const rgb = computeMeanColour(photo, card, centre, radius).map((level) => level + 1);
    const brightness = computeLuma(rgb[0], rgb[1], rgb[2]);
    const light = Math.log(card.paper[card.getPixelIndex(centre)] + 1);
    return { centre, rgb, chroma: rgb.map((level) => level / brightness - 1), light };
  };
  const gaps = HOLES.map((hole, i) => samplePatch(getGapCentre(centres[i] ?? hole), GAP_RADIUS));
  const holes = centres.map((centre, i) => {
    if (states[i] === 'marked') return { tint: 0, shade: 0 };
    const hole = samplePatch(centre, HOLE_RADIUS);
    const computeDissimilarity = (gap: Patch): number =>
      Math.abs(gap.light - hole.light) + getDistance(gap.centre, centre) / DISTANCE_SCALE_MM;
    const ranked = gaps
      .map((gap) => ({ gap, rank: computeDissimilarity(gap) }))
      .sort((a, b) => a.rank - b.rank);
    const [few, many] = GAP_COUNTS.map((count) => ranked.slice(0, count).map(({ gap }) => gap));
    const tint = Math.max(computeTint(hole, few), computeTint(hole, many));
    return { tint, shade: computeShade(hole, few) };
  });
  const peakTint = Math.max(...holes.map(({ tint }) => tint));
  const limit = Math.min(MAX_TINT, TINT_RATIO * peakTint);
  return {
    isColoured: holes.map(({ tint, shade }) => peakTint > MAX_TINT && (tint > limit || shade > MAX_SHADE)),
    whitePoint: computeMedianColour(gaps.map(({ rgb }) => rgb)),
  };
}

function computeShade(hole: Patch, gaps: readonly Patch[]): number {
  return Math.abs(hole.light - getMedian(gaps.map(({ light }) => light)));
}

function computeTint(hole: Patch, gaps: readonly Patch[]): number {
  const { rgb, chroma } = hole;
  const paper = computeMedianColour(gaps.map((gap) => gap.chroma));
  const dotWithPaper = (values: readonly number[]): number =>
    values.reduce((sum, value, channel) => sum + value * paper[channel], 0);
  const saturation = Math.min(1, Math.max(MIN_SATURATION, dotWithPaper(chroma) / dotWithPaper(paper) || 1));
  const excess = chroma.map((value, channel) => value - saturation * paper[channel]);
  const brightness = computeLuma(rgb[0], rgb[1], rgb[2]);
  const spread = Math.max(...excess) - Math.min(...excess);
  return (spread * brightness) / (brightness + NOISE_BRIGHTNESS) - SHADOW_TINT * computeShade(hole, gaps);
}

function computeMedianColour(colours: readonly (readonly number[])[]): number[] {
  return [0, 1, 2].map((channel) => getMedian(colours.map((colour) => colour[channel])));
}

function computeMeanColour(photo: Photo, card: RectifiedCard, centre: Point, radius: number): number[] {
  const { width, height, rgb } = photo;
  const sums = [0, 0, 0];
  let count = 0;
  for (let dy = SAMPLE_STEP / 2 - radius; dy < radius; dy += SAMPLE_STEP) {
    for (let dx = SAMPLE_STEP / 2 - radius; dx < radius; dx += SAMPLE_STEP) {
      if (dx * dx + dy * dy > radius * radius) continue;
      const { x, y } = card.placement.toPhoto.map({ x: centre.x + dx, y: centre.y + dy });
      const offset = 3 * (clampToPixel(y, height) * width + clampToPixel(x, width));
      for (let channel = 0; channel < 3; channel++) sums[channel] += rgb[offset + channel];
      count++;
    }
  }
  return sums.map((sum) => sum / count);
}

function clampToPixel(coordinate: number, size: number): number {
  return Math.min(Math.max(Math.floor(coordinate), 0), size - 1);
}
