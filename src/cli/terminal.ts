const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 94, cyan: 36 } as const;
export type Style = keyof typeof STYLES;

/** Colour for standard output, on a terminal only. */
export function applyStyle(style: Style, text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

/** Escapes the control and bidirectional characters in user `text`, so that it cannot control the terminal. */
export function escapeControls(text: string): string {
  const escapeCharacter = (character: string): string => `\\u{${character.charCodeAt(0).toString(16)}}`;
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, escapeCharacter);
}

export function printLines(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** A line on standard error. */
export function printWarning(message: string): void {
  process.stderr.write(`zoe: ${escapeControls(message)}\n`);
}

/** A bigint is printed as a decimal string. */
export function formatJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => (typeof item === 'bigint' ? String(item) : item), 2);
}

export function printJson(value: unknown): void {
  printLines(formatJson(value));
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
