// From markers to the cards in a photo. Every known marker is accounted for, so a card seen in part is reported.
import { findMarkers } from './find-markers.js';
import type { GreyImage } from './grey-image.js';
import { computeCentroid, getDistance, Homography } from './homography.js';
import { CARD, getCorners, getMarkers, type Layout, MARKER, type Marker, type Point } from './layout.js';
import { type Detection, getSideLength, isKnownMarker, type KnownDetection } from './markers.js';
import { getMean } from './statistics.js';

export interface Placement {
  readonly layout: Layout;
  /** From millimetres on the card to pixels of the photo. */
  readonly toPhoto: Homography;
  readonly pixelsPerMm: number;
  readonly mirrored: boolean;
  readonly markers: readonly Marker[];
}

export type CardLocation = {
  readonly detections: readonly Detection[];
  /** Roughly, in the photo. */
  readonly centre: Point;
  /** NaN where no card was found. */
  readonly pixelsPerMm: number;
} & ({ readonly placement: Placement } | { readonly problem: string });

/** Markers that may be one card's. */
interface MarkerGroup {
  readonly members: readonly KnownDetection[];
  readonly toCard: Homography;
  /** The maximum distance of a marker's corner from the group's fit, in millimetres. */
  readonly residual: number;
}

const MAX_RESIDUAL = 2.5;
/** The maximum distance of a marker from where another predicts it, as a fraction of their separation. */
const MAX_DRIFT = 0.5;
/** The markers that are tried for each corner of a card. */
const MAX_CHOICES = 3;
/** On a card, a detection smaller than this fraction of its markers is a false positive. */
const MIN_SIZE_RATIO = 0.75;

/** In reading order, and never empty: a photo with no card gives the reason. */
export function locateCards(photo: GreyImage): CardLocation[] {
  const detections = findMarkers(photo);
  const groups = groupMarkers(detections.filter(isKnownMarker));
  const isFalsePositive = (detection: Detection): boolean =>
    groups.some(
      ({ members, toCard }) =>
        members.length >= 3 &&
        isOnCard(toCard.map(computeCentroid(detection.corners))) &&
        getSideLength(detection) < MIN_SIZE_RATIO * Math.min(...members.map(getSideLength)),
    );
  const cards = groups.filter(({ members }) => !members.every(isFalsePositive)).map(locateCard);
  if (cards.length > 0) return sortByPosition(cards);

  // The cells of a printed maze can be detected as unknown markers, so those are ignored beside a card.
  const problem =
    detections.length >= 3
      ? 'no card found, only other markers: if this is a card, it may need a newer Zoe'
      : 'no card found: show the printed side, in focus, with its four corner markers';
  return [{ detections, centre: { x: 0, y: 0 }, pixelsPerMm: Number.NaN, problem }];
}

function isOnCard({ x, y }: Point): boolean {
  return x > 0 && x < CARD.width && y > 0 && y < CARD.height;
}

function getCornerPairs(members: readonly KnownDetection[]): { onCard: Point[]; inPhoto: Point[] } {
  return {
    onCard: members.flatMap(({ marker }) => getCorners(marker, MARKER.size)),
    inPhoto: members.flatMap(({ corners }) => corners),
  };
}

/** Maps a point of the card to the photo by one marker: affinely, as it is too small to show perspective. */
function projectPoint({ marker, corners: [a, b, c, d] }: KnownDetection, { x, y }: Point): Point {
  const [across, down] = [x - marker.x, y - marker.y].map((length) => length / MARKER.size - 0.5);
  const projectAxis = (k: 'x' | 'y'): number =>
    (a[k] + b[k] + c[k] + d[k]) / 4 +
    (across * (b[k] + c[k] - a[k] - d[k]) + down * (c[k] + d[k] - a[k] - b[k])) / 2;
  return { x: projectAxis('x'), y: projectAxis('y') };
}

