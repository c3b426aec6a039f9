// The card as if scanned: square on, evenly lit, and measured in millimetres.
import { blurImage, type GreyImage, halveImage, sampleBilinear } from './grey-image.js';
import { CARD, getGapCentre, HOLES, listBlackCells, type Point } from './layout.js';
import { closeAlongEdge, closeByLines, closeBySquare } from './lighting.js';
import type { Placement } from './locate.js';
import { getMedian } from './statistics.js';

export const PIXELS_PER_MM = 4;
/** Half the width of the widest dark region that is a mark and not a shadow. */
const LIGHT_RADIUS_MM = 4.25;
/** The ratio of the dimmest paper to the brightest, on a card with no shadow. */
const EVEN_LIGHT_RATIO = 0.93;

export class RectifiedCard {
  readonly width = CARD.width * PIXELS_PER_MM;
  readonly height = CARD.height * PIXELS_PER_MM;
  readonly image: GreyImage;
  /** The brightness of bare paper at each pixel, in the photo's own levels. */
  readonly paper: Uint8Array;
  /** 0 for bare paper, and 1 for the black of the markers. */
  readonly darkness: Float32Array;
  /** The fraction of the paper's light that the black of the markers absorbs. */
  readonly inkContrast: number;
  readonly placement: Placement;

  constructor(photo: GreyImage, placement: Placement) {
    this.placement = placement;
    const image = blurImage(this.rectifyPhoto(photo, placement));
    const radius = LIGHT_RADIUS_MM * PIXELS_PER_MM;
    const light = this.isEvenlyLit(image) ? closeBySquare(image, radius) : closeByLines(image, radius);
    for (const { x, y } of HOLES)
      closeAlongEdge(image, light, { x: x * PIXELS_PER_MM, y: y * PIXELS_PER_MM }, radius);
    const paper = light.data;
    const darkness = new Float32Array(paper.length);
    for (let i = 0; i < paper.length; i++) darkness[i] = (paper[i] - image.data[i]) / (paper[i] + 1);

    const centres = placement.markers.flatMap((marker) => [...listBlackCells(marker, 0.5)]);
    const blacks = centres.map((centre) => darkness[this.getPixelIndex(centre)]);
    this.inkContrast = Math.max(getMedian(blacks), 0.01);
    for (let i = 0; i < darkness.length; i++) darkness[i] /= this.inkContrast;
    this.image = image;
    this.paper = paper;
    this.darkness = darkness;
  }

  getPixelIndex({ x, y }: Point): number {
    return Math.round(y * PIXELS_PER_MM) * this.width + Math.round(x * PIXELS_PER_MM);
  }

  /** The index offsets of the neighbours that `isIncluded` selects by their relative position in millimetres. */
  createStencil(isIncluded: (x: number, y: number) => boolean): Int32Array {
    const radius = 5 * PIXELS_PER_MM;
    const offsets: number[] = [];
    for (let y = -radius; y <= radius; y++)
      for (let x = -radius; x <= radius; x++)
        if (isIncluded(x / PIXELS_PER_MM, y / PIXELS_PER_MM)) offsets.push(y * this.width + x);
    return Int32Array.from(offsets);
  }

  /** The minimum and maximum light at `distanceMm` from `pixel`, as multiples of its own. */
  getLightRange(pixel: number, distanceMm: number): { min: number; max: number } {
    const step = distanceMm * PIXELS_PER_MM;
    const offsets = [0, -step, step, -step * this.width, step * this.width];
    const lights = offsets.map((offset) => this.paper[pixel + offset] + 1);
    return { min: Math.min(...lights) / lights[0], max: Math.max(...lights) / lights[0] };
  }

  getMeanDarkness(pixel: number, stencil: Int32Array): number {
    const { darkness } = this;
    let sum = 0;
    for (let i = 0; i < stencil.length; i++) sum += darkness[pixel + stencil[i]];
    return sum / stencil.length;
  }

  /** True of a copier's scan. With no shadow's edge to preserve, a far quicker closing is enough. */
  private isEvenlyLit({ data }: GreyImage): boolean {
    const gaps = HOLES.map((hole) => data[this.getPixelIndex(getGapCentre(hole))]);
    return Math.min(...gaps) >= EVEN_LIGHT_RATIO * Math.max(...gaps);
  }

  private rectifyPhoto(photo: GreyImage, { toPhoto, pixelsPerMm }: Placement): GreyImage {
    // Sampling a much finer photo would skip thin strokes, and keep all of its noise.
    let source = photo;
    let scale = 1;
    for (; pixelsPerMm / scale > 1.8 * PIXELS_PER_MM; scale *= 2) source = halveImage(source);
    const { width, height } = this;
    const data = new Uint8Array(width * height);
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const { x, y } = toPhoto.map({ x: column / PIXELS_PER_MM, y: row / PIXELS_PER_MM });
        data[i++] = sampleBilinear(source, x / scale, y / scale) + 0.5;
      }
    }
    return { width, height, data };
  }
}
