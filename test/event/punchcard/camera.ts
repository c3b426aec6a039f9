// Seeded synthetic photos of cards on a table. It shares no code with the scanner.
import sharp from 'sharp';
import {
  HEIGHT,
  type Paper,
  PIXELS_PER_MM,
  pickRandom,
  type Random,
  sampleUniform,
  TRANSPARENT,
  WIDTH,
} from './paper.js';

export interface CardPlacement {
  readonly paper: Paper;
  /** The card's centre, and its length, in pixels. */
  readonly x: number;
  readonly y: number;
  readonly length: number;
  readonly angle?: number;
  /** How much nearer to the lens one side is than the centre, across and along the card. */
  readonly tilt?: readonly [number, number];
  /** Millimetres by which curl moves the card's middle. */
  readonly curl?: number;
  readonly mirrored?: boolean;
}

export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly cards: readonly CardPlacement[];
  readonly table?: number;
  /** The shadow of an edge or, given a width, of an arm. `light` is what is left in it. Lengths in pixels. */
  readonly shadow?: { x: number; y: number; angle: number; light: number; softness: number; width: number };
  readonly exposure?: number;
  /** A Gaussian's sigma and the length of a shake, in pixels. */
  readonly blur?: number;
  readonly shake?: number;
  readonly noise?: number;
  readonly format?: 'jpeg' | 'png' | 'webp';
  readonly quality?: number;
  readonly orientation?: number;
}

/** A card somewhere in a frame of the given size, under a mix of all the conditions. */
export function generateScene(
  random: Random,
  paper: Paper,
  longSide = sampleUniform(random, 1024, 1440),
): Scene {
  const [width, height] = (random() < 0.5 ? [longSide, 0.75 * longSide] : [0.75 * longSide, longSide]).map(
    Math.round,
  );
  const length = 0.75 * longSide * sampleUniform(random, 0.45, 0.68);
  const sampleOffset = (side: number) => Math.max(0, side / 2 - 0.76 * length) * sampleUniform(random, -1, 1);
  const placement = {
    paper,
    length,
    x: width / 2 + sampleOffset(width),
    y: height / 2 + sampleOffset(height),
  };
  const pixelsPerMm = length / HEIGHT;
  const sampleOrZero = (probability: number, low: number, high: number) =>
    random() < probability ? sampleUniform(random, low, high) : 0;
  const shadow = {
    x: placement.x + sampleUniform(random, -45, 45) * pixelsPerMm,
    y: placement.y + sampleUniform(random, -45, 45) * pixelsPerMm,
    angle: sampleUniform(random, 0, 2 * Math.PI),
    light: sampleUniform(random, 0.3, 0.75),
    softness: 0.5 + sampleOrZero(0.5, 0, 12) * pixelsPerMm,
    width: sampleOrZero(0.4, 15, 60) * pixelsPerMm || Infinity,
  };
  return {
    width,
    height,
    cards: [
      {
        ...placement,
        angle: sampleUniform(random, 0, 2 * Math.PI),
        tilt: [sampleUniform(random, -0.12, 0.12), sampleUniform(random, -0.15, 0.15)],
        curl: sampleOrZero(0.4, -1.5, 1.5),
        mirrored: random() < 0.08,
      },
    ],
    table: sampleUniform(random, 20, paper.pixels.includes(TRANSPARENT) ? 130 : 235),
    shadow: random() < 0.65 ? shadow : undefined,
    exposure: sampleUniform(random, 0.55, 1.05),
    blur: sampleOrZero(0.75, 0.1, 0.8) * pixelsPerMm,
    shake: sampleOrZero(0.2, 0.5, 1.5) * pixelsPerMm,
    noise: sampleUniform(random, 0, 6),
    format: pickRandom(random, ['jpeg', 'jpeg', 'jpeg', 'jpeg', 'jpeg', 'jpeg', 'png', 'webp'] as const),
    quality: Math.round(sampleUniform(random, 40, 95)),
    orientation: pickRandom(random, [1, 1, 1, 2, 3, 4, 5, 6, 6, 7, 8]),
  };
}

/** The level of the card at a pixel, or TRANSPARENT outside the card. */
function createCardSampler({
  paper,
  x,
  y,
  length,
  angle = 0,
  tilt = [0, 0],
  curl = 0,
  mirrored,
}: CardPlacement) {
  const cos = (Math.cos(angle) * HEIGHT) / length;
  const sin = (Math.sin(angle) * HEIGHT) / length;
  const [across, along] = [tilt[0] / (WIDTH / 2), tilt[1] / (HEIGHT / 2)];
  // What is tilted away is foreshortened as well.
  const [xScale, yScale] = tilt.map((amount) => 1 + 1.3 * Math.abs(amount));
  return (px: number, py: number) => {
    const a = ((px - x) * cos + (py - y) * sin) * xScale;
    const b = ((py - y) * cos - (px - x) * sin) * yScale;
    const depth = 1 + a * across + b * along;
    const bend = curl * (1 - (b / depth / (HEIGHT / 2)) ** 2);
    const u = WIDTH / 2 + (mirrored ? -a : a) / depth + bend;
    const v = HEIGHT / 2 + b / depth + bend / 2;
    if (depth <= 0 || u < 0 || v < 0 || u >= WIDTH || v >= HEIGHT) return TRANSPARENT;
    return paper.pixels[
      Math.floor(v * PIXELS_PER_MM) * WIDTH * PIXELS_PER_MM + Math.floor(u * PIXELS_PER_MM)
    ];
  };
}

