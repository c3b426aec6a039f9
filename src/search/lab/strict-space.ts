import { type StateSpace, validateWord } from '../space.js';

/** The number of expansions whose state words are validated in a partial check. */
export const SAMPLED_EXPANSIONS = 10_000;

/**
 * Wraps `space` to throw a RangeError if `expand` writes a value outside int32. An Int32Array would wrap it silently,
 * so the search would explore a different space. The wrapper is too slow for timed searches.
 */
export function createStrictSpace(space: StateSpace): StateSpace {
  const views = new Map<Int32Array, Int32Array>();
  const getStrictView = (array: Int32Array): Int32Array =>
    views.get(array) ?? (views.set(array, createStrictArray(array)).get(array) as Int32Array);
  return {
    width: space.width,
    start: space.start,
    unitCosts: space.unitCosts,
    isGoal: (state) => space.isGoal(state),
    // Some spaces mutate `state` and then copy it, so it is validated too.
    expand: (state, successors) =>
      space.expand(getStrictView(state), {
        state: getStrictView(successors.state),
        add: (label, cost) => successors.add(label, cost),
      }),
  };
}

function createStrictArray(array: Int32Array): Int32Array {
  const validateValue = (value: unknown): void => validateWord('a word of a state', value);
  const methods: Record<PropertyKey, unknown> = {
    __proto__: null,
    constructor: Int32Array,
    set(values: ArrayLike<number>, offset?: number) {
      if (!(values instanceof Int32Array)) Array.from(values, validateValue);
      array.set(values, offset);
    },
    fill(value: number, start?: number, end?: number) {
      validateValue(value);
      array.fill(value, start, end);
      return proxy;
    },
    subarray: (start?: number, end?: number) => createStrictArray(array.subarray(start, end)),
  };
  const proxy: Int32Array = new Proxy(array, {
    get(_, key) {
      const value = array[key as keyof Int32Array];
      return typeof value === 'function' ? (methods[key] ?? value.bind(array)) : value;
    },
    set(_, key, value) {
      validateValue(value);
      if (!(key in array))
        throw new RangeError(`a state of width ${array.length} has no word number ${String(key)}`);
      array[key as unknown as number] = value;
      return true;
    },
  });
  return proxy;
}
