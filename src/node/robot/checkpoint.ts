import { existsSync } from 'node:fs';
import { InputError } from '../../common/input-error.js';
import { createCheckpointEncoder, decodeCheckpoint } from '../../robot/exact/checkpoint-file.js';
import type { ExactSearch, Snapshot } from '../../robot/exact/search.js';
import type { Maze } from '../../robot/model/maze.js';
import { annotateErrors } from '../files/file-errors.js';
import { readBytes, writeAtomically } from '../files/files.js';

// The interval grows with the time that a save takes, up to a maximum that limits what a kill can lose.
const MIN_INTERVAL_MS = 1000;
const MAX_INTERVAL_MS = 4000;
const INTERVAL_TO_SAVE_RATIO = 8;
const MAX_MEGABYTES = 2000;

/** A file to which a search periodically saves its snapshot. */
export class Checkpoint {
  /** The snapshot that the file held when it was opened. */
  readonly saved?: Snapshot;
  private encode?: (snapshot: Snapshot) => Uint8Array;
  private nextSaveMs = -Infinity;
  private isFailing = false;

  constructor(
    private readonly path: string,
    private readonly maze: Maze,
    private readonly warn: (message: string) => void,
  ) {
    if (existsSync(path))
      this.saved = annotateErrors(path, () => decodeCheckpoint(maze, readBytes(path, MAX_MEGABYTES)));
  }

  saveIfDue(search: ExactSearch): void {
    if (performance.now() >= this.nextSaveMs) this.save(search);
  }

  /** Throws InputError if the first write fails. A later failure only warns, so that the search can finish. */
  save(search: ExactSearch): void {
    const startMs = performance.now();
    this.encode ??= createCheckpointEncoder(this.maze, search.tables);
    try {
      writeAtomically(this.path, this.encode(search.createSnapshot()));
      if (this.isFailing) this.warn(`${this.path}: the checkpoint is being saved again`);
      this.isFailing = false;
    } catch (error) {
      if (!(error instanceof InputError) || this.nextSaveMs === -Infinity) throw error;
      if (!this.isFailing)
        this.warn(`${error.message}; the search goes on, and keeps trying to save its checkpoint`);
      this.isFailing = true;
    }
    const now = performance.now();
    this.nextSaveMs =
      now + Math.min(MAX_INTERVAL_MS, Math.max(MIN_INTERVAL_MS, INTERVAL_TO_SAVE_RATIO * (now - startMs)));
  }
}
