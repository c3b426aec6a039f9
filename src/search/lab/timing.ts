import Benchmark from 'benchmark';

interface Timing {
  /** The mean duration. */
  readonly ms: number;
  /** The half-width of the mean's 95% confidence interval, as a percentage of `ms`. Null for a single sample. */
  readonly spread: number | null;
}

/** Times `sampleCount` calls of `run` with the benchmark package, one call for each sample. */
export function measureTiming(run: () => unknown, sampleCount: number): Promise<Timing> {
  return new Promise((resolve, reject) => {
    // A deferred benchmark makes no trial call before each sample, which would double a slow search's cost.
    const benchmark: Benchmark = new Benchmark({
      defer: true,
      delay: 0,
      minSamples: sampleCount,
      minTime: Number.MIN_VALUE,
      maxTime: -Infinity,
      fn: (deferred: Benchmark.Deferred) => {
        try {
          run();
        } catch (error) {
          reject(error);
        }
        deferred.resolve();
      },
      onComplete: () => resolve({ ms: benchmark.stats.mean * 1000, spread: benchmark.stats.rme }),
    });
    benchmark.run();
  });
}
