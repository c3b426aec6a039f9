// Watches an event's directory by polling, since shared and synced drives send no change notifications.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../../common/input-error.js';
import type { ArrivalLog } from '../../../event/grading/arrivals.js';
import { isBoard } from '../../../event/grading/board-page.js';
import type { Board } from '../../../event/grading/results.js';
import { type CardsDirectory, statFile } from '../../../node/event/cards-directory.js';
import { getEventPaths, getMazePath } from '../../../node/event/event-directory.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { assertReplaceable, isReplaceable } from '../../../node/files/file-guard.js';
import { writeAtomically } from '../../../node/files/files.js';
import { abortOnSignals } from '../../../node/signals.js';
import { printWarning } from '../../terminal.js';
import { buildReport, type GradingContext, type Report, type ReportPrinter } from './report.js';

const POLL_MS = 200;
/** A file unchanged for this long is assumed to be complete. If it changes later, it is read again. */
const DEBOUNCE_MS = 100;
/** A board is rewritten at this interval even with no change, so that its page can detect a stopped watch. */
const HEARTBEAT_MS = 3000;

export interface WatchOptions {
  readonly directory: string;
  readonly context: GradingContext;
  loadContext(previous: GradingContext): Promise<GradingContext>;
  /** Already polled once. */
  readonly cards: CardsDirectory;
  readonly arrivals: ArrivalLog;
  readonly printer: ReportPrinter;
  readonly writers: readonly { isBoard: boolean; write(report: Report, state: Board['watch']): void }[];
}

/** Runs until Ctrl-C. Invalid settings and failed writes are reported, and do not stop it. */
export async function watchEvent({ context, ...options }: WatchOptions): Promise<Report> {
  const { directory, loadContext, cards, arrivals, printer, writers } = options;
  const stop = abortOnSignals();
  const reportedErrors = new Set<string>();
  const reportError = (error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
    if (!reportedErrors.has(error.message)) printWarning(`${error.message}. The watch goes on`);
    reportedErrors.add(error.message);
  };

  const toIsoDate = (time: number | null): string => new Date(Number(time)).toISOString();
  const initialArrival = { seen: toIsoDate(cards.polledAt), after: arrivals.watched };
  const saveArrivals = (): void => writeAtomically(getEventPaths(directory).arrivals, arrivals.format());
  let report = buildReport(context, cards, arrivals);
  const outputs = writers.map(({ isBoard, write }) => ({
    isBoard,
    write: (): void => write(report, stop.aborted ? 'stopped' : 'on'),
  }));
  // A failed write stays pending, and does not block the others.
  const pendingWrites = new Set<() => void>();
  const flushWrites = (): void => {
    for (const write of pendingWrites)
      try {
        write();
        pendingWrites.delete(write);
      } catch (error) {
        reportError(error);
      }
  };

  let fingerprint = fingerprintEvent(directory, context);
  let heartbeatAt = 0;
  for (let hasChanged = true; ; hasChanged = cards.poll(DEBOUNCE_MS)) {
    if (fingerprint !== fingerprintEvent(directory, context)) {
      fingerprint = fingerprintEvent(directory, context);
      reportedErrors.clear();
      hasChanged = true;
      context = (await loadContext(context).catch(reportError)) ?? context;
    }
    // A backlog is read in time slices, so that a new card waits for at most one page of it.
    const deadline = performance.now() + POLL_MS;
    while (cards.pendingCount > 0 && performance.now() < deadline) {
      await cards.readNext();
      hasChanged = true;
    }

    for (const file of hasChanged ? cards.files : []) {
      const arrival = file.seenAt === null ? initialArrival : { seen: toIsoDate(file.seenAt) };
      for (const attempt of file.attempts)
        if (arrivals.recordArrival(file, attempt, arrival)) pendingWrites.add(saveArrivals);
    }
    if (cards.pendingCount === 0) arrivals.watched = toIsoDate(cards.polledAt);
    if (stop.aborted) pendingWrites.add(saveArrivals);
    if (hasChanged) {
      report = buildReport(context, cards, arrivals);
      printer.print(report);
    }
    const isHeartbeat = stop.aborted || performance.now() >= heartbeatAt;
    if (isHeartbeat) heartbeatAt = performance.now() + HEARTBEAT_MS;
    for (const { isBoard, write } of outputs)
      if (hasChanged || (isBoard && isHeartbeat)) pendingWrites.add(write);
    flushWrites();
    if (stop.aborted) return report;
    await sleep(cards.pendingCount > 0 ? 0 : POLL_MS);
  }
}

/** Includes the mazes directory, to detect the creation of a maze that the settings already name. */
function fingerprintEvent(directory: string, { grader }: GradingContext): string {
  const mazes = grader.event.mazes.map((maze) => getMazePath(directory, maze));
  const { settings, rulings } = getEventPaths(directory);
  return [settings, rulings, join(directory, 'mazes'), ...mazes]
    .map((file) => statFile(file).fingerprint)
    .join();
}

const containsBoard = (bytes: Buffer): boolean => isBoard(bytes.toString());

/** The user never named this file, so it may be a page of their own. */
export function checkDefaultBoard(file: string): void {
  annotateErrors(file, () => assertReplaceable(file, containsBoard, 'move it, or name the board with -o'));
}

/** If another file has replaced the board during a watch, renames it so that the board can be written. */
export function backUpForeignPage(file: string): void {
  if (annotateErrors(file, () => isReplaceable(file, containsBoard))) return;
  const backupPath = file.replace(/\.html$/, `-${Date.now()}$&`);
  annotateErrors(file, () => renameSync(file, backupPath));
  printWarning(`${file} was replaced by a file that Zoe did not write, which is now ${backupPath}`);
}
