// The report page's script. It redraws the plots for the selected runs, and adds download links.

import type { Metric, PlotData } from './plots.js';
import { drawComparisonPlot, drawExpansionsPlot, drawSolvedPlot } from './plots.js';

const data: PlotData = JSON.parse(document.querySelector('#data')?.textContent as string);
const [first, second, measure] = document.querySelectorAll('select');
const checkboxes = document.querySelectorAll<HTMLInputElement>('input[type=checkbox]');

function drawPlots(): void {
  const selected = { ...data, series: data.series.filter((_, i) => checkboxes[i].checked) };
  const plots = [
    drawExpansionsPlot(selected),
    drawSolvedPlot(selected),
    drawComparisonPlot(data, first.selectedIndex, second.selectedIndex, measure.value as Metric),
  ];
  for (const [i, figure] of document.querySelectorAll('figure').entries()) {
    const dataUrl = `data:image/svg+xml,${encodeURIComponent(plots[i])}`;
    figure.innerHTML = `${plots[i]}<figcaption><a download="${figure.id}.svg" href="${dataUrl}">Save as SVG</a></figcaption>`;
  }
}

document.addEventListener('change', drawPlots);
drawPlots();
