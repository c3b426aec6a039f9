import { createRequire } from 'node:module';

let loadedStringWidth: (text: string) => number;

/** Replaces string-width in src/, and loads it only when `text` is not printable ASCII. See ascii-width.ts. */
export default function getStringWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  loadedStringWidth ??= createRequire(import.meta.url)('./bundled-string-width.cjs').default;
  return loadedStringWidth(text);
}
