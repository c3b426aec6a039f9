/** Escapes `text` for an element or a quoted attribute of HTML or SVG. */
export function escapeMarkup(text: string): string {
  // XML has no way at all to write most control characters.
  return text
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function roundPixels(value: number): number {
  return Math.round(value * 10) / 10;
}