function renderScene({ width, height, cards, table = 70, shadow, exposure = 0.95 }: Scene) {
  const levels = new Float32Array(width * height);
  const texture = Float32Array.from(
    { length: width + height },
    (_, i) => 1 + 0.06 * Math.sin((i * 300) / width) + 0.05 * Math.sin((i * 47) / width),
  );
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) levels[y * width + x] = table * texture[y + (x >> 2)];
  for (const placement of cards) {
    const sampleCard = createCardSampler(placement);
    const radius = 0.8 * placement.length;
    for (
      let y = Math.max(0, Math.floor(placement.y - radius));
      y < Math.min(height, placement.y + radius);
      y++
    ) {
      for (
        let x = Math.max(0, Math.floor(placement.x - radius));
        x < Math.min(width, placement.x + radius);
        x++
      ) {
        let sum = 0;
        for (let subpixel = 0; subpixel < 4; subpixel++) {
          const level = sampleCard(x + 0.25 + (subpixel & 1) / 2, y + 0.25 + (subpixel >> 1) / 2);
          // No ink is quite black.
          sum += level === TRANSPARENT ? levels[y * width + x] : 20 + 0.9 * level;
        }
        levels[y * width + x] = sum / 4;
      }
    }
  }
  const [cos, sin] = [Math.cos(shadow?.angle ?? 0), Math.sin(shadow?.angle ?? 0)];
  const pixels = new Uint8ClampedArray(levels.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let light = exposure * (1 - (0.15 * x) / width);
      if (shadow) {
        const distance = (x - shadow.x) * cos + (y - shadow.y) * sin;
        const depth = Math.min(distance, shadow.width - distance) / shadow.softness + 0.5;
        light *= 1 - (1 - shadow.light) * Math.min(1, Math.max(0, depth));
      }
      pixels[y * width + x] = levels[y * width + x] * light;
    }
  }
  return pixels;
}

/** How pixels are stored so that each EXIF orientation shows them upright. sharp flips before it rotates. */
const EXIF_TRANSFORMS = [
  {},
  {},
  { flop: true },
  { turn: 180 },
  { flip: true },
  { flip: true, turn: 90 },
  { turn: 270 },
  { flop: true, turn: 90 },
  { turn: 90 },
];

async function renderBlurred(scene: Scene) {
  const { width, height, blur = 0, shake = 0 } = scene;
  let pipeline = sharp(renderScene(scene), { raw: { width, height, channels: 1 } });
  if (blur >= 0.3) pipeline = pipeline.blur({ sigma: blur, minAmplitude: 0.02 });
  const taps = 2 * Math.round(shake / 2) + 1;
  if (taps > 1)
    pipeline = pipeline.convolve({
      width: taps,
      height: 3,
      kernel: [0, 1, 0].flatMap((weight) => Array(taps).fill(weight)),
    });
  return pipeline.toColourspace('b-w').raw().toBuffer();
}

/** One scene is grey, under a slightly warm lamp. Three are the red, green and blue of a scene in colour. */
export async function renderPhoto(scenes: Scene | readonly Scene[], random: Random) {
  const channels: Scene[] = [scenes].flat();
  const [{ width, height, noise = 2, format = 'jpeg', quality = 85, orientation = 1 }] = channels;
  const [grey, green, blue] = await Promise.all(channels.map(renderBlurred));
  const noiseSamples = Float32Array.from(
    { length: 10_007 },
    () => 2 * noise * (random() + random() + random() - 1.5),
  );
  const warmth = sampleUniform(random, 0.75, 1.05);
  const rgb = new Uint8ClampedArray(3 * grey.length);
  for (let i = 0; i < grey.length; i++) {
    const level = grey[i] + noiseSamples[i % noiseSamples.length];
    rgb[3 * i] = level;
    rgb[3 * i + 1] = green ? green[i] + noiseSamples[(i + 3001) % noiseSamples.length] : level;
    rgb[3 * i + 2] = blue ? blue[i] + noiseSamples[(i + 7001) % noiseSamples.length] : level * warmth;
  }
  const { flip = false, flop = false, turn = 0 } = EXIF_TRANSFORMS[orientation];
  const options = { jpeg: { quality }, webp: { quality, effort: 0 }, png: { compressionLevel: 1 } }[format];
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .flip(flip)
    .flop(flop)
    .rotate(turn)
    .withMetadata({ orientation })
    .toFormat(format, options)
    .toBuffer();
}
