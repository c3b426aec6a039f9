// Plots the two walks' probabilities over time, as SVG text.
import { createLinearAxis, drawPlot } from '../../common/plot.js';
import type { WalkSample } from '../walk/walk.js';
import { truncateLabel } from './style.js';

/** Smaller probabilities are rounding error, and are not magnified. */
const MIN_AXIS_LIMIT = 1e-12;

/** The samples run from time 0 to a later one. */
export function drawWalkPlot(samples: readonly WalkSample[], from: string, to: string): string {
  const peak = samples.reduce((max, { quantum, classical }) => Math.max(max, quantum, classical), 0);
  return drawPlot({
    title: `The chance of being on ${truncateLabel(to)}, from ${truncateLabel(from)}`,
    x: createLinearAxis('Time', samples[samples.length - 1].time, { rounded: false }),
    // Rounding error can put a probability just above 1.
    y: createLinearAxis('Chance', Math.min(Math.max(peak, MIN_AXIS_LIMIT), 1)),
    width: 540,
    height: 290,
    series: (['quantum', 'classical'] as const).map((label) => ({
      label,
      line: samples.map((sample) => ({ x: sample.time, y: sample[label] })),
    })),
  });
}
