// An event's cards as its directory changes. Each file is read once, and the newest first.
import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { Attempt, CardFile } from '../../event/grading/attempt.js';
import { createFileWarner } from '../files/command-state.js';
import { readAttempts } from './attempt-files.js';
import { isResultsFile, listDirectory, type Submission } from './card-files.js';

/** A file that could not be opened may only have been locked. */
const RETRY_MS = 1000;

interface SeenFile extends CardFile {
  /** When its current version was first seen. Null if it existed at the first poll. */
  readonly seenAt: number | null;
}

interface TrackedFile extends SeenFile {
  readonly fingerprint: string;
  readonly changedAt: number;
  /** Until the first page of a changed file is read, those of the file as it was. */
  attempts: readonly Attempt[];
  readonly newAttempts: Attempt[];
  readonly pages: AsyncGenerator<Attempt[]>;
  retryAt: number;
}

/** `fingerprint` changes whenever `file` does. */
export function statFile(file: string): { fingerprint: string; changedAt: number; identity?: string } {
  try {
    const { size, mtimeMs, ctimeMs, ino } = statSync(file);
    const fingerprint = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    return { fingerprint, changedAt: ctimeMs, identity: `${ino} ${mtimeMs}` };
  } catch {
    // The error is reported when the file is read.
    return { fingerprint: '', changedAt: 0 };
  }
}

/** The `name` of a `CardFile`. */
export function getRelativeName(directory: string, file: string): string {
  return relative(directory, file).replaceAll(sep, '/');
}

export class CardsDirectory {
  /** Null before the first poll. */
  polledAt: number | null = null;
  private tracked = new Map<string, TrackedFile>();
  /** A stack: the last element is read next. */
  private pending: TrackedFile[] = [];

  constructor(private readonly directory: string) {}

  /** In order of name. */
  get files(): SeenFile[] {
    return [...this.tracked.values()];
  }

  get pendingCount(): number {
    return this.pending.length;
  }

  /** Lists the directory, and returns whether it changed. A change within the last `debounceMs` is deferred. */
  poll(debounceMs = 0): boolean {
    const [previous, now] = [this.tracked, Date.now()];
    const changed: TrackedFile[] = [];
    this.tracked = new Map();
    for (const submission of listDirectory(this.directory, () => true)) {
      const { file } = submission;
      const { fingerprint, changedAt, identity } = statFile(file);
      let entry = previous.get(file);
      const isSame = entry?.fingerprint === fingerprint;
      if (isSame ? now >= Number(entry?.retryAt) : Math.abs(Date.now() - changedAt) >= debounceMs) {
        entry = {
          name: getRelativeName(this.directory, file),
          seenAt: entry && isSame ? entry.seenAt : this.polledAt && now,
          identity,
          fingerprint,
          changedAt,
          attempts: entry?.attempts ?? [],
          newAttempts: [],
          pages: readPages(submission),
          retryAt: Infinity,
        };
        changed.push(entry);
      }
      if (entry) this.tracked.set(file, entry);
    }
    const current = new Set(this.tracked.values());
    for (const entry of this.pending) if (!current.has(entry)) void entry.pages.return(undefined);
    this.pending = [
      ...this.pending.filter((entry) => current.has(entry)),
      ...changed.sort((a, b) => a.changedAt - b.changedAt),
    ];
    this.polledAt = now;
    return changed.length > 0 || this.tracked.size !== previous.size;
  }

  /** Reads one more file, or one more page of a long one. */
  async readNext(): Promise<void> {
    const entry = this.pending[this.pending.length - 1];
    const page = await entry.pages.next();
    for (const attempt of page.value ?? []) entry.newAttempts.push(attempt);
    entry.attempts = entry.newAttempts;
    if (!page.done) return;
    if (entry.newAttempts.some(({ content }) => content === undefined)) entry.retryAt = Date.now() + RETRY_MS;
    this.pending.pop();
  }
}

async function* readPages(submission: Submission): AsyncGenerator<Attempt[]> {
  if (isResultsFile(submission.file))
    createFileWarner(submission.file)('skipped, since zoe verify wrote it', 1);
  else yield* readAttempts(submission);
}
