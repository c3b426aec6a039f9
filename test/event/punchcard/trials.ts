// Numbered trials for the tests and the benchmark: a photo, and the only card that may be read from it.
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { generateScene, renderPhoto } from './camera.js';
import {
  generateCard,
  getHoleCentre,
  Paper,
  pickRandom,
  type Random,
  renderBlankCard,
  sampleUniform,
  toCardBits,
} from './paper.js';

const TOOLS = ['print', 'pen', 'pen', 'pencil', 'punch', 'punch'] as const;

/** A properly marked card, which should be read. `longSide` is the photo's longer side. */
export async function createValidTrial(seed: number, longSide?: number) {
  const random = createSeededRandom(seed);
  const card = generateCard(random);
  const tool = pickRandom(random, TOOLS);
  const scene = generateScene(random, new Paper().markHoles(toCardBits(card), tool, random), longSide);
  return { card, tool, scene, photo: await renderPhoto(scene, random) };
}

const WORDS = ['Owls', 'Foxes', 'Team', 'The', 'Łódź', 'Совы', '猫头鹰', 'B', '13'];

/** A team's name, which fits the code, and the rest of what is printed on its card. */
export function generateOwner(random: Random) {
  return {
    team: `${pickRandom(random, WORDS)} ${pickRandom(random, WORDS)}`,
    maze: `lesson-${pickRandom(random, [1, 2, 3, 4])}`,
    event: `${random()}`,
    slots: random() < 0.4 ? 24 : Math.floor(sampleUniform(random, 4, 24)),
    legend: random() < 0.5,
  };
}

/** A properly marked card of layout 2. `applyDamage` is called on it before the photo. */
export async function createTeamTrial(seed: number, longSide?: number, applyDamage?: Occlusion) {
  const random = createSeededRandom(seed);
  const owner = generateOwner(random);
  const card = generateCard(random, owner.slots);
  const tool = pickRandom(random, TOOLS);
  const paper = new Paper(await renderBlankCard(owner)).markHoles(toCardBits(card), tool, random);
  applyDamage?.(paper, { x: sampleUniform(random, 24, 72), y: sampleUniform(random, 118, 132) }, random);
  const scene = generateScene(random, paper, longSide);
  return { card, owner, tool, scene, photo: await renderPhoto(scene, random) };
}

const isOnSegment = (x: number, y: number, [x1, y1, x2, y2]: number[], width: number) => {
  const t = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const along = Math.min(1, Math.max(0, t));
  return Math.hypot(x - x1 - along * (x2 - x1), y - y1 - along * (y2 - y1)) < width / 2;
};

type MarkDefect = (paper: Paper, hole: number, random: Random) => void;
type Occlusion = (paper: Paper, point: { x: number; y: number }, random: Random) => void;

/** Marks put in an empty hole, which leave it neither a 0 nor a 1. */
export const BAD_MARKS: Record<string, MarkDefect> = {
  'half inked': (paper, hole, random) => {
    const angle = sampleUniform(random, 0, 2 * Math.PI);
    paper.inkHole(
      hole,
      20,
      (x, y) => Math.hypot(x, y) < 2.5 && x * Math.cos(angle) + y * Math.sin(angle) > 0,
    );
  },
  faint: (paper, hole, random) =>
    paper.inkHole(hole, sampleUniform(random, 125, 205), (x, y) => Math.hypot(x, y) < 2.5),
  ticked: (paper, hole, random) => {
    const width = sampleUniform(random, 0.4, 0.8);
    paper.inkHole(
      hole,
      40,
      (x, y) =>
        isOnSegment(x, y, [-1.4, 0, -0.4, 1.2], width) || isOnSegment(x, y, [-0.4, 1.2, 2, -2], width),
    );
  },
  crossed: (paper, hole, random) => {
    const width = sampleUniform(random, 0.3, 0.7);
    paper.inkHole(
      hole,
      40,
      (x, y) =>
        isOnSegment(Math.abs(x), y, [0, 0, 2, 2], width) || isOnSegment(Math.abs(x), y, [0, 0, 2, -2], width),
    );
  },
  dotted: (paper, hole, random) => {
    const radius = sampleUniform(random, 0.6, 1.1);
    paper.inkHole(hole, 20, (x, y) => Math.hypot(x, y) < radius);
  },
};

/** Accidents at any point. The card may still be read, if correctly. */
export const OCCLUSIONS: Record<string, Occlusion> = {
  glare: (paper, point, random) => {
    const sigma = sampleUniform(random, 2.5, 20);
    const peak = sampleUniform(random, 0.2, 1.6);
    paper.paintRegion(
      point,
      3 * sigma,
      (x, y, level) =>
        level + (290 - level) * Math.min(1, peak * Math.exp(-(x * x + y * y) / (2 * sigma ** 2))),
    );
  },
  covered: (paper, point, random) => {
    const [across, along] = [sampleUniform(random, 4.2, 16), sampleUniform(random, 4.2, 16)];
    const level = pickRandom(random, [10, 60, 150, 255]);
    paper.paintRegion(point, 16, (x, y, old) => (Math.hypot(x / across, y / along) < 1 ? level : old));
  },
  'under a pen': (paper, point, random) => {
    const angle = (pickRandom(random, [0, 2, 4, 6, 8 * random()]) * Math.PI) / 4;
    const line = [0, 0, 70 * Math.cos(angle), 70 * Math.sin(angle)];
    const width = sampleUniform(random, 3, 10);
    const level = pickRandom(random, [10, 60, 255]);
    paper.paintRegion(point, 75, (x, y, old) => (isOnSegment(x, y, line, width) ? level : old));
  },
};

/** A printed card with one defect. `card` is null where no reading at all would be right. */
export async function createDefectTrial(seed: number, defect: string) {
  const random = createSeededRandom(seed);
  const card = generateCard(random);
  const bits = toCardBits(card);
  const paper = new Paper().markHoles(bits, 'print', random);
  const isMark = defect in BAD_MARKS;
  const hole = pickRandom(
    random,
    [...bits.keys()].filter((i) => (isMark ? !bits[i] : i < 4 * card.length)),
  );
  if (isMark) BAD_MARKS[defect](paper, hole, random);
  else OCCLUSIONS[defect](paper, getHoleCentre(hole), random);
  const scene = generateScene(random, paper);
  return { card: isMark ? null : card, hole, scene, photo: await renderPhoto(scene, random) };
}
