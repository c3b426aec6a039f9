// A second model of the chase that shares nothing with the product. It knows no intervals: corridors are cut
// into cells, time into ticks, and the thief steps between the cells' centres. For whole lengths and a speed
// of p/q, cells of 1/p feet lose nothing, as every event then falls on a cell's edge.

export class CellModel {
  cells = [];

  constructor(arms, sight, [p, q]) {
    Object.assign(this, { arms, p, q });
    // Depths are in 1/(2pq) of a foot, so that half a tick moves everyone a whole number.
    this.sight = 2 * p * q * sight;
    for (const [arm, length] of arms.entries())
      for (let i = 0; i < length * p; i++) this.cells.push({ arm, i, depth: (2 * i + 1) * q });
    this.neighbours = this.cells.map((a) =>
      [...this.cells.keys()].filter((id) => {
        const b = this.cells[id];
        return a.arm === b.arm ? Math.abs(a.i - b.i) <= 1 : a.i + b.i === 0;
      }),
    );
    this.start = this.cells.map(({ depth }) => +(depth > this.sight));
  }

  /** Whether a thief who goes from `a` to `b` on `arm` is unseen while the cop goes from `c` to `d`. */
  isUnseen(arm, a, b, copArm, c, d) {
    if (arm !== copArm) return a + c > this.sight && b + d > this.sight;
    return Math.min(a - c, b - d) > this.sight || Math.min(c - a, d - b) > this.sight;
  }

  /** The cop runs one foot along `copArm`, from `foot`, outward (1) or inward (-1). */
  runFoot(set, copArm, foot, direction) {
    const { p, q, cells } = this;
    let current = set;
    for (let tick = 0; tick < q; tick++) {
      const [c, d, e] = [0, 1, 2].map((half) => 2 * p * q * foot + direction * p * (2 * tick + half));
      const next = current.map(() => 0);
      for (let id = 0; id < cells.length; id++) {
        if (!current[id]) continue;
        const from = cells[id];
        for (const target of this.neighbours[id]) {
          const to = cells[target];
          const middle = from.arm === to.arm ? (from.depth + to.depth) / 2 : 0;
          if (
            this.isUnseen(from.arm, from.depth, middle, copArm, c, d) &&
            this.isUnseen(to.arm, middle, to.depth, copArm, d, e)
          )
            next[target] = 1;
        }
      }
      current = next;
    }
    return current;
  }

  simulatePlan(waypoints) {
    let [set, arm, foot, feet] = [this.start, 0, 0, 0];
    const runTo = (depth) => {
      for (; foot !== depth; feet++) {
        const direction = Math.sign(depth - foot);
        set = this.runFoot(set, arm, foot, direction);
        foot += direction;
      }
    };
    for (const waypoint of waypoints) {
      if (waypoint.arm !== arm) runTo(0);
      arm = waypoint.arm;
      runTo(waypoint.depth);
    }
    return { set, cleared: !set.includes(1), time: (feet * this.q) / this.p };
  }

  /** The least time for a cop who may turn either way at any whole foot, or null. Nothing is pruned. */
  findMinTime() {
    const visited = new Set();
    let layer = [{ set: this.start, arm: 0, foot: 0 }];
    for (let feet = 0; layer.length > 0; feet++) {
      if (layer.some(({ set }) => !set.includes(1))) return (feet * this.q) / this.p;
      layer = layer.flatMap(({ set, arm, foot }) => {
        const moves =
          foot === 0
            ? this.arms.map((_, index) => [index, 1])
            : [
                [arm, -1],
                [arm, 1],
              ];
        return moves.flatMap(([nextArm, direction]) => {
          const depth = foot + direction;
          if (depth > this.arms[nextArm]) return [];
          const next = this.runFoot(set, nextArm, foot, direction);
          const key = `${depth && nextArm} ${depth} ${next.join('')}`;
          return visited.has(key) || !visited.add(key) ? [] : [{ set: next, arm: nextArm, foot: depth }];
        });
      });
    }
    return null;
  }
}

