// Numbered trials in colour: bright inks and tables, under coloured lamps and shadows.
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { generateScene, renderPhoto } from './camera.js';
import {
  generateCard,
  getHoleCentre,
  Paper,
  pickRandom,
  sampleUniform,
  TRANSPARENT,
  toCardBits,
} from './paper.js';

/** The reflectance of each ink in red, green and blue. */
export const INKS = {
  yellow: [1, 0.97, 0.3],
  green: [0.55, 0.97, 0.45],
  pink: [1, 0.55, 0.8],
  orange: [1, 0.72, 0.3],
  blue: [0.45, 0.85, 1],
  'pastel yellow': [1, 0.98, 0.68],
  'pastel green': [0.75, 0.97, 0.8],
};
const LAMPS = [
  [1, 1, 1],
  [1, 0.85, 0.6],
  [1, 0.75, 0.45],
  [0.7, 0.85, 1],
  [0.85, 1, 0.8],
];
/** Of a shadow's light: a room's own, the sky's, and a warm lamp's beside a window. */
const SHADOW_TINTS = [
  [1, 1, 1],
  [0.85, 1, 1.25],
  [1.15, 1, 0.8],
];

/** How a card's holes are marked. `pen` has no colour but the light's, and `last slot` is pen up to that slot. */
export const MARK_STYLES = ['pen', 'highlighter', 'last slot', 'broad stroke', 'punched'] as const;

/** The photo, and the only card that may be read from it. */
export async function createColourTrial(
  seed: number,
  style: (typeof MARK_STYLES)[number],
  longSide?: number,
) {
  const random = createSeededRandom(seed);
  const card = generateCard(random);
  const bits = toCardBits(card);
  const [ink, lamp, shadowTint] = [Object.values(INKS), LAMPS, SHADOW_TINTS].map((colours) =>
    pickRandom(random, colours),
  );
  const lastSlot = 4 * card.length - 4;
  const firstColoured = { pen: bits.length, highlighter: 0, punched: 0 }[style] ?? lastSlot;
  const radius = style === 'broad stroke' ? 7 : sampleUniform(random, 2, 3);
  const papers = ink.map((reflectance) => {
    const paper = new Paper().markHoles(bits.slice(0, firstColoured), 'pen', createSeededRandom(seed));
    for (let hole = firstColoured; hole < bits.length; hole++)
      if (bits[hole])
        paper.paintRegion(getHoleCentre(hole), radius, (x, y, level) => {
          if (Math.hypot(x, y) > radius) return level;
          return style === 'punched' ? TRANSPARENT : Math.min(level, 255 * reflectance);
        });
    return paper;
  });
  const scene = generateScene(random, papers[0], longSide);
  const channels = papers.map((paper, i) => ({
    ...scene,
    cards: [{ ...scene.cards[0], paper }],
    table: 225 * ink[i],
    exposure: scene.exposure * lamp[i],
    shadow: scene.shadow && { ...scene.shadow, light: scene.shadow.light * shadowTint[i] },
  }));
  return { card, photo: await renderPhoto(channels, random) };
}
