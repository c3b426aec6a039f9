// The report's tables and notes as plain text, shared by the terminal, HTML and LaTeX output.

import { formatCount, formatInteger } from '../../common/counts.js';
import { MEGABYTE } from '../limits.js';
import { formatRunLabel, type InstanceResults, type Row } from './rows.js';
import { summariseResults } from './summary.js';

export interface Table {
  readonly columns: readonly { readonly title: string; readonly isNumeric: boolean }[];
  readonly cells: string[][];
}

type Column<T> = readonly [title: string, isNumeric: boolean, formatCell: (item: T) => string];

function buildTable<T>(items: readonly T[], columns: readonly Column<T>[]): Table {
  return {
    columns: columns.map(([title, isNumeric]) => ({ title, isNumeric })),
    cells: items.map((item) => columns.map(([, , formatCell]) => formatCell(item))),
  };
}

/** Rounds to an integer from 100, to three significant digits from 1, and to two below 1. */
function formatNumber(value: number | null, unit = ''): string {
  if (value === null) return '-';
  const digits =
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: value < 1 ? 2 : 3 };
  return value.toLocaleString('en', digits) + unit;
}

function formatTiming(ms: number | null, spread: number | null): string {
  return formatNumber(ms) + (spread === null ? '' : ` ±${Math.round(spread)}%`);
}

function formatCost(cost: number | null): string {
  return cost === null ? '-' : cost.toLocaleString('en', { maximumFractionDigits: 6 });
}

function formatVerdict({ heuristic, checked }: Row, holds: boolean | null): string {
  if (heuristic === null) return '-';
  return holds === null ? (checked === null ? '?' : 'none found') : holds ? 'yes' : 'no';
}

/** Returns the domain's terms for "instance" and "cost" if all `results` share them. */
export function getTerms(results: readonly InstanceResults[]): { instance: string; cost: string } {
  const words = results[0]?.subject.words;
  return words && results.every(({ subject }) => subject.words?.instance === words.instance)
    ? words
    : { instance: 'instance', cost: 'cost' };
}

export function buildRunTable(results: InstanceResults): Table {
  return buildTable(results.rows, [
    ['run', false, formatRunLabel],
    ['status', false, (row) => (row.stoppedBy ? `${row.stoppedBy} limit` : row.status)],
    [getTerms([results]).cost, true, (row) => formatCost(row.cost)],
    ['expanded', true, (row) => formatNumber(row.expanded)],
    ['before last f', true, (row) => formatNumber(row.expandedBeforeLastLayer)],
    ['generated', true, (row) => formatNumber(row.generated)],
    ['evaluated', true, (row) => formatNumber(row.evaluations)],
    ['reopened', true, (row) => formatNumber(row.reopened)],
    ['h(start)', true, (row) => formatNumber(row.startEstimate)],
    ['set-up ms', true, (row) => formatTiming(row.setupMs, row.setupSpread)],
    ['search ms', true, (row) => formatTiming(row.searchMs, row.searchSpread)],
    ['MB', true, (row) => formatNumber(row.bytes && row.bytes / MEGABYTE)],
    ['admissible', false, (row) => formatVerdict(row, row.admissible)],
    ['consistent', false, (row) => formatVerdict(row, row.consistent)],
  ]);
}

export interface SummaryTable extends Table {
  readonly title: string;
  /** Explanatory sentences shown under the table. */
  readonly notes: string[];
}

export function buildSummaryTable(results: readonly InstanceResults[], baselineLabel?: string): SummaryTable {
  const { baseline, summaries } = summariseResults(results, baselineLabel);
  const { instance, cost } = getTerms(results);
  const table = buildTable(summaries, [
    ['run', false, ({ label }) => label],
    ['answered', true, ({ answeredCount, runCount }) => `${answeredCount} of ${runCount}`],
    ['left out', true, ({ excludedCount }) => `${excludedCount}`],
    ['fewer expansions', true, ({ expansionRatio }) => formatNumber(expansionRatio, '×')],
    ['faster, with set-up', true, ({ speedUp }) => formatNumber(speedUp, '×')],
    [`total extra ${cost}`, true, ({ extraCost }) => formatCost(extraCost)],
  ]);
  const rows = results.flatMap((result) => result.rows).filter(({ algorithm }) => algorithm !== null);
  const countDistinct = (getKey: (row: Row) => unknown): number =>
    new Set(rows.map((row) => JSON.stringify(getKey(row)))).size;
  const maxJobs = rows.reduce((max, row) => Math.max(max, row.jobs ?? 1), 1);
  const machineCount = countDistinct((row) => row.machine);
  const notes = [
    `The two ratios are geometric means, and the extra ${cost} is a sum. Each leaves out any ${instance} that the run or the baseline did not answer.`,
    maxJobs > 1 && `Up to ${maxJobs} runs shared the machine, which can slow each of them.`,
    machineCount > 1 && `The times come from ${formatCount(machineCount, 'machine')}.`,
    countDistinct((row) => [row.limits, row.zoe]) > 1 &&
      'The runs differ in their limits or in the version of Zoe.',
  ];
  const title = `Against ${baseline === 'bfs' ? 'BFS' : baseline}`;
  return { ...table, title, notes: notes.filter((note) => note !== false) };
}

/** Returns the findings and caveats for the `rows` of one instance. */
export function buildNotes(rows: readonly Row[]): string[] {
  const notes = rows.flatMap(({ heuristic, declaredAdmissible, ...row }) => {
    const claim = declaredAdmissible ? ', though it says it is' : '';
    return [
      row.problem,
      row.whyNotAdmissible && `${heuristic} is not admissible${claim}. ${row.whyNotAdmissible}`,
      row.whyNotConsistent && `${heuristic} is not consistent. ${row.whyNotConsistent}`,
    ];
  });
  const undecided = rows.filter(
    (row) => row.heuristic !== null && !row.problem && (row.admissible === null || row.consistent === null),
  );
  const sampleSizes = undecided.flatMap(({ checked }) => checked ?? []);
  if (sampleSizes.length > 0)
    notes.push(
      `"none found": no counterexample in a sample of ${formatInteger(Math.min(...sampleSizes))} states or more. That is no proof.`,
    );
  if (sampleSizes.length < undecided.length)
    notes.push(
      '? marks a check that was left out, or reached a limit: --time-limit and --memory-limit give it more.',
    );
  const unproved = undecided.filter(({ admissible }) => admissible === null);
  if (unproved.some(({ status }) => status === 'optimal' || status === 'unsolvable'))
    notes.push('Where admissibility is not proved, optimal and unsolvable assume it.');
  if (rows.some(({ algorithm }) => algorithm === 'exact'))
    notes.push(
      'exact is the search of zoe solve, on one thread. It counts states of its own kind, so compare its time.',
    );
  const concurrentCount = rows.filter(({ jobs }) => (jobs ?? 1) > 1).length;
  if (concurrentCount > 0)
    notes.push(`${concurrentCount} of these times were taken while other runs shared the machine.`);
  notes.push(rows.find(({ remark }) => remark)?.remark);
  return [...new Set(notes.filter((note) => typeof note === 'string'))];
}
