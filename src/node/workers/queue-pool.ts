import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { computeNumberingChecksum } from '../../robot/exact/checkpoint-file.js';
import type { ExactSearch } from '../../robot/exact/search.js';
import type { WorkAssignment } from '../../robot/exact/store/round.js';
import type { RoundSearch } from '../../robot/exact/store/round-search.js';
import { formatDrawing } from '../../robot/model/format-maze.js';
import type { Maze } from '../../robot/model/maze.js';
import type { PoolListener, WorkerPool } from './pool.js';
import type { Connection } from './queue-connection.js';
import type { JobResult, QueuedUnit } from './queue-protocol.js';
import { getResultKey, packAssignment, QUEUE_NAME, unpackResult } from './queue-protocol.js';

const MIN_QUEUED_UNITS = 2;
const POLL_MS = 10;
const RETRY_MS = 500;
const WARNING_INTERVAL_MS = 30_000;
const CLOSE_TIMEOUT_MS = 300;

/**
 * Remote workers behind a BullMQ queue. The solver's open units are the source of truth, and it keeps reconciling
 * the queue with them, so the server may lose a job, run it twice or reject it for a while.
 */
export class QueuePool implements WorkerPool {
  private readonly queue: Queue<QueuedUnit>;
  private readonly runId = randomUUID();
  private readonly maze: string;
  private readonly numbering: number;
  private readonly rounds: RoundSearch;
  private readonly assignments = new Set<WorkAssignment>();
  /** The number of units to keep in the queue: the active ones plus MIN_QUEUED_UNITS. */
  private targetCount = 0;
  private isClosed = false;
  private lastWarningMs = -Infinity;

  /** If `hasLocalThreads`, an idle solver reclaims assigned units. */
  constructor(
    private readonly connection: Connection,
    search: ExactSearch,
    maze: Maze,
    private readonly hasLocalThreads: boolean,
    private readonly listener: PoolListener,
  ) {
    this.maze = formatDrawing(maze);
    this.numbering = computeNumberingChecksum(search.tables);
    this.rounds = search.rounds;
    this.queue = this.openQueue();
    void this.pollJobs();
  }

  dispatchUnits(isIdle: boolean): void {
    const { assignments, rounds, hasLocalThreads } = this;
    // Local threads have priority.
    while (assignments.size < this.targetCount && (!hasLocalThreads || rounds.isSearching)) {
      const assignment = rounds.assignRemoteUnit();
      if (!assignment) break;
      assignments.add(assignment);
    }
    const last = hasLocalThreads && isIdle && [...assignments].findLast(({ id }) => rounds.isAssigned(id));
    if (!last) return;
    rounds.reclaimUnit(last);
    this.listener.wake();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const removals = Promise.allSettled([...this.assignments].map(this.removeJob, this));
    await Promise.race([removals, setTimeout(CLOSE_TIMEOUT_MS, null, { ref: false })]);
  }

  private openQueue(): Queue<QueuedUnit> {
    const { bullmq, redis } = this.connection;
    const options = { connection: redis, skipVersionCheck: true, streams: { events: { maxLen: 10 } } };
    return new bullmq.Queue<QueuedUnit>(QUEUE_NAME, options).on('error', (error) => this.warn(error));
  }

  private getJobId({ id }: WorkAssignment): string {
    return `${this.runId}-${id}`;
  }

  private async pollJobs(): Promise<void> {
    while (!this.isClosed) {
      const outcomes = await Promise.allSettled([...this.assignments].map(this.reconcileJob, this));
      const activeCount = outcomes.filter((job) => job.status === 'fulfilled' && job.value).length;
      // Splitting a round loses duplicate detection, so a solver with threads splits only if a worker is connected.
      const isShared = !this.hasLocalThreads || (await this.queue.getWorkersCount().catch(() => 1)) > 0;
      this.targetCount = isShared ? MIN_QUEUED_UNITS + activeCount : 0;
      this.rounds.requestedUnitCount = this.targetCount;
      const rejection = outcomes.find((outcome) => outcome.status === 'rejected');
      if (rejection) this.warn(rejection.reason);
      await setTimeout(rejection ? RETRY_MS : POLL_MS, null, { ref: false });
    }
  }

  /** Posts, collects or removes the job of `assignment`. Returns whether a worker has started it. */
  private async reconcileJob(assignment: WorkAssignment): Promise<boolean> {
    const { queue, rounds } = this;
    const { redis } = this.connection;
    const jobId = this.getJobId(assignment);
    if (!rounds.isAssigned(assignment.id)) {
      await this.removeJob(assignment);
      this.assignments.delete(assignment);
      this.listener.wake();
      return false;
    }
    // A worker stores the result before its job is removed, so if neither exists the job must be posted.
    const state = await queue.getJobState(jobId);
    const stored = await redis.get(getResultKey(jobId));
    if (this.isClosed) return false;
    if (stored === null) {
      if (state !== 'unknown') return state === 'active';
      const data = { maze: this.maze, numbering: this.numbering, ...packAssignment(assignment) };
      await queue.add('unit', data, { jobId, removeOnComplete: true, removeOnFail: true });
      return false;
    }
    const result: JobResult = JSON.parse(stored);
    if ('failure' in result) {
      await redis.del(getResultKey(jobId));
      throw new Error(`a worker failed: ${result.failure}`);
    }
    rounds.submitResult(assignment.id, unpackResult(result.report));
    await this.reconcileJob(assignment);
    return true;
  }

  private async removeJob(assignment: WorkAssignment): Promise<void> {
    const jobId = this.getJobId(assignment);
    await Promise.all([this.queue.remove(jobId), this.connection.redis.del(getResultKey(jobId))]);
  }

  private warn({ message }: Error): void {
    if (this.isClosed || performance.now() < this.lastWarningMs + WARNING_INTERVAL_MS) return;
    this.lastWarningMs = performance.now();
    this.listener.warn(
      `the queue: ${message || 'the server is unreachable'}; the search goes on, and keeps trying it`,
    );
  }
}
