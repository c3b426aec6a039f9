// Bessel functions of every order at one argument, by Miller's recurrence from a high order downward.

const MIN_ARGUMENT = 1e-18;
const MAX_VALUE = 1e200;

/** How many orders of J matter at x. Past x they fall off over a width of its cube root. */
export function countOrdersOfJ(x: number): number {
  return Math.ceil(x + 15 * Math.cbrt(x)) + 25;
}

/** The same for e^−x I, which is a bell of width √x. */
export function countOrdersOfI(x: number): number {
  return Math.ceil(8 * Math.sqrt(x)) + 25;
}

/** J₀(x), J₁(x), …, whose even orders from −∞ to ∞ add up to 1. */
export function computeBesselJ(x: number): Float64Array {
  return runMillerRecurrence(x, countOrdersOfJ(x), -1, 2);
}

/** e^−x I₀(x), e^−x I₁(x), …, whose orders from −∞ to ∞ add up to 1. */
export function computeScaledBesselI(x: number): Float64Array {
  return runMillerRecurrence(x, countOrdersOfI(x), 1, 1);
}

function runMillerRecurrence(x: number, orderCount: number, sign: number, stride: number): Float64Array {
  if (x < MIN_ARGUMENT) return Float64Array.of(1);
  const values = new Float64Array(orderCount + 1);
  values[orderCount - 1] = 1;
  for (let order = orderCount - 1; order > 0; order--) {
    values[order - 1] = ((2 * order) / x) * values[order] + sign * values[order + 1];
    if (Math.abs(values[order - 1]) > MAX_VALUE)
      for (let i = order - 1; i < orderCount; i++) values[i] /= MAX_VALUE;
  }
  let sum = values[0];
  for (let order = stride; order < orderCount; order += stride) sum += 2 * values[order];
  return values.subarray(0, orderCount).map((value) => value / sum);
}
