import * as fc from 'fast-check';

/** Connected networks, with loops and parallel corridors. Corridor 0 starts at v0. */
export function createCaveArbitrary(maxCorridors, maxLength) {
  const choice = fc.tuple(fc.nat(99), fc.nat(99), fc.integer({ min: 1, max: maxLength }), fc.boolean());
  return fc.array(choice, { minLength: 1, maxLength: maxCorridors, size: 'max' }).map((choices) => {
    let size = 1;
    return choices.map(([a, b, length, isReversed], i) => {
      const ends = [`v${a % size}`, `v${b < 65 ? size++ : b % size}`];
      const [from, to] = isReversed && i > 0 ? ends.reverse() : ends;
      return { from, to, length };
    });
  });
}

/** Turns random picks into one cop's moves for the simulation, and the same as a plan's waypoints. */
export function buildRandomRoute(corridors, start, choices) {
  const [moves, waypoints] = [[], []];
  let [junction, corridor, depth] = [start, null, null];
  for (const [kind, a, b] of choices) {
    if (kind === 0) {
      moves.push(a % 4);
      waypoints.push({ wait: a % 4 });
      continue;
    }
    if (junction !== null) {
      const exits = corridors.flatMap(({ from, to, length }, i) => [
        ...(from === junction ? [[i, 0]] : []),
        ...(to === junction ? [[i, length]] : []),
      ]);
      [corridor, depth] = exits[a % exits.length];
    }
    const { from, to, length } = corridors[corridor];
    const target = kind === 1 ? b % (length + 1) : junction !== null ? length - depth : (b % 2) * length;
    if (from === to && junction !== null && target !== depth)
      waypoints.push({ corridor, depth: depth === 0 ? 0.25 : length - 0.25 });
    waypoints.push({ corridor, depth: target });
    moves.push([corridor, depth, target]);
    [junction, depth] = [target === 0 ? from : target === length ? to : null, target];
  }
  return { start, moves, waypoints };
}
