// What a workbook's cell styles say of colour, borders and dates (ECMA-376 part 1, section 18.8).
import { findChild, type XmlElement } from './xml.js';

export interface CellStyle {
  /** As 0xRRGGBB. NaN stands for a fill that is not one plain colour, such as a gradient. */
  readonly fill?: number;
  /** The border of each side, clockwise from the top, as a comparable string. Empty for no border. */
  readonly borders: readonly string[];
  /** Whether a number is shown as a date, as a time, or as both. */
  readonly hasDate: boolean;
  readonly hasTime: boolean;
}

/** A style's `theme` counts in this order, which is not that of the theme's own file. */
const THEME_COLOURS = 'lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink'.split(
  ' ',
);
const PRIMARIES = '000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF';
/** The default palette, and then the system's foreground and background. */
const INDEXED_COLOURS = `${PRIMARIES} ${PRIMARIES}
  800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF
  000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99
  3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333
  000000 FFFFFF`.split(/\s+/);
/** The numbers of the built-in formats, with the East Asian ones. */
const BUILT_IN_DATE = /^(1[4-7]|22|2[7-9]|3[016]|5[0-478])$/;
const BUILT_IN_TIME = /^(1[89]|2[0-2]|3[2-5]|4[5-7]|5[56])$/;

/** The styles, in the order in which cells number them. */
export function readStyles(styles?: XmlElement, theme?: XmlElement): CellStyle[] {
  const getChildren = (...path: string[]): XmlElement[] => findChild(styles, ...path)?.children ?? [];
  const palette = getChildren('colors', 'indexedColors');
  const scheme = findChild(theme, 'themeElements', 'clrScheme');
  const getHexColour = ({ rgb, theme, indexed = '64' }: XmlElement['attributes']): string | undefined => {
    if (theme === undefined) return rgb ?? palette[+indexed]?.attributes.rgb ?? INDEXED_COLOURS[+indexed];
    const { lastClr, val } = findChild(scheme, THEME_COLOURS[+theme])?.children[0]?.attributes ?? {};
    return lastClr ?? val;
  };
  const readColour = ({ attributes = {} }: Partial<XmlElement> = {}): number =>
    applyTint(Number(`0x${getHexColour(attributes)?.slice(-6)}`), Number(attributes.tint ?? 0));

  const fills = getChildren('fills').map((fill) => {
    const pattern = findChild(fill, 'patternFill');
    const type = findChild(fill, 'gradientFill') ? 'gradient' : (pattern?.attributes.patternType ?? 'none');
    if (type === 'none') return undefined;
    return type === 'solid' ? readColour(findChild(pattern, 'fgColor')) : Number.NaN;
  });
  const borders = getChildren('borders').map((border) =>
    ['top', 'right', 'bottom', 'left'].map((side) => {
      const style = findChild(border, side)?.attributes.style ?? 'none';
      return style === 'none' ? '' : `${style} ${readColour(findChild(border, side, 'color'))}`;
    }),
  );
  const codes = new Map(
    getChildren('numFmts').map(({ attributes: { numFmtId, formatCode = '' } }) => [
      numFmtId,
      // Quoted and escaped text, colours and locales show no part of the number.
      formatCode.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, ''),
    ]),
  );
  return getChildren('cellXfs').map(({ attributes: { fillId = 0, borderId = 0, numFmtId = '0' } }) => {
    const code = codes.get(numFmtId);
    return {
      fill: fills[+fillId],
      borders: borders[+borderId] ?? [],
      hasDate: code === undefined ? BUILT_IN_DATE.test(numFmtId) : /[dy]/i.test(code),
      hasTime: code === undefined ? BUILT_IN_TIME.test(numFmtId) : /[hs]/i.test(code),
    };
  });
}

/** A tint moves the lightness that part of the way to white, or if negative to black, and keeps the saturation. */
function applyTint(rgb: number, tint: number): number {
  if (tint === 0 || Number.isNaN(rgb)) return rgb;
  const channels = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  const lightness = (Math.max(...channels) + Math.min(...channels)) / 2;
  const newLightness = lightness + tint * (tint < 0 ? lightness : 255 - lightness);
  const scale = Math.min(newLightness, 255 - newLightness) / (Math.min(lightness, 255 - lightness) || 1);
  const tinted = channels.map((channel) => Math.round(newLightness + (channel - lightness) * scale));
  return tinted.reduce((sum, channel) => 256 * sum + channel, 0);
}
