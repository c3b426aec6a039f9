import { InputError, quoteText } from './input-error.js';

export interface Line {
  /** 1-based. */
  readonly number: number;
  readonly text: string;
}

/** Called with the number of a `line` that a parser skipped, and the `reason`. */
export type WarningHandler = (reason: string, line: number) => void;

export function formatSkippedTitle(text: string): string {
  return `skipped ${quoteText(text.trim())} as a title`;
}

/** The lines of a text file, whatever ends them, without a BOM or trailing whitespace. */
export function* splitLines(text: string): Generator<Line> {
  const body = normalizeNewlines(text);
  const lineEnd = /\n|$/g;
  for (let number = 1, offset = 0; offset < body.length; number++, offset = lineEnd.lastIndex)
    yield { number, text: body.slice(offset, lineEnd.exec(body)?.index).trimEnd() };
}

/** Strips the BOM and converts every line ending to LF. Throws InputError if `text` contains NUL. */
export function normalizeNewlines(text: string): string {
  const body = text.replace(/^\uFEFF/, '').replace(/\r{1,2}\n|\r/g, '\n');
  const nulIndex = body.indexOf('\0');
  if (nulIndex < 0) return body;
  const line = body.slice(0, nulIndex).split('\n').length;
  throw new InputError('this is a binary or UTF-16 file, not UTF-8 text', line);
}
