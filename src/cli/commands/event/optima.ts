import type { Event } from '../../../event/grading/event.js';
import type { Solution } from '../../../robot/model/solution.js';
import { ProgressBar } from '../../progress-bar.js';
import { escapeControls } from '../../terminal.js';

/** Solves each maze again, since its file may have been replaced. The limits apply to each maze. */
export async function solveMazes(
  { mazes }: Event,
  { timeLimit, memoryLimit }: { timeLimit: number; memoryLimit: number },
): Promise<Solution[]> {
  const { solveInCurrentThread } = await import('../../../node/robot/solve-in-current-thread.js');
  const solutions: Solution[] = [];
  for (const { name, maze, slots } of mazes) {
    const bar = new ProgressBar(timeLimit);
    const onProgress = (): void => bar.update(`solving ${escapeControls(name)}`);
    solutions.push(
      await solveInCurrentThread(maze, { slots, timeLimit, memoryLimit, onProgress }).finally(() =>
        bar.clear(),
      ),
    );
  }
  return solutions;
}
