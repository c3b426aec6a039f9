import { antHighway, type Highway, type NoHighwayYet } from '../../ant/highway.js';
import type { AntStart } from '../../ant/start.js';
import { MEMORY_LIMIT_MB, serveJobs } from '../shared/job.js';

export interface AntAnalysis {
  readonly start: AntStart;
  readonly highway: Highway | NoHighwayYet;
}

const TIME_LIMIT_SECONDS = 20;

const jobs = {
  highway: (start: AntStart): AntAnalysis => ({
    start,
    highway: antHighway({ ...start, timeLimit: TIME_LIMIT_SECONDS, memoryLimit: MEMORY_LIMIT_MB }),
  }),
};

export type Jobs = typeof jobs;
serveJobs(jobs);
