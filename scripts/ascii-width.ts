/**
 * Replaces string-width inside yargs, which measures only Zoe's ASCII help text. On import, string-width
 * initialises ICU and compiles an emoji pattern, which every command would pay for.
 */
export default function getAsciiWidth(text: string): number {
  return text.length;
}
