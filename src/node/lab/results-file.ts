// A saved experiment: a line of JSON for each run. docs/heuristics.md describes the format.
import { appendFileSync, existsSync, truncateSync } from 'node:fs';
import { InputError } from '../../common/input-error.js';
import type { InstanceResults, Row } from '../../search/lab/rows.js';
import { createRow, formatRunLabel, toRecord } from '../../search/lab/rows.js';
import type { InstanceMetadata } from '../../search/lab/suite.js';
import { createFileWarner } from '../files/command-state.js';
import { annotateErrors } from '../files/file-errors.js';
import { readBytes } from '../files/files.js';

const FORMAT = 'zoe-bench';
const VERSION = 1;
const LINE_PREFIX = `{"format":"${FORMAT}"`;
const MAX_MEGABYTES = 500;
const LINE_FEED = 10;
/** JSON cannot represent Infinity, so these fields store it as a string. */
const INFINITE_FIELDS = ['startEstimate', 'lowerBound'] as const;

/** Identifies a saved row. */
export interface RunOrigin {
  readonly subject: InstanceMetadata;
  /** The instance's index in its experiment, and the run's index in its instance. */
  readonly order: readonly [number, number];
  readonly instanceDigest: string;
  /** Of the heuristic, the limits, the checks and Zoe's version. */
  readonly runDigest: string;
}

type SavedRun = RunOrigin & { readonly row: Row };

function getInstanceKey({ name, fields }: InstanceMetadata): string {
  return JSON.stringify([name, fields]);
}

/** Returns the infinite fields of `row`, each converted by `convert`. */
function convertInfinities(row: Partial<Row>, convert: (value: unknown) => string | number): object {
  const fields = INFINITE_FIELDS.filter((field) => `${row[field]}` === 'Infinity');
  return Object.fromEntries(fields.map((field) => [field, convert(Infinity)]));
}

export class ResultsFile {
  /** The latest line of each run, by instance and then by label. */
  private readonly instances = new Map<string, Map<string, SavedRun>>();
  /** Terminates or truncates an incomplete last line before the next append. */
  private repairTail: (() => void) | null = null;

  /** Reads `file`. A missing file counts as empty unless `mustExist`. */
  constructor(
    private readonly file: string,
    mustExist: boolean,
  ) {
    if (mustExist || existsSync(file))
      annotateErrors(file, () => this.parseLines(readBytes(file, MAX_MEGABYTES)));
  }

  /** Returns the saved row for `label`, if both digests match. */
  findRow({ subject, instanceDigest, runDigest }: RunOrigin, label: string): Row | undefined {
    const saved = this.instances.get(getInstanceKey(subject))?.get(label);
    return saved?.instanceDigest === instanceDigest && saved.runDigest === runDigest ? saved.row : undefined;
  }

  appendRow(origin: RunOrigin, row: Row): void {
    const fields = { ...toRecord(origin.subject, row), ...row, ...convertInfinities(row, String) };
    const line = JSON.stringify({ format: FORMAT, formatVersion: VERSION, ...fields, origin });
    annotateErrors(this.file, () => {
      this.repairTail?.();
      this.repairTail = null;
      appendFileSync(this.file, `${line}\n`, { flush: true });
    });
  }

  /** All saved rows, except those whose `instanceDigest` differs from the instance's latest. */
  get results(): InstanceResults[] {
    return [...this.instances.values()]
      .map((runs) => {
        const saved = [...runs.values()];
        const latest = saved.at(-1) as SavedRun;
        const current = saved.filter(({ instanceDigest }) => instanceDigest === latest.instanceDigest);
        return { ...latest, rows: current.sort((a, b) => a.order[1] - b.order[1]).map(({ row }) => row) };
      })
      .sort((a, b) => a.order[0] - b.order[0]);
  }

  private parseLines(bytes: Uint8Array): void {
    const lines = new TextDecoder().decode(bytes).split('\n');
    for (const [i, text] of lines.map((line) => line.trim()).entries()) {
      if (text === '') continue;
      const isLast = i === lines.length - 1;
      const saved = parseLine(text, i + 1);
      if (saved) {
        const runs = this.instances.getOrInsert(getInstanceKey(saved.subject), new Map());
        runs.delete(formatRunLabel(saved.row));
        runs.set(formatRunLabel(saved.row), saved);
        if (isLast) this.repairTail = () => appendFileSync(this.file, '\n');
      } else if (isLast) this.repairTail = () => truncateSync(this.file, bytes.lastIndexOf(LINE_FEED) + 1);
      else createFileWarner(this.file)('skipped a line that was cut off', i + 1);
    }
  }
}

/** Returns null for a truncated line, and throws InputError for any other invalid one. */
function parseLine(text: string, line: number): SavedRun | null {
  const formatError = new InputError('this is not a line of results from zoe bench', line);
  let parsed: Record<string, unknown> & Partial<Row> & { origin?: RunOrigin };
  try {
    parsed = JSON.parse(text) ?? {};
  } catch {
    if (text.startsWith(LINE_PREFIX) || LINE_PREFIX.startsWith(text)) return null;
    throw formatError;
  }
  const { format, formatVersion, origin, status, ...fields } = parsed;
  if (format !== FORMAT) throw formatError;
  if (formatVersion !== VERSION)
    throw new InputError(`these results are of version ${formatVersion}, which needs a later Zoe`, line);
  const hasValidOrigin =
    typeof origin?.subject?.name === 'string' &&
    Array.isArray(origin.subject.columns) &&
    Array.isArray(origin.order);
  if (!hasValidOrigin || typeof status !== 'string' || typeof fields.algorithm !== 'string')
    throw formatError;
  return { ...origin, row: createRow({ ...fields, status, ...convertInfinities(fields, Number) }) };
}
