import stringWidth from 'string-width';
import { applyStyle } from './terminal.js';

export interface Column {
  readonly title: string;
  readonly isNumeric?: boolean;
}

/** The lines of an aligned table. Cells may be styled, and user text must have passed `escapeControls`. */
export function formatTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  const allRows = [columns.map(({ title }) => applyStyle('bold', title)), ...rows];
  const widths = columns.map((_, i) => allRows.reduce((max, row) => Math.max(max, stringWidth(row[i])), 0));
  const padCell = (cell: string, i: number): string => {
    const padding = ' '.repeat(widths[i] - stringWidth(cell));
    return columns[i].isNumeric ? padding + cell : cell + padding;
  };
  return allRows.map((row) => row.map(padCell).join('  ').trimEnd());
}
