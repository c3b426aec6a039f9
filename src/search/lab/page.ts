import { escapeMarkup } from '../../common/markup.js';
import type { PlotData } from './plots.js';
import { drawComparisonPlot, drawExpansionsPlot, drawSolvedPlot, METRIC_LABELS } from './plots.js';
import { type InstanceResults, isAnswered } from './rows.js';
import { buildSeries, selectBaseline } from './summary.js';
import { buildNotes, buildRunTable, buildSummaryTable, getTerms, type Table } from './tables.js';

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 88rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2.5rem 0 0.25rem } h3 { margin-bottom: 0.25rem; overflow-wrap: anywhere } p { margin: 0.25rem 0 0.75rem }
figure { margin: 1rem 0 2rem } svg { max-width: 100%; height: auto } figcaption { margin-left: 20px }
.table { overflow-x: auto } label { margin-right: 1rem; display: inline-block }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; margin-bottom: 0.5rem }
th, td { padding: 0.2rem 0.45rem; border-bottom: 1px solid #ddd; text-align: left; white-space: nowrap }
.number { text-align: right }`;

/** `baseline` is an index into `series`. */
type PageData = PlotData & { readonly baseline: number };

export function buildPlotData(allResults: readonly InstanceResults[], baselineLabel?: string): PageData {
  const results = allResults.filter(({ rows }) => rows.some((row) => row.algorithm !== null));
  const series = buildSeries(results);
  const names = results.map(({ subject }) => subject.shortName ?? subject.name);
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return {
    noun: getTerms(results).instance,
    instances: results.map(({ subject }, i) => (isShared(names[i]) && subject.title) || names[i]),
    series: series.map(({ label, rows }) => ({
      label,
      marks: rows.map((row) =>
        row ? { answered: isAnswered(row), expanded: row.expanded, ms: row.ms } : null,
      ),
    })),
    baseline: Math.max(0, series.indexOf(selectBaseline(series, baselineLabel) ?? series[0])),
  };
}

/** Renders a self-contained HTML report. `script` is the bundle of page-script.ts. */
export function renderReportPage(
  results: readonly InstanceResults[],
  script: string,
  baseline?: string,
): string {
  const data = buildPlotData(results, baseline);
  const summary = buildSummaryTable(results, baseline);
  const conditions = results
    .flatMap(({ rows }) => rows)
    .flatMap(({ zoe, machine, limits }) =>
      limits
        ? `Zoe ${zoe} on ${machine}. Each run had ${limits.timeLimit} s and ${limits.memoryLimit} MB.`
        : [],
    );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Zoe bench</title>
<style>${STYLE}</style>
<main>
<h1>Heuristics compared</h1>
${renderParagraphs([...new Set(conditions)])}
<h2>${escapeMarkup(summary.title)}</h2>
${renderTable(summary, 'Summary')}
${renderParagraphs(summary.notes)}
${data.series.length > 0 ? renderPlots(data, script) : ''}
<h2>Every run</h2>
<p>A time is a mean, with its 95% confidence interval where there was more than one sample.</p>
${results.map(renderInstance).join('\n')}
</main>
</html>
`;
}

function renderParagraphs(texts: readonly string[]): string {
  return texts.map((text) => `<p>${escapeMarkup(text)}</p>`).join('\n');
}

function renderPlots(data: PageData, script: string): string {
  const labels = data.series.map(({ label }) => escapeMarkup(label));
  const renderOptions = (selectedIndex: number): string =>
    labels.map((label, i) => `<option${i === selectedIndex ? ' selected' : ''}>${label}</option>`).join('');
  const measures = Object.entries(METRIC_LABELS).map(
    ([key, name]) => `<option value="${key}">${name}</option>`,
  );
  // Initially compare the baseline with the run that has the fewest expansions. An unanswered run counts as 1e15.
  const totals = data.series.map(({ marks }) =>
    marks.reduce((sum, mark) => sum + (mark?.answered ? (mark.expanded ?? 0) : 1e15), 0),
  );
  totals[data.baseline] = Infinity;
  const comparedIndex = totals.indexOf(Math.min(...totals));
  return `<h2>Plots</h2>
<p>${labels.map((label) => `<label><input type="checkbox" checked> ${label}</label>`).join('\n')}</p>
<figure id="expansions">${drawExpansionsPlot(data)}</figure>
<figure id="solved">${drawSolvedPlot(data)}</figure>
<label>First <select>${renderOptions(data.baseline)}</select></label>
<label>Second <select>${renderOptions(comparedIndex)}</select></label>
<label>Measure <select>${measures.join('')}</select></label>
<figure id="versus">${drawComparisonPlot(data, data.baseline, comparedIndex, 'expanded')}</figure>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>`;
}

function renderInstance(results: InstanceResults): string {
  const { subject, rows } = results;
  const title = subject.title ?? subject.name;
  const table = rows[0].status === 'unreadable' ? '' : renderTable(buildRunTable(results), title);
  return `<h3>${escapeMarkup(title)}</h3>\n${table}\n${renderParagraphs(buildNotes(rows))}`;
}

function renderTable({ columns, cells }: Table, name: string): string {
  const renderRow = (tag: string, texts: string[]): string =>
    `<tr>${texts.map((text, i) => `<${tag}${columns[i].isNumeric ? ' class="number"' : ''}>${escapeMarkup(text)}</${tag}>`).join('')}</tr>`;
  const titles = columns.map(({ title }) => title);
  const lines = [renderRow('th', titles), ...cells.map((texts) => renderRow('td', texts))];
  return `<div class="table" role="region" tabindex="0" aria-label="${escapeMarkup(name)}"><table>\n${lines.join('\n')}\n</table></div>`;
}
