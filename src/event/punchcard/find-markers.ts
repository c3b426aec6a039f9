// Every marker in a photo, whatever its size.
import { type GreyImage, halveImage } from './grey-image.js';
import { computeCentroid, getDistance } from './homography.js';
import { type Detection, getSideLength, isKnownMarker, MarkerDetector } from './markers.js';

/** The first search is of the photo halved until it has at most this many pixels. */
const MAX_COARSE_PIXELS = 1_100_000;
const MIN_PIXELS = 30_000;
/** Below this many pixels a side, a search may have missed another marker of the same size. */
const MIN_RELIABLE_SIDE = 16;
const THRESHOLDS = [0.68, 0.5, 0.82];

/** The coarse scales are cheap, and are all searched. The fine ones are for small or missing markers. */
export function findMarkers(photo: GreyImage): Detection[] {
  const coarse: MarkerDetector[] = [];
  const fine: { image: GreyImage; scale: number }[] = [];
  for (
    let image = photo, scale = 1;
    image.width > 1 && image.height > 1;
    image = halveImage(image), scale *= 2
  ) {
    if (image.data.length > MAX_COARSE_PIXELS) fine.unshift({ image, scale });
    else coarse.push(new MarkerDetector(image, scale));
    if (image.data.length < 4 * MIN_PIXELS) break;
  }

  const detections: Detection[] = [];
  const detectMarkers = (detector: MarkerDetector, threshold: number): void => {
    for (const detection of detector.detectMarkers(threshold)) {
      const centre = computeCentroid(detection.corners);
      const duplicate = detections.findIndex(
        (other) => getDistance(computeCentroid(other.corners), centre) < getSideLength(other) / 2,
      );
      if (duplicate < 0) detections.push(detection);
      // The first detection is from the finer scale, so it stays unless this one is clearly better.
      else if (detection.similarity > detections[duplicate].similarity + 0.03)
        detections[duplicate] = detection;
    }
  };
  // Whole cards do not rule out another in other light, so only the most expensive scale is skipped for them.
  for (const threshold of THRESHOLDS)
    for (const level of coarse.slice(areWholeCards(detections) ? 1 : 0)) detectMarkers(level, threshold);
  for (const { image, scale } of fine) {
    const sides = detections.filter(isKnownMarker).map(getSideLength);
    if (areWholeCards(detections) && Math.min(...sides) >= MIN_RELIABLE_SIDE * 2 * scale) break;
    detectMarkers(new MarkerDetector(image, scale), THRESHOLDS[0]);
  }
  return detections;
}

/** Whether all four corners were detected, each as often as the others. */
function areWholeCards(detections: readonly Detection[]): boolean {
  const groups = [...Map.groupBy(detections.filter(isKnownMarker), ({ marker }) => marker.corner).values()];
  return groups.length === 4 && groups.every(({ length }) => length === groups[0].length);
}
