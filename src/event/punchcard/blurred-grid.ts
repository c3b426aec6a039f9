// A grid of square cells under a Gaussian blur: convolution of cells to an image, and deconvolution.
// Cells are in column-major order. An image is in row-major order, and has a margin one cell wide.

export const SAMPLES_PER_CELL = 3;
/** The blur is negligible beyond this many cells. */
const KERNEL_RADIUS = 2;
const MAX_SWEEPS = 30;

/** One direction of the blur. */
class BlurKernel {
  readonly sampleCount: number;
  /** What a cell adds to each sample, from KERNEL_RADIUS cells before it to KERNEL_RADIUS after. */
  readonly weights: Float32Array;

  constructor(
    readonly cellCount: number,
    variance: number,
  ) {
    this.sampleCount = (cellCount + 2) * SAMPLES_PER_CELL;
    // The logistic curve is within 0.01 of the normal distribution's.
    const computeCdf = (x: number): number => 1 / (1 + Math.exp((-1.702 * x) / Math.sqrt(variance)));
    this.weights = Float32Array.from({ length: (2 * KERNEL_RADIUS + 1) * SAMPLES_PER_CELL }, (_, i) => {
      const x = (i + 0.5) / SAMPLES_PER_CELL - KERNEL_RADIUS;
      return computeCdf(x) - computeCdf(x - 1);
    });
  }

  /** The sample that a cell's first weight falls on. It may lie outside the image. */
  getFirstSample(cell: number): number {
    return (cell + 1 - KERNEL_RADIUS) * SAMPLES_PER_CELL;
  }
}

export class BlurredGrid {
  private readonly kernelX: BlurKernel;
  private readonly kernelY: BlurKernel;

  /** `variances` are along x and y, in cells squared. */
  constructor(columns: number, rows: number, variances: readonly number[]) {
    this.kernelX = new BlurKernel(columns, variances[0]);
    this.kernelY = new BlurKernel(rows, variances[1]);
  }

  renderCells(cells: Float32Array): Float32Array {
    const image = new Float32Array(this.kernelX.sampleCount * this.kernelY.sampleCount);
    for (let cell = 0; cell < cells.length; cell++) this.addCell(image, cell, cells[cell]);
    return image;
  }

  /**
   * Least squares with every cell clamped to [0, 1], by coordinate descent. Returns each cell's unclamped
   * optimum given the others: the further from 0.5, the more certain.
   */
  deconvolve(image: Float32Array): Float32Array {
    const { kernelX, kernelY } = this;
    const sumSquares = ({ weights }: BlurKernel): number => weights.reduce((sum, w) => sum + w ** 2, 0);
    const energy = sumSquares(kernelX) * sumSquares(kernelY);
    const clamped = new Float32Array(kernelX.cellCount * kernelY.cellCount);
    const unclamped = new Float32Array(clamped.length);
    const residual = image.slice();
    for (let sweep = 0, change = 1; sweep < MAX_SWEEPS && change > 0.02; sweep++) {
      change = 0;
      for (let cell = 0; cell < clamped.length; cell++) {
        unclamped[cell] = clamped[cell] + this.addCell(residual, cell, 0) / energy;
        const step = Math.min(Math.max(unclamped[cell], 0), 1) - clamped[cell];
        if (step !== 0) this.addCell(residual, cell, -step);
        clamped[cell] += step;
        change = Math.max(change, Math.abs(step));
      }
    }
    return unclamped;
  }

  /** Adds `amount` times the kernel of `cell` to `image`, and returns the dot product of kernel and image. */
  private addCell(image: Float32Array, cell: number, amount: number): number {
    const { kernelX, kernelY } = this;
    const left = kernelX.getFirstSample(Math.floor(cell / kernelY.cellCount));
    const top = kernelY.getFirstSample(cell % kernelY.cellCount);
    const right = Math.min(left + kernelX.weights.length, kernelX.sampleCount);
    const bottom = Math.min(top + kernelY.weights.length, kernelY.sampleCount);
    let product = 0;
    for (let y = Math.max(top, 0); y < bottom; y++) {
      for (let x = Math.max(left, 0), index = y * kernelX.sampleCount + x; x < right; x++, index++) {
        const weight = kernelY.weights[y - top] * kernelX.weights[x - left];
        image[index] += amount * weight;
        product += image[index] * weight;
      }
    }
    return product;
  }
}
