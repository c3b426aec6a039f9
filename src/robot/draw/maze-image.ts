// Renders a maze as a still SVG image, or as the animation frames of a card's run.
import { InputError } from '../../common/input-error.js';
import { escapeMarkup } from '../../common/markup.js';
import { type Card, getCardLength } from '../model/card.js';
import { describeReading } from '../model/describe-reading.js';
import { BLUE, GOAL, type Maze, type Pose, YELLOW } from '../model/maze.js';
import { applyReading, type GoalOption } from '../model/reading.js';
import { CardRun, type Verdict } from '../model/simulator.js';
import * as shapes from './maze-shapes.js';
import { AXIS_MARGIN, FOREGROUND, RoutePath, SQUARE_SIZE } from './maze-shapes.js';

export interface PictureOptions extends GoalOption {
  /** A card whose route is drawn. None by default. */
  readonly card?: Card;
  /** The maximum card length; 24 by default. */
  readonly slots?: number;
  /** A line of text above the maze. None by default. */
  readonly title?: string;
}

const MAX_IMAGE_SIDE = 256;
const MAX_ANIMATED_SIDE = 64;
const MAX_DRAWN_STEPS = 20_000;
const MAX_FRAMES = 100;
/** Pixels per SVG unit, and the maximum pixels per side. */
type Resolution = readonly [scale: number, maxPixels: number];
const MAX_STILL_PIXELS = 4096;
const FRAME_RESOLUTION: Resolution = [1, 720];
const FRAME_MS = 400;
const MARGIN = 20;
/** The text is laid out for a maze of this width, and grows with a wider one. */
const TEXT_WIDTH = 12 * SQUARE_SIZE;
const SLOTS_PER_LINE = 12;
const LINE_HEIGHT = 36;

/**
 * Returns `maze` as SVG text, with a legend and the route of `options.card`. Each colour also has its letter.
 *
 * @example
 * const svg = drawMaze(maze, { card: parseCard('R2 M1 P2 P3'), title: 'Round 1' });
 */
export function drawMaze(maze: Maze, options: PictureOptions = {}): string {
  return new MazeImage(applyReading(maze, options.goal), options).renderStill();
}

/** @internal */
export class MazeImage {
  private readonly verdict: Verdict | null;
  private readonly run: CardRun | null;
  private readonly card: Card;
  private readonly stepCount: number;
  private readonly layers: { floor: string; marks: string };

  constructor(
    private readonly maze: Maze,
    private readonly options: PictureOptions,
    /** Whether the legend says what blue and yellow mean. */
    private readonly hasModeLegend = true,
  ) {
    validateSize(maze, MAX_IMAGE_SIDE, 'draw');
    const { card, slots } = options;
    this.run = card ? new CardRun(maze, card, { slots }) : null;
    this.verdict = this.run?.verdict ?? null;
    this.card = card?.slice(0, getCardLength(card)) ?? [];
    this.stepCount = Math.min(MAX_DRAWN_STEPS, Number(this.verdict?.steps ?? 0));
    this.layers = shapes.renderSquares(maze);
  }

  renderStill(scale = 1): string {
    const routePath = new RoutePath();
    this.traceSteps(routePath, 0, this.stepCount);
    return this.renderLastFrame(routePath, [scale, MAX_STILL_PIXELS]);
  }

  /** One frame per step, or per several steps of a long run. `delays` are in milliseconds. */
  renderAnimation(): { frames: Iterable<string>; delays: number[] } {
    validateSize(this.maze, MAX_ANIMATED_SIDE, 'animate');
    const stride = Math.max(1, Math.ceil(this.stepCount / MAX_FRAMES));
    const frameCount = Math.ceil(this.stepCount / stride);
    const delay = stride === 1 ? FRAME_MS : FRAME_MS / 2;
    return { frames: this.renderFrames(stride), delays: [...Array(frameCount).fill(delay), 6 * FRAME_MS] };
  }

  private *renderFrames(stride: number): Generator<string> {
    const routePath = new RoutePath();
    let cursor = { pose: this.maze.start, slot: 0 };
    for (let step = 0; step < this.stepCount; step += stride) {
      const caption = `Step ${step} of ${this.verdict?.steps}`;
      const robot = shapes.renderRobot(cursor.pose);
      yield this.renderFrame(routePath, robot, cursor.slot, caption, FRAME_RESOLUTION);
      cursor = this.traceSteps(routePath, step, Math.min(step + stride, this.stepCount));
    }
    yield this.renderLastFrame(routePath, FRAME_RESOLUTION);
  }

  private traceSteps(routePath: RoutePath, from: number, to: number): { pose: Pose; slot: number } {
    let cursor = { pose: this.maze.start, slot: 0 };
    for (let index = from; this.run && index < to; index++) {
      const step = this.run.getStep(BigInt(index));
      for (const [i, square] of step.squares.entries())
        routePath.add(step.squares[i - 1] ?? step.from, square);
      cursor = { pose: step.to, slot: step.slots[0] };
    }
    return cursor;
  }

  private renderLastFrame(routePath: RoutePath, resolution: Resolution): string {
    const { verdict } = this;
    if (!verdict) return this.renderFrame(routePath, '', 0, '', resolution);
    const { outcome, pose, slot, steps, cause } = verdict;
    const robot = outcome === 'crash' || outcome === 'stopped' ? shapes.renderRobot(pose) : '';
    const mark = outcome === 'crash' ? robot + shapes.renderCrash(pose) : robot;
    const outcomeText = {
      goal: `Reaches the goal in slot ${slot}.`,
      crash: `Crashes in slot ${slot}.`,
      stopped: 'Stops short of the goal.',
      invalid: `Invalid: ${cause}.`,
    }[outcome];
    const truncationNote = steps > this.stepCount ? ` The first ${this.stepCount} steps are drawn.` : '';
    return this.renderFrame(routePath, mark, slot ?? 0, outcomeText + truncationNote, resolution);
  }

