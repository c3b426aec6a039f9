// A printed card as grey pixels, and what teams and accidents do to it. Positions are taken from the manual.
import sharp from 'sharp';
import { type PrintOptions, printCard } from 'zoe';

export const PIXELS_PER_MM = 6;
export const WIDTH = 96;
export const HEIGHT = 136;
export const COLUMNS = ['O2', 'O1', 'V2', 'V1'];
/** In place of a grey level: no paper here. */
export const TRANSPARENT = -1;

export type Random = () => number;
export const sampleUniform = (random: Random, low: number, high: number) => low + (high - low) * random();
export const pickRandom = <T>(random: Random, items: readonly T[]) =>
  items[Math.floor(random() * items.length)];

/** A blank card, drawn from its SVG. */
export async function renderBlankCard(options: Omit<PrintOptions, 'format'> = {}) {
  return sharp(await printCard(null, { ...options, format: 'svg' }))
    .resize(WIDTH * PIXELS_PER_MM, HEIGHT * PIXELS_PER_MM)
    .flatten({ background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer();
}
const layout1 = await renderBlankCard();

/** The centre of hole `index`, counted from 0 in the order of the card's bits. */
export function getHoleCentre(index: number) {
  const row = index >> 2;
  return { x: (row < 12 ? 15.5 : 60.5) + 8.5 * (index % 4), y: 28.6 + 7.5 * (row % 12) };
}

/** The centre of a cell of layout 2's code. */
export const getCellCentre = (i: number) => ({ x: 22.8 + 1.8 * Math.floor(i / 9), y: 117.7 + 1.8 * (i % 9) });

export function toCardBits(card: readonly string[]) {
  const encodeInstruction = (instruction: string) =>
    instruction === 'NOP' ? 0 : 4 * (1 + 'MRP'.indexOf(instruction[0])) + Number(instruction[1]);
  return Array.from(
    { length: 96 },
    (_, i) => (encodeInstruction(card[i >> 2] ?? 'NOP') >> (3 - (i % 4))) & 1,
  );
}

export function generateCard(random: Random, slots = 24) {
  const length = Math.min(slots, 2 + Math.floor(random() * (slots - 1)));
  return Array.from({ length }, () => pickRandom(random, [...'MRP']) + pickRandom(random, [1, 2, 3]));
}

export class Paper {
  readonly pixels: Int16Array;

  constructor(blank: Uint8Array = layout1) {
    this.pixels = Int16Array.from(blank);
  }

  /** Changes the pixels within `radius` of `point`. `mapLevel` gets their relative position. */
  paintRegion(
    point: { x: number; y: number },
    radius: number,
    mapLevel: (x: number, y: number, level: number) => number,
  ) {
    const getPixelRange = (centre: number, size: number) =>
      [Math.max(0, centre - radius), Math.min(size, centre + radius)].map((mm) =>
        Math.round(mm * PIXELS_PER_MM),
      );
    const [left, right] = getPixelRange(point.x, WIDTH);
    const [top, bottom] = getPixelRange(point.y, HEIGHT);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const i = row * WIDTH * PIXELS_PER_MM + column;
        this.pixels[i] = mapLevel(
          (column + 0.5) / PIXELS_PER_MM - point.x,
          (row + 0.5) / PIXELS_PER_MM - point.y,
          this.pixels[i],
        );
      }
    }
    return this;
  }

  /** Inks the pixels around a hole that `isCovered` selects. */
  inkHole(index: number, level: number, isCovered: (x: number, y: number) => boolean) {
    return this.paintRegion(getHoleCentre(index), 6, (x, y, old) =>
      isCovered(x, y) ? Math.min(old, level) : old,
    );
  }

  /** Marks holes as a hand would: a little off centre, and in the case of pen or pencil, unevenly. */
  markHoles(bits: readonly number[], tool: 'print' | 'pen' | 'pencil' | 'punch', random: Random) {
    const tone = tool === 'pencil' ? sampleUniform(random, 80, 125) : sampleUniform(random, 15, 70);
    for (const [index, bit] of bits.entries()) {
      if (!bit) continue;
      const maxOffset = tool === 'print' ? 0 : tool === 'punch' ? 0.45 : 0.3;
      const [dx, dy] = [
        sampleUniform(random, -maxOffset, maxOffset),
        sampleUniform(random, -maxOffset, maxOffset),
      ];
      const radius = {
        print: 2.6,
        punch: 3,
        pen: sampleUniform(random, 2, 2.8),
        pencil: sampleUniform(random, 2, 2.7),
      }[tool];
      const level = tone + sampleUniform(random, -10, 10);
      const slant = sampleUniform(random, -1, 1);
      this.paintRegion(getHoleCentre(index), 4, (x, y, old) => {
        if (Math.hypot(x - dx, y - dy) > radius) return old;
        if (tool === 'punch') return TRANSPARENT;
        return tool === 'print' ? 0 : Math.min(old, Math.max(0, level + 25 * Math.sin(7 * (x + slant * y))));
      });
    }
    return this;
  }
}
