import { loadMaze, solve } from 'zoe';

/** Returns the first progress report of a search that resumes from `checkpoint`. */
export async function getInitialProgress(name: string, checkpoint: string) {
  const signal = { aborted: false };
  let first = null;
  const onProgress = (progress) => {
    first ??= progress;
    signal.aborted = true;
  };
  await solve(loadMaze(name), { checkpoint, signal, onProgress });
  return first;
}
