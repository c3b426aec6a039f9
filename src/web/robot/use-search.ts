import { useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { formatDrawing } from '../../robot/model/format-maze.js';
import type { Maze } from '../../robot/model/maze.js';
import { runJob } from '../shared/use-job.js';
import type { SolveReport, SolveRequest } from './worker.js';

/** The state of the search for one maze's shortest card. */
export interface SearchState extends SolveReport {
  readonly phase: 'idle' | 'running' | 'stopped' | 'done' | 'failed' | 'withheld';
  /** Whether Solve was pressed. Until then Play hides the results. */
  readonly isRequested: boolean;
  /** The latest search's time limit, in seconds. */
  readonly timeLimit: number;
  readonly error?: string;
}

export interface SearchControl extends SearchState {
  /** Searches with no time limit. */
  solve(): void;
  /** Searches in the background for `seconds`, unless an earlier time limit was at least as long. */
  prefetch(seconds: number): void;
  stop(): void;
}

const INITIAL_STATE: SearchState = {
  phase: 'idle',
  isRequested: false,
  timeLimit: 0,
  card: null,
  lowerBound: 1,
  expanded: 0,
};

/** Hides the results while an invalid size field does not match the maze searched. */
export function maskSearch({ solve, prefetch, stop }: SearchControl): SearchControl {
  return { ...INITIAL_STATE, phase: 'withheld', solve, prefetch, stop };
}

export function isProved({ status }: SearchState): boolean {
  return status === 'optimal' || status === 'unsolvable';
}

/**
 * The search of `maze`. Results are cached by drawing, so they survive a change of maze and an undone edit.
 * Only the current maze has a worker: other searches are suspended.
 */
export function useSearch(maze: Maze): SearchControl {
  const cacheKey = useMemo(() => formatDrawing(maze), [maze]);
  const [cache] = useState(new Map<string, SearchState>());
  const [, forceRender] = useReducer((count: number, _: null) => count + 1, 0);
  const getState = (): SearchState => cache.get(cacheKey) ?? INITIAL_STATE;
  const updateState = (change: Partial<SearchState>): void => {
    cache.set(cacheKey, { ...getState(), ...change });
    forceRender(null);
  };

  const state = getState();
  const { timeLimit, snapshot, expanded } = state;
  const isRunning = state.phase === 'running';
  useLayoutEffect(() => {
    if (!isRunning) return;
    const request: SolveRequest = { maze, timeLimit, snapshot };
    return runJob<SolveReport, SolveReport>('solver', 'solve', request, (message) => {
      if ('error' in message) return updateState({ phase: 'failed', ...message });
      const report = 'result' in message ? message.result : message.progress;
      const phase = report.status ? 'done' : 'running';
      updateState({ ...report, expanded: expanded + report.expanded, phase });
    });
  }, [cacheKey, isRunning, timeLimit]);

  const startSearch = (seconds: number): void => {
    if (!isProved(getState()))
      updateState({ phase: 'running', timeLimit: seconds, status: undefined, stoppedBy: null });
  };
  return {
    ...state,
    solve() {
      updateState({ isRequested: true });
      startSearch(Infinity);
    },
    prefetch(seconds) {
      if (getState().timeLimit < seconds) startSearch(seconds);
    },
    stop: () => updateState({ phase: 'stopped' }),
  };
}
