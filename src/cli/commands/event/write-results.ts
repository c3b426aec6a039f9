// The writers that `zoe verify` and `zoe event standings` share.
import { formatCsv } from '../../../common/csv.js';
import { formatBoard } from '../../../event/grading/board-page.js';
import type { Entry } from '../../../event/grading/entry.js';
import type { Cell, Results, Table } from '../../../event/grading/results.js';
import { writeAtomically } from '../../../node/files/files.js';
import { inferFileFormat } from '../../../node/images/encode.js';
import { defineRepeatableFlag } from '../../command.js';
import { formatTable } from '../../table.js';
import { applyStyle, escapeControls, formatJson } from '../../terminal.js';

const FORMATTERS = {
  csv: ({ buildCsv }) => formatCsv(buildCsv()),
  json: ({ json }) => `${formatJson(json)}\n`,
  html: ({ buildBoard }) => formatBoard(buildBoard()),
} satisfies Record<string, (results: Results) => string>;
type ResultsFormat = keyof typeof FORMATTERS;

export const outputFlag = {
  ...defineRepeatableFlag('Write the results to a .csv or .json file, or a board to .html'),
  alias: 'o',
};

/** Throws InputError. */
export function getResultsFormat(file: string): ResultsFormat {
  return inferFileFormat(file, Object.keys(FORMATTERS) as ResultsFormat[]);
}

export function writeResults(file: string, results: Results): void {
  writeAtomically(file, FORMATTERS[getResultsFormat(file)](results));
}

export function formatOutcome({ outcome }: Pick<Entry, 'outcome'>): string {
  return applyStyle(outcome === 'goal' ? 'green' : 'red', outcome);
}

/** For the terminal. */
export function describeTable({ columns, rows, footer }: Table): string[] {
  const formatCell = (cell: Cell): string =>
    typeof cell === 'string' ? escapeControls(cell) : `${formatOutcome(cell)} ${escapeControls(cell.text)}`;
  return formatTable(
    columns.map(({ title, isNumeric }) => ({ title: escapeControls(title), isNumeric })),
    [...rows, ...(footer ? [footer] : [])].map((row) => row.map(formatCell)),
  );
}
