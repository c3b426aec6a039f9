// The terminal output and report files of `zoe bench`.
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../../common/input-error.js';
import { PLOT_PREFIX } from '../../../common/plot.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { writeAtomically } from '../../../node/files/files.js';
import { formatLatexSummary } from '../../../search/lab/latex.js';
import { buildPlotData, renderReportPage } from '../../../search/lab/page.js';
import {
  drawComparisonPlot,
  drawExpansionsPlot,
  drawSolvedPlot,
  METRIC_LABELS,
  type Metric,
} from '../../../search/lab/plots.js';
import { formatResultsCsv, type InstanceResults } from '../../../search/lab/rows.js';
import { buildNotes, buildRunTable, buildSummaryTable, type Table } from '../../../search/lab/tables.js';
import { reportInputError } from '../../command.js';
import { formatTable } from '../../table.js';
import { applyStyle, escapeControls, printLines } from '../../terminal.js';

export type ReportFiles = Partial<Record<'csv' | 'html' | 'latex' | 'svg', string>>;

export function declareReports({ csv, html, latex, svg }: ReportFiles): void {
  for (const output of [csv, html, latex]) if (output !== undefined) declareOutput(output);
  if (svg === undefined) return;
  if (/\.svg$/i.test(svg) || annotateErrors(svg, () => statSync(svg, { throwIfNoEntry: false })?.isFile()))
    throw new InputError('--svg must name a directory, which gets a file for each plot', undefined, svg);
  declareOutput(existsSync(svg) ? join(svg, 'expansions.svg') : join(dirname(svg), basename(svg)));
}

/** Calls `action`, and reports an InputError without aborting the command. Returns whether it succeeded. */
export function runNonFatal(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    reportInputError(error);
    return false;
  }
}

export function writeReports(
  results: readonly InstanceResults[],
  files: ReportFiles,
  baseline?: string,
): void {
  const writeReport = (file: string | undefined, render: () => string): void => {
    if (file !== undefined) runNonFatal(() => writeAtomically(file, render()));
  };
  const readPageScript = (): string => readFileSync(new URL('./bench-page.js', import.meta.url), 'utf8');
  writeReport(files.csv, () => formatResultsCsv(results));
  writeReport(files.html, () => renderReportPage(results, readPageScript(), baseline));
  writeReport(files.latex, () => formatLatexSummary(buildSummaryTable(results, baseline)));
  const directory = files.svg;
  if (directory === undefined) return;
  if (!runNonFatal(() => annotateErrors(directory, () => mkdirSync(directory, { recursive: true })))) return;
  for (const [name, plot] of drawPlots(results, baseline)) {
    const file = join(directory, `${name}.svg`);
    writeReport(file, () => {
      if (existsSync(file) && !annotateErrors(file, () => readFileSync(file, 'utf8')).startsWith(PLOT_PREFIX))
        throw new InputError('this is not a plot of zoe bench, so it is not replaced', undefined, file);
      return plot;
    });
  }
}

/** Returns SVG by file name: two plots of all runs, and one for each metric of each run against `baseline`. */
function drawPlots(results: readonly InstanceResults[], baseline?: string): Map<string, string> {
  const data = buildPlotData(results, baseline);
  if (data.series.length === 0) return new Map();
  const plots = new Map([
    ['expansions', drawExpansionsPlot(data)],
    ['solved', drawSolvedPlot(data)],
  ]);
  for (const [i, { label }] of data.series.entries()) {
    if (i === data.baseline) continue;
    const words = label.toLowerCase().match(/[a-z\d]+/g);
    const slug = words?.join('-').slice(0, 80);
    for (const metric of Object.keys(METRIC_LABELS) as Metric[]) {
      const name = `versus-${slug}-${metric}`;
      const uniqueName = plots.has(name) ? `${name}-${i + 1}` : name;
      plots.set(uniqueName, drawComparisonPlot(data, data.baseline, i, metric));
    }
  }
  return plots;
}

export function printInstance(results: InstanceResults): void {
  const { subject, rows } = results;
  const title = formatTitle(subject.title ?? subject.name);
  if (rows[0].status === 'unreadable') printLines(`${title}: unreadable`, '');
  else printLines(title, ...formatLines(buildRunTable(results)), ...buildNotes(rows).map(escapeControls), '');
}

export function printSummary(results: readonly InstanceResults[], baseline?: string): void {
  const table = buildSummaryTable(results, baseline);
  if (table.cells.length > 1) printLines(formatTitle(table.title), ...formatLines(table), ...table.notes);
}

function formatTitle(title: string): string {
  return applyStyle('bold', escapeControls(title));
}

function formatLines({ columns, cells }: Table): string[] {
  const escapedCells = cells.map((row) => row.map(escapeControls));
  return formatTable(columns, escapedCells);
}
