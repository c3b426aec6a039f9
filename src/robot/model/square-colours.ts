import { BLUE, FLOOR, GOAL, WALL, YELLOW } from './maze.js';

/** In degrees. Orange, red and purple lie outside, and there is a gap between neighbours. */
const HUE_RANGES = [
  { kind: YELLOW, minHue: 40, maxHue: 68 },
  { kind: GOAL, minHue: 75, maxHue: 165 },
  { kind: BLUE, minHue: 178, maxHue: 250 },
];
/** Below this spread between its channels a colour is grey. A spreadsheet's palest tints are just above it. */
const GREY_CHROMA = 18;
const MIN_SATURATION = 0.3;
/** Of the brightest channel. Any hue is black up to the first, and a yellow is brown below the second. */
const [MAX_BLACK_VALUE, MIN_YELLOW_VALUE] = [60, 180];
/** A grey between these lightnesses is ambiguous: it is used for both walls and floors. */
const [MAX_WALL_LIGHTNESS, MIN_FLOOR_LIGHTNESS] = [195, 235];

/** Classifies `rgb` (0xRRGGBB): black or grey is wall, and white floor. Unless `isMatch`, `kind` is only a guess. */
export function classifyColour(rgb: number): { kind: number; isMatch: boolean } {
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  const [max, min] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const [chroma, lightness] = [max - min, (max + min) / 2];
  const greyKind = lightness <= MAX_WALL_LIGHTNESS ? WALL : FLOOR;
  if (chroma < GREY_CHROMA || max <= MAX_BLACK_VALUE)
    return { kind: greyKind, isMatch: greyKind === WALL || lightness >= MIN_FLOOR_LIGHTNESS };

  const nonRedOffset = max === green ? blue - red : 2 * chroma + red - green;
  const hue = 60 * (max === red ? (green - blue) / chroma : 2 + nonRedOffset / chroma);
  const hueRange = HUE_RANGES.find(({ minHue, maxHue }) => hue >= minHue && hue <= maxHue);
  const saturation = chroma / (255 - Math.abs(max + min - 255));
  const isMatch =
    hueRange && saturation >= MIN_SATURATION && (hueRange.kind !== YELLOW || max >= MIN_YELLOW_VALUE);
  return isMatch ? { kind: hueRange.kind, isMatch } : { kind: greyKind, isMatch: false };
}