// Fractions as [numerator, denominator], for checking a route.
function parseFraction(value) {
  const [numerator, denominator = '1'] = String(value).split('/');
  const [digits, exponent = '0'] = numerator.split('e');
  const decimalPlaces = (digits.split('.')[1] ?? '').length - Number(exponent);
  return [BigInt(digits.replace('.', '')), BigInt(denominator) * 10n ** BigInt(decimalPlaces)];
}
const addFractions = ([a, b], [c, d]) => (b === d ? [a + c, b] : [a * d + c * b, b * d]);
const subtractFractions = (x, [c, d]) => addFractions(x, [-c, d]);
const multiplyFractions = ([a, b], [c, d]) => [a * c, b * d];
const divideFractions = ([a, b], [c, d]) => [a * d, b * c];
const getSign = ([a]) => Math.sign(Number(a));
const getMagnitude = ([a, b]) => [a < 0n ? -a : a, b];
const ZERO = [0n, 1n];

function reduceFraction([a, b]) {
  let [x, y] = [a, b];
  while (y !== 0n) [x, y] = [y, x % y];
  return [a / x, b / x];
}

const computeDistance = (a, b) =>
  a.arm === b.arm ? getMagnitude(subtractFractions(a.depth, b.depth)) : addFractions(a.depth, b.depth);

/** Pieces of steady motion, each within one arm. */
function splitIntoSegments(points) {
  return points.slice(1).flatMap((b, i) => {
    const a = points[i];
    if (getSign(subtractFractions(b.time, a.time)) === 0) return [];
    if (a.arm === b.arm) return [[a, b]];
    const time = reduceFraction(
      addFractions(
        a.time,
        multiplyFractions(subtractFractions(b.time, a.time), divideFractions(a.depth, computeDistance(a, b))),
      ),
    );
    return [
      [a, { arm: a.arm, depth: ZERO, time }],
      [{ arm: b.arm, depth: ZERO, time }, b],
    ].filter(([from, to]) => getSign(subtractFractions(to.time, from.time)) > 0);
  });
}

/** What is wrong with a thief's route against a plan, in exact arithmetic, or null if he escapes. */
export function findEscapeError(plan, route) {
  const sight = parseFraction(plan.sight);
  const cop = [{ arm: 0, depth: ZERO, time: ZERO }];
  for (const { arm, depth } of plan.waypoints) {
    const to = { arm, depth: parseFraction(depth) };
    cop.push({
      ...to,
      time: reduceFraction(
        addFractions(
          cop.at(-1).time,
          divideFractions(computeDistance(cop.at(-1), to), parseFraction(plan.speed)),
        ),
      ),
    });
  }
  const thief = route.map(({ time, arm, depth }) => ({
    arm,
    time: parseFraction(time),
    depth: parseFraction(depth),
  }));
  if (getSign(thief[0].time) !== 0 || getSign(subtractFractions(thief.at(-1).time, cop.at(-1).time)) !== 0)
    return 'wrong period';
  if (getSign(subtractFractions(thief[0].depth, sight)) <= 0) return 'seen at the start';
  for (const [i, point] of thief.entries()) {
    if (
      getSign(point.depth) < 0 ||
      getSign(subtractFractions(point.depth, parseFraction(plan.arms[point.arm]))) > 0
    )
      return 'outside';
    if (
      i > 0 &&
      getSign(
        subtractFractions(
          computeDistance(point, thief[i - 1]),
          subtractFractions(point.time, thief[i - 1].time),
        ),
      ) > 0
    )
      return 'too fast';
  }
  const computeDepth = ([a, b], time) =>
    addFractions(
      a.depth,
      multiplyFractions(
        subtractFractions(b.depth, a.depth),
        divideFractions(subtractFractions(time, a.time), subtractFractions(b.time, a.time)),
      ),
    );
  for (const thiefLeg of splitIntoSegments(thief)) {
    for (const copLeg of splitIntoSegments(cop)) {
      const from =
        getSign(subtractFractions(thiefLeg[0].time, copLeg[0].time)) > 0 ? thiefLeg[0].time : copLeg[0].time;
      const to =
        getSign(subtractFractions(thiefLeg[1].time, copLeg[1].time)) < 0 ? thiefLeg[1].time : copLeg[1].time;
      if (getSign(subtractFractions(to, from)) < 0) continue;
      const gaps = [from, to].map((time) =>
        (thiefLeg[0].arm === copLeg[0].arm ? subtractFractions : addFractions)(
          computeDepth(thiefLeg, time),
          computeDepth(copLeg, time),
        ),
      );
      if (
        getSign(gaps[0]) !== getSign(gaps[1]) ||
        gaps.some((gap) => getSign(subtractFractions(getMagnitude(gap), sight)) <= 0)
      )
        return 'seen';
    }
  }
  return null;
}
