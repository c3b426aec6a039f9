import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hasIdentifier } from '../../common/binary-file.js';
import { InputError } from '../../common/input-error.js';
import { Budget } from '../../search/budget.js';
import type { DistanceTable, Predecessors } from '../../search/distances.js';
import { buildDistanceTable, getDistance } from '../../search/distances.js';
import type { Limits } from '../../search/limits.js';
import type { Abstraction, PatternDatabase } from '../../search/pattern-database.js';
import { DistanceTableHeuristic, validateAbstraction } from '../../search/pattern-database.js';
import type { StoredDatabase } from '../../search/pattern-database-file.js';
import { DATABASE_FORMAT, decodeDatabase, encodeDatabase } from '../../search/pattern-database-file.js';
import type { ProgressOptions } from '../../search/progress.js';
import { readBytes, writeAtomically } from '../files/files.js';

export interface PatternCacheOptions extends Limits, ProgressOptions {
  /**
   * A version string, which you must change whenever the abstraction changes. A file with the same key is validated
   * against a sample of the moves only. Default: none, so every move is validated.
   */
  readonly key?: string;
}

const MAX_FILE_MEGABYTES = 2047;
const SAMPLED_STATES = 4096;

/**
 * Returns `patternDatabase(abstraction, options)`, cached in `file`. The file is reused only if the size, goals and
 * moves of `abstraction` are unchanged. A stale or corrupt file is rebuilt. A limit throws LimitReached.
 *
 * @example
 * cachedPatternDatabase('corners.zoep', abstraction);
 */
export function cachedPatternDatabase(
  file: string,
  abstraction: Abstraction,
  options: PatternCacheOptions = {},
): PatternDatabase {
  validateAbstraction(abstraction);
  const { key = '' } = options;
  if (typeof key !== 'string') throw new TypeError(`key must be a string, not ${typeof key}`);
  const path = resolve(file);
  const budget = new Budget(options);
  const computeDigest = (table: DistanceTable, sampleSize: number): string =>
    digestAbstraction(abstraction, table, sampleSize, budget);

  let stored = readDatabase(path, abstraction.size);
  if (stored) {
    budget.allocator.assertAvailable(stored.table.byteLength);
    const hasSameKey = key !== '' && key === stored.key;
    const isCurrent =
      stored.someMoves === computeDigest(stored.table, SAMPLED_STATES) &&
      (hasSameKey || stored.allMoves === computeDigest(stored.table, Infinity));
    if (!isCurrent) stored = null;
    else if (key !== '' && !hasSameKey) writeDatabase(path, { ...stored, key });
  }
  if (!stored) {
    const table = buildDistanceTable(abstraction, budget);
    const [allMoves, someMoves] = [Infinity, SAMPLED_STATES].map((size) => computeDigest(table, size));
    stored = { table, key, allMoves, someMoves };
    writeDatabase(path, stored);
  }
  return new DistanceTableHeuristic(abstraction, stored.table);
}

function readDatabase(file: string, size: number): StoredDatabase | null {
  if (!existsSync(file)) return null;
  const bytes = readBytes(file, MAX_FILE_MEGABYTES);
  if (bytes.length > 0 && !hasIdentifier(bytes, DATABASE_FORMAT))
    throw new InputError('this is not a pattern database, so it is not replaced', undefined, file);
  try {
    const stored = decodeDatabase(bytes);
    return stored.table.length === size ? stored : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Failure is only a warning, since the table is still usable. */
function writeDatabase(file: string, database: StoredDatabase): void {
  try {
    if (database.table.byteLength >= MAX_FILE_MEGABYTES * 2 ** 20) throw new Error('it is larger than 2 GB');
    mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, encodeDatabase(database));
  } catch (error) {
    process.emitWarning(`the pattern database was not saved: ${(error as Error).message}`);
  }
}

/**
 * Hashes the size, the goals and the moves into about `sampleSize` of the states with a finite distance. The backward
 * search reads nothing else, so abstractions that agree on all of those have equal tables.
 */
function digestAbstraction(
  abstraction: Abstraction,
  table: DistanceTable,
  sampleSize: number,
  budget: Budget,
): string {
  const { size, goals } = abstraction;
  const digest = new MoveDigest();
  digest.add(size, goals.length);
  for (let i = 0; i < goals.length; i++) digest.add(goals[i], 0);
  const stride = Math.floor(size / sampleSize);
  for (let index = 0; index < size; index++) {
    if (getDistance(table, index) === Infinity) continue;
    budget.tick();
    abstraction.predecessors(index, digest);
    // A cost of -1 is invalid, so it terminates the state's list.
    digest.add(index, -1);
    index += stride;
  }
  return digest.toHex();
}

/** SHA-256 of pairs of doubles: a move is its origin and its cost. */
class MoveDigest implements Predecessors {
  private readonly hash = createHash('sha256');
  private readonly pairs = new Float64Array(1 << 13);
  private size = 0;

  add(from: number, cost = 1): void {
    const { pairs } = this;
    pairs[this.size++] = from;
    pairs[this.size++] = cost;
    if (this.size < pairs.length) return;
    this.hash.update(pairs);
    this.size = 0;
  }

  toHex(): string {
    return this.hash.update(this.pairs.subarray(0, this.size)).digest('hex');
  }
}