function computeDrift(from: KnownDetection, to: KnownDetection): number {
  const expected = projectPoint(from, computeCentroid(getCorners(to.marker, MARKER.size)));
  const computeDistance = ({ corners }: Detection): number => getDistance(expected, computeCentroid(corners));
  return computeDistance(to) / computeDistance(from);
}

/** One marker's prediction is enough, since blur can rotate the other's corners a little. */
function canShareCard(a: KnownDetection, b: KnownDetection): boolean {
  return a.mirrored === b.mirrored && Math.min(computeDrift(a, b), computeDrift(b, a)) < MAX_DRIFT;
}

/** Markers that fit no flat card are a folded one only if each predicts all the others. */
function isOneCard({ members, residual }: MarkerGroup): boolean {
  if (residual <= MAX_RESIDUAL) return true;
  return members.every((a) => members.every((b) => a === b || computeDrift(a, b) < MAX_DRIFT));
}

/** Assigns each marker to one group, greedily: by descending size, then by ascending `residual`. */
function groupMarkers(detections: readonly KnownDetection[]): MarkerGroup[] {
  const candidates = detections.flatMap((first) => {
    const markers = getMarkers(first.marker.layout);
    let sets = [[first]];
    for (const marker of markers.slice(markers.indexOf(first.marker) + 1)) {
      const choices = detections
        .filter((other) => other.marker === marker && canShareCard(first, other))
        .sort((a, b) => computeDrift(first, a) - computeDrift(first, b))
        .slice(0, MAX_CHOICES);
      sets = sets.flatMap((set) => [
        set,
        ...choices.filter((a) => set.every((b) => canShareCard(a, b))).map((choice) => [...set, choice]),
      ]);
    }
    return sets.map(fitGroup).filter(isOneCard);
  });
  candidates.sort((a, b) => b.members.length - a.members.length || a.residual - b.residual);
  const assigned = new Set<Detection>();
  return candidates.filter(({ members }) => {
    if (members.some((member) => assigned.has(member))) return false;
    for (const member of members) assigned.add(member);
    return true;
  });
}

function fitGroup(members: readonly KnownDetection[]): MarkerGroup {
  const { onCard, inPhoto } = getCornerPairs(members);
  const toCard = Homography.fit(inPhoto, onCard);
  const residual = Math.max(...inPhoto.map((corner, i) => getDistance(toCard.map(corner), onCard[i])));
  return { members, toCard, residual };
}

function locateCard({ members, residual }: MarkerGroup): CardLocation {
  const [{ marker, mirrored }] = members;
  const markers = members.map((member) => member.marker);
  const pixelsPerMm = getMean(members.map(getSideLength)) / MARKER.size;
  const middle = { x: CARD.width / 2, y: CARD.height / 2 };
  const centre = computeCentroid(members.map((member) => projectPoint(member, middle)));
  const location = { detections: members, pixelsPerMm, centre };
  const rejectCard = (problem: string): CardLocation => ({ ...location, problem });
  if (members.length < 3) {
    const missing = getMarkers(marker.layout).filter((other) => !markers.includes(other));
    const corners = missing.map(({ corner }) => corner).join(' or ');
    return rejectCard(`part of the card is cut off, covered or blurred: no marker found at its ${corners}`);
  }
  if (!(residual <= MAX_RESIDUAL))
    return rejectCard('the markers do not lie as on one flat card: it is folded, or lies on another');
  const { onCard, inPhoto } = getCornerPairs(members);
  const toPhoto = Homography.fit(onCard, inPhoto);
  return { ...location, placement: { layout: marker.layout, toPhoto, pixelsPerMm, mirrored, markers } };
}

/** A row is the topmost remaining card, and those less than half a card's width below it. */
function sortByPosition(cards: readonly CardLocation[]): CardLocation[] {
  const rows: CardLocation[][] = [];
  for (const card of cards.toSorted((a, b) => a.centre.y - b.centre.y)) {
    const row = rows.at(-1);
    if (row && card.centre.y - row[0].centre.y < (row[0].pixelsPerMm * CARD.width) / 2) row.push(card);
    else rows.push([card]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.centre.x - b.centre.x));
}
