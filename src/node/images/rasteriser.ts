// Renders text and SVG as PNG, with the system's fonts. Import this on demand: sharp is slow to load.
import sharp from 'sharp';
import { InputError, quoteText } from '../../common/input-error.js';
import { escapeMarkup } from '../../common/markup.js';
import type { Rasteriser } from '../../event/pack/booklet.js';

/** Unicode has no such characters, so no font has them. One is of four hex digits, and one of six. */
const UNASSIGNED = ['\u0378', '\u{50000}'];
const INVISIBLE = /[\s\p{Default_Ignorable_Code_Point}]/u;

export const rasteriser: Rasteriser = {
  async renderSvg(svg) {
    await assertFontCoverage('1');
    return sharp(Buffer.from(svg)).removeAlpha().png({ compressionLevel: 1 }).toBuffer();
  },

  async renderText(text, em) {
    await assertFontCoverage(text);
    const image = sharp({ text: { text: escapeMarkup(text), font: `sans ${em}`, rgba: true } });
    return image.png().toBuffer();
  },
};

async function assertFontCoverage(text: string): Promise<void> {
  const characters = [...new Set(text)].filter((character) => !INVISIBLE.test(character));
  if (characters.length === 0)
    throw new InputError(`${quoteText(text)} cannot be printed: it has no visible character`);
  for (const character of characters) {
    if ((await computeOutline(character)) !== (await computeOutline(UNASSIGNED[character.length - 1])))
      continue;
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    throw new InputError(
      `${quoteText(text)} cannot be printed: no font on this machine has ${quoteText(character)} (U+${code}). Install one, such as Noto Sans for its script`,
    );
  }
}

const outlineCache = new Map<string, string>();

/**
 * Pango draws a character that no font has as a box round its hex digits, and says nothing. So a character is
 * missing if its outermost pixels are those of such a box. It follows another box, to give an accent its base.
 */
async function computeOutline(character: string): Promise<string> {
  const cached = outlineCache.get(character);
  if (cached) return cached;
  const image = sharp({ text: { text: UNASSIGNED[0] + escapeMarkup(character), font: 'sans 32' } });
  const { data, info } = await image.extractChannel(0).raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const edge = data.filter((_, i) => i < width || i >= width * (height - 1) || i % width === width - 1);
  const outline = `${width} ${height} ${edge.join()}`;
  outlineCache.set(character, outline);
  return outline;
}
