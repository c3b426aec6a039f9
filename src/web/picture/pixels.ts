/** Red, green, blue and alpha bytes, row by row, as in ImageData. Alpha is ignored. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export type Colour = readonly [red: number, green: number, blue: number];

/** In pixels. The right and bottom sides lie just outside. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The bounds and size of a maze in an image. */
export interface Grid extends Box {
  readonly columns: number;
  readonly rows: number;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** A point outside the image has the colour of the nearest pixel. */
export function getPixel({ width, height, data }: Pixels, x: number, y: number): Colour {
  const index = 4 * (clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1));
  return [data[index], data[index + 1], data[index + 2]];
}

export function computeDistance(a: Colour, b: Colour): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function computeLuma([red, green, blue]: Colour): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/** The value below which `fraction` of `values` lie. */
export function computeQuantile(values: ArrayLike<number>, fraction: number): number {
  return Float32Array.from(values).sort()[Math.floor(fraction * (values.length - 1))];
}

/** The median of each channel, which is robust to noise and to a letter on a square. */
export function computeMedian(colours: readonly Colour[]): Colour {
  const getChannel = (channel: number): number[] => colours.map((colour) => colour[channel]);
  const getMedian = (channel: number): number => computeQuantile(getChannel(channel), 0.5);
  return [getMedian(0), getMedian(1), getMedian(2)];
}
