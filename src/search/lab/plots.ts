// The three plots of a report. The page's script also runs this module, so its input is plain JSON.
import type { Point } from '../../common/plot.js';
import { createCategoryAxis, createLinearAxis, createLogAxis, drawPlot } from '../../common/plot.js';

/** One run on one instance. Unless `answered`, the metrics are those at the time that it stopped. */
interface Mark {
  readonly answered: boolean;
  readonly expanded: number | null;
  readonly ms: number | null;
}

export interface PlotData {
  /** The domain's noun for an instance. */
  readonly noun: string;
  readonly instances: readonly string[];
  /** `marks` is indexed by instance, with null where the run is absent. */
  readonly series: readonly { readonly label: string; readonly marks: readonly (Mark | null)[] }[];
}

export const METRIC_LABELS = { expanded: 'states expanded', ms: 'milliseconds, with set-up' };
export type Metric = keyof typeof METRIC_LABELS;

/** Values are clamped to these, since a log scale cannot show 0. */
const MIN_VALUES = { expanded: 1, ms: 0.001 };
const MAX_NAME_LENGTH = 36;
const MAX_NAMED_POINTS = 12;

function truncateName(name: string): string {
  const characters = [...name];
  return characters.length > MAX_NAME_LENGTH
    ? `${characters.slice(0, MAX_NAME_LENGTH / 2).join('')}…${characters.slice(1 - MAX_NAME_LENGTH / 2).join('')}`
    : name;
}

function getMetricValue(mark: Mark | null, metric: Metric): number | null {
  const value = mark?.[metric] ?? null;
  return value === null ? null : Math.max(value, MIN_VALUES[metric]);
}

function getMetricValues(series: PlotData['series'], metric: Metric): number[] {
  return series.flatMap(({ marks }) => marks.flatMap((mark) => getMetricValue(mark, metric) ?? []));
}

export function drawExpansionsPlot({ instances, series }: PlotData): string {
  const plotSeries = series.map(({ label, marks }, runIndex) => ({
    label: truncateName(label),
    markers: marks.flatMap((mark, i): Point[] => {
      const x = getMetricValue(mark, 'expanded');
      const y = i + (runIndex + 1) / (series.length + 1) - 0.5;
      const title = `${label} on ${instances[i]}: ${mark?.expanded}`;
      return x === null ? [] : [{ x, y, hollow: !mark?.answered, title }];
    }),
  }));
  const marks = series.flatMap((entry) => entry.marks).filter((mark) => mark !== null);
  const notes = [
    marks.some(({ answered, expanded }) => !answered && expanded !== null) &&
      'A hollow marker shows how far a run came before a limit stopped it.',
    marks.some(({ expanded }) => expanded === null) &&
      'A run that failed, or was stopped before it searched, has no marker.',
  ];
  const bandHeight = Math.max(7 * (series.length + 1), Math.max(19 * series.length, 80) / instances.length);
  return drawPlot({
    title: 'Expansions by heuristic',
    x: createLogAxis('States expanded', getMetricValues(series, 'expanded')),
    y: createCategoryAxis(instances.map(truncateName)),
    width: 520,
    height: Math.round(bandHeight * instances.length),
    series: plotSeries,
    notes: notes.filter((note) => note !== false),
  });
}

export function drawSolvedPlot({ noun, instances, series }: PlotData): string {
  const x = createLogAxis(`Milliseconds for each ${noun}, with set-up`, getMetricValues(series, 'ms'));
  const hasNoAnswers = series.every(({ marks }) => marks.every((mark) => !mark?.answered));
  const plotSeries = series.map(({ label, marks }) => {
    const times = marks
      .flatMap((mark) => (mark?.answered && getMetricValue(mark, 'ms')) || [])
      .sort((a, b) => a - b);
    const markers = times.map((time, i) => ({ x: time, y: i + 1 }));
    const steps = markers.flatMap((point) => [{ ...point, y: point.y - 1 }, point]);
    const line = [{ x: x.domain[0], y: 0 }, ...steps, { x: x.domain[1], y: times.length }];
    const limitMarkers = getMetricValues([{ label, marks }], 'ms').map((x) => ({ x, y: 0, hollow: true }));
    const legend = `${truncateName(label)} (${times.length})`;
    return { label: legend, line, markers: hasNoAnswers ? limitMarkers : markers };
  });
  const y = createLinearAxis(`Answered, of ${instances.length}`, instances.length, {
    rounded: false,
    integer: true,
  });
  const notes = hasNoAnswers
    ? [`No run answered any ${noun}. A hollow marker shows when a limit stopped one.`]
    : [];
  return drawPlot({
    title: 'Answered against time',
    x,
    y,
    width: 520,
    height: 300,
    series: plotSeries,
    notes,
  });
}

/** Draws a scatter plot of `metric` for two series. An unanswered run is drawn at its axis's maximum. */
export function drawComparisonPlot(
  { noun, instances, series }: PlotData,
  firstIndex: number,
  secondIndex: number,
  metric: Metric,
): string {
  const pair = [series[firstIndex], series[secondIndex]];
  const [x, y] = pair.map(({ label }) =>
    createLogAxis(`${truncateName(label)}: ${METRIC_LABELS[metric]}`, getMetricValues(pair, metric)),
  );
  const markers = instances.flatMap((title, i): Point[] => {
    const marks = pair.map((entry) => entry.marks[i]);
    if (marks.includes(null)) return [];
    const [xValue, yValue] = marks.map(
      (mark) => (mark?.answered && getMetricValue(mark, metric)) || x.domain[1],
    );
    const label = instances.length <= MAX_NAMED_POINTS ? truncateName(title) : undefined;
    return [{ x: xValue, y: yValue, hollow: marks.some((mark) => !mark?.answered), title, label }];
  });
  const notes = [
    markers.length === 0
      ? `No ${noun} has both runs.`
      : `Below the dashed line, ${truncateName(pair[1].label)} does better.`,
    markers.some(({ hollow }) => hollow) &&
      'A hollow marker on the top or right edge is a run with no answer.',
  ];
  return drawPlot({
    title: `${truncateName(pair[1].label)} against ${truncateName(pair[0].label)}`,
    x,
    y,
    width: 440,
    height: 440,
    series: [{ markers }, { line: x.domain.map((end) => ({ x: end, y: end })) }],
    notes: notes.filter((note) => note !== false),
  });
}
