/** Invalid input: `reason` says why, and the optional `line` (from 1) and `file` say where. The CLI exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly reason: string,
    readonly line?: number,
    readonly file?: string,
  ) {
    const location = [file, line === undefined ? undefined : `line ${line}`].filter(Boolean).join(', ');
    super(location ? `${location}: ${reason}` : reason);
  }
}

/** Quotes user `text` for a message, truncated to 40 characters. */
export function quoteText(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
