/** Returns the last index below `count` that satisfies `predicate`, which must hold on a prefix; 0 if none does. */
export function bisectLastIndex(count: number, predicate: (index: number) => boolean): number {
  let index = 0;
  for (let end = count; end - index > 1;) {
    const middle = (index + end) >> 1;
    if (predicate(middle)) index = middle;
    else end = middle;
  }
  return index;
}

/** Returns which of `count` consecutive intervals contains `time`, and the elapsed fraction of that interval. */
export function findInterval(
  time: number,
  count: number,
  getStart: (index: number) => number,
): { index: number; fraction: number } {
  const index = bisectLastIndex(count, (period) => getStart(period) <= time);
  const [start, end] = [getStart(index), getStart(index + 1)];
  return { index, fraction: time >= end ? 1 : (time - start) / (end - start) };
}