  private renderFrame(
    route: RoutePath,
    robot: string,
    slot: number,
    caption: string,
    limits: Resolution,
  ): string {
    const { maze, card, layers } = this;
    const { title = '' } = this.options;
    const innerWidth = Math.max(maze.width * SQUARE_SIZE, TEXT_WIDTH);
    const zoom = Math.max(1, innerWidth / TEXT_WIDTH / 1.5);
    const mazeTop = MARGIN + (title ? LINE_HEIGHT * zoom : 0) + AXIS_MARGIN / 2;
    const notesTop = mazeTop + maze.height * SQUARE_SIZE + 14 * zoom;
    const cardLines = Math.ceil(card.length / SLOTS_PER_LINE);
    const [reading = ''] = describeReading(maze);
    const cardTop = reading ? 0.8 * LINE_HEIGHT : 0;
    const width = innerWidth + 2 * (MARGIN + AXIS_MARGIN);
    const notesHeight = cardTop + (1 + cardLines + (caption ? 0.6 : 0)) * LINE_HEIGHT;
    const height = Math.ceil(notesTop + notesHeight * zoom + MARGIN / 2);
    const scale = Math.min(limits[0], limits[1] / Math.max(width, height));
    const renderBlock = (top: number, content: string): string =>
      `<g transform="translate(${(width - TEXT_WIDTH * zoom) / 2} ${top}) scale(${zoom})">${content}</g>`;

    const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}"`;
    const style = `font-family="sans-serif" fill="${FOREGROUND}" stroke-linecap="round" stroke-linejoin="round"`;
    const legend = renderLegend(this.hasModeLegend) + renderCentredText(reading, 1.35 * LINE_HEIGHT, 15);
    const slots = renderSlots(card, slot) + renderCentredText(caption, (1.4 + cardLines) * LINE_HEIGHT, 15);
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" role="img" ${style}>`,
      `<title>${escapeMarkup(title || 'A maze')}</title>`,
      `<rect width="${width}" height="${height}" fill="#fff"/>`,
      renderBlock(MARGIN, renderCentredText(title, 18, 22)),
      `<g transform="translate(${(width - maze.width * SQUARE_SIZE) / 2} ${mazeTop})">`,
      ...[layers.floor, route.render(), layers.marks, robot],
      '</g>',
      renderBlock(notesTop, legend),
      renderBlock(notesTop + cardTop * zoom, slots),
      '</svg>\n',
    ].join('\n');
  }
}

function validateSize({ width, height }: Maze, limit: number, verb: string): void {
  if (Math.max(width, height) > limit)
    throw new InputError(
      `the maze is too large to ${verb}: the limit is ${limit} squares a side, and it is ${width}x${height}`,
    );
}

/** A long line shrinks to fit. The font is the viewer's, so a character's width is an estimate. */
function renderCentredText(text: string, y: number, size: number): string {
  if (text === '') return '';
  const ems = [...text].reduce((sum, character) => sum + (character < '\u1100' ? 0.6 : 1), 0);
  const fontSize = Math.min(size, TEXT_WIDTH / ems).toFixed(1);
  return `<text x="${TEXT_WIDTH / 2}" y="${y}" font-size="${fontSize}" text-anchor="middle">${escapeMarkup(text)}</text>`;
}

function renderLegend(hasModeLegend: boolean): string {
  const origin = { x: 0, y: 0 };
  const renderSwatch = (kind: number): string =>
    shapes.renderTile(kind, origin) + shapes.renderLetter(kind, origin);
  const entries = [
    [20, shapes.renderStart({ ...origin, heading: 'north', mode: 'yellow' }), 'start'],
    [110, renderSwatch(GOAL), 'goal'],
    [200, renderSwatch(BLUE), 'blue mode'],
    [330, renderSwatch(YELLOW), 'yellow mode'],
  ] as const;
  return entries
    .slice(0, hasModeLegend ? undefined : 2)
    .map(
      ([x, symbol, name]) =>
        `<g transform="translate(${x})"><g transform="scale(0.6)">${symbol}</g><text x="30" y="17" font-size="15">${name}</text></g>`,
    )
    .join('');
}

/** Renders the slots of `card` in rows, with `currentSlot` (1-based) inverted. */
function renderSlots(card: Card, currentSlot: number): string {
  const indent = (TEXT_WIDTH - Math.min(card.length, SLOTS_PER_LINE) * SQUARE_SIZE) / 2;
  const boxes = card.map((instruction, i) => {
    const [background, foreground] = i + 1 === currentSlot ? [FOREGROUND, '#fff'] : ['#eceff3', FOREGROUND];
    const x = indent + (i % SLOTS_PER_LINE) * SQUARE_SIZE;
    const y = (1 + Math.floor(i / SLOTS_PER_LINE)) * LINE_HEIGHT;
    return [
      `<g transform="translate(${x} ${y})" fill="${foreground}" text-anchor="middle">`,
      `<rect x="1" width="38" height="32" rx="4" fill="${background}"/>`,
      `<text x="20" y="11" font-size="9">${i + 1}</text><text x="20" y="26" font-size="14">${instruction}</text></g>`,
    ].join('');
  });
  return boxes.join('\n');
}
