import { describe, expect, test } from 'vitest';
import { checkHeuristic, LimitReached } from 'zoe';
import tiles, { Board, manhattan } from '../../../docs/examples/tiles.mjs';

describe('where the space does not fit', () => {
  const space = tiles.instances.short;
  const limits = { memoryLimit: 8 };
  const mapHeuristic = (transform) => ({
    admissible: true,
    estimate: (state) => transform(manhattan.estimate(state), state),
  });

  test('an admissible heuristic gets "none found", and never "admissible"', () => {
    const expected = {
      verdict: 'none found',
      exact: false,
      admissible: null,
      consistent: null,
      accuracy: null,
    };
    expect(checkHeuristic(space, manhattan, limits)).toMatchObject(expected);
    expect(checkHeuristic(new Board(space), limits)).toMatchObject(expected);
  });

  test('a solution exposes an overestimate', () => {
    const { verdict, overestimate } = checkHeuristic(
      space,
      mapHeuristic((h) => 3 * h),
      limits,
    );
    expect([verdict, overestimate]).toMatchObject([
      'not admissible',
      { labels: [], estimate: 42, distance: expect.toSatisfy((cost) => cost >= 16 && cost < 42) },
    ]);
  });

  test('a fault near the goal is found, though no solution passes it', () => {
    // The blank has moved three positions right, or three down: a solution ends with one of these at most.
    for (const index of [3, 12]) {
      const faulty = mapHeuristic((h, state) => (h === 3 && state[index] === 0 ? 5 : h));
      expect(checkHeuristic(space, faulty, limits).overestimate).toMatchObject({ estimate: 5, distance: 3 });
    }
  });

  test('an inconsistency far from both start and goal is found', () => {
    const check = checkHeuristic(
      space,
      mapHeuristic((h) => (h >= 30 ? 0 : h)),
      limits,
    );
    expect(check).toMatchObject({
      admissible: null,
      consistent: false,
      inconsistency: { estimate: 29, nextEstimate: 0 },
    });
  });

  test('an error in an incremental estimate is found, and the space is restored', () => {
    class FaultyBoard extends Board {
      estimate() {
        return super.estimate() + (this.moveCount() === 1 ? 2 : 0);
      }
    }
    const board = new FaultyBoard(space);
    const { digits } = board;
    expect(checkHeuristic(board, limits)).toMatchObject({ consistent: false });
    expect(board.digits).toBe(digits);
  });

  test('a cancelled check gives no verdict', () => {
    expect(() => checkHeuristic(space, manhattan, { signal: { aborted: true } })).toThrow(LimitReached);
  });
});
