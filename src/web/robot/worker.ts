import { computeLessonHint, type Hint } from '../../event/coach/hint.js';
import { formatCertificate } from '../../robot/exact/certificate.js';
import type { InternalOptions } from '../../robot/exact/job.js';
import { solveExact } from '../../robot/exact/solve-exact.js';
import type { Card, LessonStage } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import type { Solution } from '../../robot/model/solution.js';
import { MEMORY_LIMIT_MB, serveJobs } from '../shared/job.js';

const HINT_SECONDS = 5;

export interface SolveRequest {
  readonly maze: Maze;
  readonly timeLimit: number;
  readonly snapshot?: InternalOptions['resume'];
}

/** A search's results so far, and the snapshot that resumes it. Only the final report has a `status`. */
export interface SolveReport extends Partial<Pick<Solution, 'status' | 'stoppedBy'>> {
  readonly card: Card | null;
  /** Where there is no `card`: one that wins, but does not fit the slots. */
  readonly longer?: Card;
  readonly lowerBound: number;
  readonly expanded: number;
  /** The text of a file from which the lower bound can be checked. */
  readonly certificate?: string;
  readonly snapshot?: InternalOptions['resume'];
}

export interface HintRequest {
  readonly maze: Maze;
  readonly card: Card;
  readonly slots: number;
  readonly taught: LessonStage;
}

const jobs = {
  solve({ maze, timeLimit, snapshot }: SolveRequest, onReport: (progress: SolveReport) => void): SolveReport {
    const { stats, certificate, ...solution } = solveExact(
      maze,
      {
        timeLimit,
        certificate: true,
        memoryLimit: MEMORY_LIMIT_MB,
        onProgress: ({ card, lowerBound, expanded }) => onReport({ card, lowerBound, expanded, snapshot }),
      },
      {
        resume: snapshot,
        onSnapshot(latest) {
          snapshot = latest;
        },
      },
    );
    const isCertified = certificate?.lowerBound === solution.lowerBound;
    const text = isCertified ? formatCertificate(certificate) : undefined;
    return { ...solution, snapshot, expanded: stats.expanded, certificate: text };
  },
  hint: ({ maze, card, slots, taught }: HintRequest): Hint =>
    computeLessonHint(maze, card, { slots, timeLimit: HINT_SECONDS, memoryLimit: MEMORY_LIMIT_MB }, taught),
};

export type Jobs = typeof jobs;
serveJobs(jobs);
