// Aggregates runs across instances.
import { InputError, quoteText } from '../../common/input-error.js';
import { formatRunLabel, type InstanceResults, isAnswered, type Row, type Run } from './rows.js';

/** An algorithm and heuristic. `rows` is indexed by instance, and undefined where it did not run. */
export interface RunSeries {
  readonly label: string;
  readonly rows: readonly (Row | undefined)[];
}

export function buildSeries(results: readonly InstanceResults[]): RunSeries[] {
  const byLabel = results.map(
    ({ rows }) =>
      new Map(rows.filter((row) => row.algorithm !== null).map((row) => [formatRunLabel(row), row])),
  );
  const labels = new Set(byLabel.flatMap((rows) => [...rows.keys()]));
  return [...labels].map((label) => ({ label, rows: byLabel.map((rows) => rows.get(label)) }));
}

function hasAnswer(row: Row | undefined): row is Row {
  return row !== undefined && isAnswered(row);
}

/** Returns the label of the one run whose label, heuristic or algorithm is `name`. Otherwise throws InputError. */
export function findRunLabel(name: string, runs: readonly Pick<Row, keyof Run>[]): string {
  const normalizeLabel = (text: string | null): string | undefined =>
    text?.toLowerCase().replace(/\s+/g, ' ').replace('×', 'x');
  const findLabels = (getField: (run: Pick<Row, keyof Run>) => string | null): string[] => {
    const matches = runs.filter((run) => normalizeLabel(getField(run)) === normalizeLabel(name.trim()));
    return [...new Set(matches.map(formatRunLabel))];
  };
  const byField = [
    findLabels(formatRunLabel),
    findLabels((run) => run.heuristic),
    findLabels((run) => run.algorithm),
  ];
  const labels = byField.find((matches) => matches.length > 0);
  if (labels?.length === 1) return labels[0];
  const choices = (labels ?? [...new Set(runs.map(formatRunLabel))]).map(quoteText).join(', ');
  throw new InputError(`${quoteText(name)} names ${labels ? 'several runs' : 'no run'}: choose ${choices}`);
}

/** Returns the series of `baselineLabel`. Default: BFS or, if BFS answered nothing, the first series that did. */
export function selectBaseline(series: readonly RunSeries[], baselineLabel?: string): RunSeries | undefined {
  if (baselineLabel !== undefined)
    return series.find(({ label }) => label === baselineLabel) ?? { label: baselineLabel, rows: [] };
  const answered = series.filter(({ rows }) => rows.some(hasAnswer));
  return answered.find(({ label }) => label === 'bfs') ?? answered[0] ?? series[0];
}

export interface Summary {
  readonly label: string;
  readonly answeredCount: number;
  readonly runCount: number;
  /** The number of its instances that it or the baseline did not answer. */
  readonly excludedCount: number;
  /** Relative to the baseline, over the included instances. Ratios are geometric means, and `extraCost` is a sum. */
  readonly expansionRatio: number | null;
  readonly speedUp: number | null;
  readonly extraCost: number | null;
}

export function summariseResults(
  results: readonly InstanceResults[],
  baselineLabel?: string,
): { baseline: string; summaries: Summary[] } {
  const series = buildSeries(results);
  const baseline = selectBaseline(series, baselineLabel);
  const summaries = series.map(({ label, rows }) => {
    const pairs = rows
      .map((row, i) => [row, baseline?.rows[i]])
      .filter((pair): pair is Row[] => pair.every(hasAnswer));
    const sumPairs = (getTerm: (row: Row, base: Row) => number): number =>
      pairs.reduce((sum, [row, base]) => sum + getTerm(row, base), 0);
    const computeMeanRatio = (getMetric: (row: Row) => number): number =>
      Math.exp(sumPairs((row, base) => Math.log(getMetric(base) / getMetric(row))) / pairs.length);
    const runCount = rows.filter(Boolean).length;
    const hasPairs = pairs.length > 0;
    return {
      label,
      answeredCount: rows.filter(hasAnswer).length,
      runCount,
      excludedCount: runCount - pairs.length,
      expansionRatio: hasPairs ? computeMeanRatio((row) => row.expanded || 1) : null,
      speedUp: hasPairs ? computeMeanRatio((row) => row.ms as number) : null,
      extraCost: hasPairs ? sumPairs((row, base) => (row.cost ?? 0) - (base.cost ?? 0)) : null,
    };
  });
  return { baseline: baseline?.label ?? 'bfs', summaries };
}
