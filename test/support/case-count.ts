/** How many cases a test tries: all in a sweep that sets ZOE_SWEEP and imports it, and else a sample. */
export function getCaseCount(sweepCount: number, sampleCount = Math.ceil(sweepCount / 10)): number {
  return process.env.ZOE_SWEEP ? sweepCount : sampleCount;
}
