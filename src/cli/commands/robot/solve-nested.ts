// The half of `zoe solve` that searches at a nesting limit.
import { setImmediate } from 'node:timers/promises';
import { formatCount } from '../../../common/counts.js';
import type { ThreadOptions } from '../../../node/lab/nested-thread.js';
import { MAX_SLOTS } from '../../../robot/model/card.js';
import type { Maze } from '../../../robot/model/maze.js';
import { type CompiledMaze, DEFAULT_NESTING, resolveNesting } from '../../../robot/nested/compile-maze.js';
import { DEFAULT_HEURISTIC, HEURISTICS } from '../../../robot/nested/heuristics.js';
import { type NestedSolution, solveNested } from '../../../robot/nested/solve-nested.js';
import { ALGORITHMS } from '../../../search/algorithms.js';
import type { Progress } from '../../../search/progress.js';
import { defineChoiceFlag, defineIntFlag, definePositiveFlag, defineTextFlag } from '../../command.js';
import { ProgressBar } from '../../progress-bar.js';

export const nestedFlags = {
  nesting: defineIntFlag('nesting', 'Search only cards whose repeats nest this deep at most', 0, MAX_SLOTS),
  algorithm: defineChoiceFlag('algorithm', 'With --nesting', ALGORITHMS),
  heuristic: defineTextFlag(
    `With --nesting: ${Object.keys(HEURISTICS).join(', ')}, or your own ./file.mjs (${DEFAULT_HEURISTIC} by default)`,
  ),
  weight: definePositiveFlag('weight', "With --nesting: weighted A*, with the heuristic's weight"),
};

/** Time on the main thread, where SIGINT is deferred. Most searches at a low nesting take about a thread's start-up. */
const INLINE_SECONDS = 0.5;

export async function runNestedSearch(
  source: Maze | CompiledMaze,
  args: ThreadOptions,
): Promise<NestedSolution> {
  const { slots, nesting, goal, algorithm, heuristic, weight, timeLimit, memoryLimit, signal } = args;
  const options = { slots, nesting, goal, algorithm, heuristic, weight, timeLimit, memoryLimit, signal };
  const bar = new ProgressBar(timeLimit);
  const onProgress = ({ lowerBound, expanded }: Progress): void => {
    const text = `at least ${Math.ceil(lowerBound)}, ${formatCount(expanded, 'state')}`;
    bar.update(lowerBound === 0 && expanded === 0 ? 'setting up' : text);
  };
  const isBuiltIn = Object.hasOwn(HEURISTICS, heuristic ?? DEFAULT_HEURISTIC);
  if (isBuiltIn && resolveNesting(source, nesting) <= DEFAULT_NESTING && timeLimit > 4 * INLINE_SECONDS) {
    const inlineResult = solveNested(source, { ...options, timeLimit: INLINE_SECONDS });
    if (inlineResult.stoppedBy !== 'time') return inlineResult;
    // A pending signal is delivered within two iterations of the event loop.
    await setImmediate().then(setImmediate);
    if (signal?.aborted) return { ...inlineResult, stoppedBy: 'cancelled' };
    options.timeLimit -= INLINE_SECONDS;
  }
  const { solveNestedInThread } = await import('../../../node/lab/nested-thread.js');
  return solveNestedInThread(source, { ...options, onProgress }).finally(() => bar.clear());
}
