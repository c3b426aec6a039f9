// The entry of the thread in which the library's `solve` does a long search.
import type { SolveProgress } from '../../robot/exact/job.js';
import { serveTask } from '../cancellable-thread.js';
import { solveInCurrentThread } from './solve-in-current-thread.js';

export type SolveMessage = { readonly progress: SolveProgress } | { readonly warning: string };

await serveTask<Parameters<typeof solveInCurrentThread>, SolveMessage>(
  ([maze, options, refinements], signal, post) => {
    const onProgress = (progress: SolveProgress): void => post({ progress });
    const onWarning = (warning: string): void => post({ warning });
    return solveInCurrentThread(maze, { ...options, signal, onProgress, onWarning }, refinements);
  },
);
