// A table of results as a self-contained HTML page, sized to fill a projector's screen.
import { escapeMarkup } from '../../common/markup.js';
import { BOARD_SCRIPT } from './board-script.js';
import type { Board, Cell, Column, Table } from './results.js';

/** In ems: the height of a row, the height of everything else, and the minimum width of a team's name. */
const ROW_EMS = 1.6;
const CHROME_EMS = 9.4;
const NAME_EMS = 16;
/** A paginated board is sized for this many rows, which gives a 22-pixel font at 1280 by 720. */
const PAGE_ROWS = 14;
/** A longer name gets a smaller font, and wraps. None is truncated: two may differ only at the end. */
const LONG_NAME_LENGTH = 26;

const INK_PROPERTY = '--ink: #1c2126';
const STYLE = `
:root { color-scheme: light dark; ${INK_PROPERTY}; --soft: #565f69; --line: #d5dae0; --good: #0b6b45; --bad: #a8321c; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e9edf1; --soft: #a9b2bc; --line: #3a424b; --good: #62d6a2; --bad: #ff9b85; }
}
body { margin: 0; color: var(--ink); font: clamp(13px, min(100vh / var(--height), 100vw / var(--width)), 72px) / 1.3 system-ui, sans-serif; }
main, footer { max-width: calc(var(--width) * 1.2em); min-width: calc((var(--width) - 2) * 1em); margin: auto; padding: 0.5em 1em 0; }
h1 { margin: 0; font-size: 1.6em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
p { margin: 0 0 0.3em; color: var(--soft); font-size: 0.8em; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; font-variant-numeric: tabular-nums; }
tr { height: ${ROW_EMS}em; break-inside: avoid; }
th, td { padding: 0 0.4em; border-bottom: 1px solid var(--line); text-align: left; line-height: 1.1; overflow-wrap: anywhere; }
thead th { color: var(--soft); font-size: 0.75em; border-bottom: 2px solid var(--ink); }
tbody th { font-weight: 600; }
.number { text-align: right; }
.long, .words { font-size: 0.9em; }
.first { color: var(--good); font-weight: 700; }
.first th { font-weight: inherit; }
.words, tfoot, tfoot th { color: var(--soft); font-weight: 400; }
.failed { color: var(--bad); }
footer { position: fixed; inset: auto 0 0; display: flex; gap: 1em; padding: 0 1em 0.3em; background: Canvas; }
footer p { margin: 0; }
#page { margin-left: auto; }
.silent #silent { display: block; }
@media screen { .away { display: none; } }
@media print { footer { position: static; } #page { display: none; } }
`;

const CSP_PREFIX = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'`;

/** Whether a file that starts with `prefix` is a board from this release or an earlier one. */
export function isBoard(prefix: string): boolean {
  return prefix.includes(CSP_PREFIX) && prefix.includes(INK_PROPERTY);
}

/** Escapes user text. `bdi` keeps a right-to-left name from reordering what is around it. */
export function isolateText(text: string): string {
  return `<bdi>${escapeMarkup(text)}</bdi>`;
}

const capitaliseText = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function formatCell(cell: Cell, column: number, { isNumeric }: Column): string {
  if (typeof cell !== 'string')
    return `<td class="words"><b${cell.outcome === 'goal' ? '' : ' class="failed"'}>${cell.outcome}</b> ${escapeMarkup(cell.text)}</td>`;
  if (column === 1)
    return `<th scope="row"${cell.length > LONG_NAME_LENGTH ? ' class="long"' : ''}>${isolateText(cell)}</th>`;
  const isText = /^(tried|no time)/.test(cell);
  return `<td class="${isNumeric ? 'number' : ''}${isText ? ' words' : ''}">${cell === '-' ? '' : escapeMarkup(cell)}</td>`;
}

function formatTable({ columns, rows, footer }: Table): string {
  const formatCells = (row: readonly Cell[]): string =>
    row.map((cell, i) => formatCell(cell, i, columns[i])).join('');
  const headers = columns.map(
    ({ title, isNumeric, isMaze }) =>
      `<th scope="col"${isNumeric ? ' class="number"' : ''}>${isolateText(isMaze ? title : capitaliseText(title))}</th>`,
  );
  return `<table>
<colgroup>${columns.map(({ width }) => (width ? `<col style="width: ${width}em">` : '<col>')).join('')}</colgroup>
<thead><tr>${headers.join('')}</tr></thead>
<tbody>
${rows.map((row) => `<tr${row[0] === '1' ? ' class="first"' : ''}>${formatCells(row)}</tr>`).join('\n')}
</tbody>${footer ? `\n<tfoot><tr>${formatCells(footer.map(capitaliseText))}</tr></tfoot>` : ''}
</table>`;
}

function formatFooter({ updated, watch }: Board): string {
  const stopped = watch === 'stopped' ? ' <b class="failed">The watch has stopped.</b>' : '';
  return `<footer>
<p id="updated" data-watch="${watch ?? ''}">Last updated ${updated}.${stopped}</p>
<p id="silent" hidden><b class="failed">The watch has stopped, or this page's file is out of reach.</b></p>
<p id="page"></p>
</footer>
<script>${BOARD_SCRIPT}</script>
`;
}

/** `extra` is HTML to follow the table, with its CSS. */
export function formatBoard(board: Board, extra = { html: '', style: '' }): string {
  const { title, notes, columns, rows, footer, updated } = board;
  const width = columns.reduce((sum, column) => sum + (column.width ?? NAME_EMS), 2);
  const height =
    CHROME_EMS + ROW_EMS * Math.min(rows.length + (footer ? 1 : 0), updated ? PAGE_ROWS : Infinity);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${CSP_PREFIX}${updated ? "; script-src 'unsafe-inline'; frame-src 'self' file:" : ''}">
<style>${STYLE}${extra.style}</style>
<title>${escapeMarkup(title)}</title>
</head>
<body style="--width: ${width.toFixed(1)}; --height: ${height.toFixed(1)}">
<main>
<h1>${isolateText(title)}</h1>
<p>${escapeMarkup(notes.join(' '))}</p>
${formatTable(board)}${extra.html}
</main>
${updated ? formatFooter(board) : ''}</body>
</html>
`;
}
