import Papa from 'papaparse';
import { InputError } from './input-error.js';
import { type Line, normalizeNewlines } from './lines.js';

export interface Row {
  /** The line on which the row starts, from 1. */
  readonly line: number;
  /** Unquoted and trimmed. Empty cells are kept. */
  readonly cells: string[];
}

/** In order of preference for ties: the first is the least likely to occur inside a cell. */
const DELIMITERS = ['\t', ';', ','];
const SAMPLE_ROWS = 100;
/** Excel's way to name the delimiter. */
const SEP_LINE = /^\uFEFF?"?sep=(.)"?(?=[\r\n])/i;

/** The delimiter that a `sep=` line names, or else the one that splits the most rows. Null if none splits any. */
export function detectDelimiter(text: string): string | null {
  const declared = SEP_LINE.exec(text)?.[1];
  if (declared) return declared;
  const sample = normalizeNewlines(text.slice(0, 1 << 16));
  const splitCounts = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
    return data.filter((cells) => cells.length > 1).length;
  });
  const maxCount = Math.max(...splitCounts);
  return maxCount > 0 ? DELIMITERS[splitCounts.indexOf(maxCount)] : null;
}

/** Parses delimited `text`, skipping a `sep=` line and empty rows. Throws InputError. */
export function parseDelimited(text: string, delimiter = detectDelimiter(text) ?? ','): Row[] {
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(normalizeNewlines(text.replace(SEP_LINE, '')), {
    delimiter,
    newline: '\n',
    step: ({ data, errors }) => {
      if (errors.length > 0) throw createQuoteError(line);
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) rows.push({ line, cells });
      line += data.join('').split('\n').length;
    },
  });
  return rows;
}

/** The cells of one line, unquoted but not trimmed. */
export function parseCells({ text, number }: Line, delimiter: string): string[] {
  // Papa Parse allows spaces after a closing quote only if a line end follows.
  const { data, errors } = Papa.parse<string[]>(`${text}\n`, { delimiter, newline: '\n' });
  if (errors.length > 0) throw createQuoteError(number);
  return data[0];
}

function createQuoteError(line: number): InputError {
  return new InputError('a quoted cell does not end with its closing quote', line);
}

/** A cell's address as a spreadsheet shows it, such as `C2` for column 2, from 0, of line 2. */
export function formatCellAddress(column: number, line: number): string {
  const formatColumn = (n: number): string =>
    n < 0 ? '' : formatColumn(Math.floor(n / 26) - 1) + String.fromCharCode(65 + (n % 26));
  return formatColumn(column) + line;
}
