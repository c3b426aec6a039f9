/** One byte a pixel, row by row. Pixel (i, j) covers the square from (i, j) to (i + 1, j + 1). */
export interface GreyImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** The interpolated brightness at (`x`, `y`). Coordinates outside the image are clamped to its edge. */
export function sampleBilinear({ width, height, data }: GreyImage, x: number, y: number): number {
  const u = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const v = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const left = u | 0;
  const top = v | 0;
  const index = top * width + left;
  const upper = data[index] + (data[index + 1] - data[index]) * (u - left);
  const lower = data[index + width] + (data[index + width + 1] - data[index + width]) * (u - left);
  return upper + (lower - upper) * (v - top);
}

export function halveImage(image: GreyImage): GreyImage {
  const width = image.width >> 1;
  const height = image.height >> 1;
  const data = new Uint8Array(width * height);
  const { data: from, width: stride } = image;
  for (let y = 0, outIndex = 0; y < height; y++)
    for (let x = 0, index = 2 * y * stride; x < width; x++, index += 2)
      data[outIndex++] =
        (from[index] + from[index + 1] + from[index + stride] + from[index + stride + 1] + 2) >> 2;
  return { width, height, data };
}

/** A 3 × 3 binomial blur. The outermost pixels stay as they are. */
export function blurImage({ width, height, data: from }: GreyImage): GreyImage {
  const data = new Uint8Array(from);
  const sumColumn = (index: number): number => from[index - width] + 2 * from[index] + from[index + width];
  for (let y = 1; y < height - 1; y++)
    for (let x = 1, index = y * width + 1; x < width - 1; x++, index++)
      data[index] = (sumColumn(index - 1) + 2 * sumColumn(index) + sumColumn(index + 1) + 8) >> 4;
  return { width, height, data };
}
