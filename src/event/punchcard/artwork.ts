// What is printed on a card, once for all formats.
import stringWidth from 'string-width';
import { InputError } from '../../common/input-error.js';
import { escapeMarkup } from '../../common/markup.js';
import { type Card, formatBits, getCardLength } from '../../robot/model/card.js';
import { type CardIdentity, createCode } from './code.js';
import { encodeCells } from './code-cells.js';
import {
  CARD,
  CODE,
  getMarkers,
  HOLES,
  type Layout,
  listBlackCells,
  MARKER,
  type Marker,
  type Point,
  RING,
  ROWS_PER_BLOCK,
} from './layout.js';

/** A filled SVG path, under the non-zero rule. `grey` runs from 0 for black to 1 for white. */
export interface Shape {
  readonly path: string;
  readonly grey: number;
}

/** Text in Helvetica, centred on `x`, with its baseline at `y`. */
export interface Label extends Point {
  readonly text: string;
  readonly size: number;
}

/** Users' text, which may be in any script. It is to be shrunk until it is no wider than `width`. */
export interface FittedLabel extends Label {
  readonly width: number;
}

export interface Artwork {
  readonly title: string;
  readonly shapes: readonly Shape[];
  readonly labels: readonly Label[];
  /** Empty on layout 1. */
  readonly names: Readonly<Record<'team' | 'maze', FittedLabel>>;
}

interface TeamCard extends CardIdentity {
  /** Whether to print what the columns mean. */
  readonly legend: boolean;
}

const CUT_LINE = 0.3;
const MIDDLE = CARD.width / 2;
const NAME_WIDTH = 52;
const LEGEND = ['O2 O1: 01 move, 10 rotate, 11 repeat', 'V2 V1: 01 one, 10 two, 11 three'];
const MARKING_NOTE = 'For a 1, fill the whole ring or punch it out.';

export function checkCardFits(card: Card, slots: number = CARD.slots): void {
  const length = getCardLength(card);
  if (length > slots) throw new InputError(`the card takes ${length} slots, and a printed card has ${slots}`);
}

/** A card with an `owner` has layout 2, and any other layout 1. */
export function drawCard(card: Card, owner?: TeamCard): Artwork {
  if (owner) return drawLayout2(card, owner);
  const { title, shapes, labels } = drawForm(card, 1, CARD.slots);
  const createLabel = (text: string, y: number): Label => ({ text, x: MIDDLE, y, size: 2.6 });
  const notes = [...LEGEND, MARKING_NOTE, title].map((text, i) => createLabel(text, 120 + 3.7 * i));
  return {
    title,
    names: layOutNames('', ''),
    shapes: [...shapes, { path: formatRect(24, 16, 48, 0.25), grey: 0 }],
    labels: [createLabel('Team', 19), ...labels, ...notes],
  };
}

function drawLayout2(card: Card, owner: TeamCard): Artwork {
  const { x, y, cell, rows } = CODE;
  const code = encodeCells(createCode(owner)).map((isDark, i) =>
    isDark ? formatRect(x + Math.floor(i / rows) * cell, y + (i % rows) * cell, cell, cell) : '',
  );
  const { title, shapes, labels } = drawForm(card, 2, owner.slots);
  const notes = [MARKING_NOTE, ...(owner.legend ? LEGEND : [])];
  return {
    title,
    shapes: [...shapes, { path: code.join(''), grey: 0 }],
    labels: [...labels, ...notes.map((text, i) => ({ text, x: MIDDLE, y: 15 + 2.7 * i, size: 2.3 }))],
    names: layOutNames(owner.team, owner.maze),
  };
}

function layOutNames(team: string, maze: string): Artwork['names'] {
  return {
    team: { text: team.normalize(), x: MIDDLE, y: 7.8, size: 4.4, width: NAME_WIDTH },
    maze: { text: maze.normalize(), x: MIDDLE, y: 11.8, size: 3, width: NAME_WIDTH },
  };
}

/** What the layouts share: the edge, the markers, and the holes with their headings. */
function drawForm(card: Card, layout: Layout, slots: number): Omit<Artwork, 'names'> {
  checkCardFits(card, slots);
  const bits = card.map(formatBits).join('');
  const holes = HOLES.filter(({ slot }) => slot <= slots);
  const { width, height } = CARD;
  const innerEdge = RING.radius - RING.line;
  const rings = holes.map(
    (hole, i) =>
      formatCircle(hole, RING.radius, 1) + (bits[i] === '1' ? '' : formatCircle(hole, innerEdge, 0)),
  );
  return {
    title: `Zoe card, layout ${layout}`,
    shapes: [
      { path: formatRect(0, 0, width, height), grey: 0.75 },
      { path: formatRect(CUT_LINE, CUT_LINE, width - 2 * CUT_LINE, height - 2 * CUT_LINE), grey: 1 },
      { path: getMarkers(layout).map(formatMarker).join(''), grey: 0 },
      { path: rings.join(''), grey: 0 },
    ],
    labels: [
      ...holes
        .filter(({ slot }) => slot % ROWS_PER_BLOCK === 1)
        .map(({ column, x, y }) => ({ text: column, x, y: y - 4.6, size: 3 })),
      ...holes
        .filter(({ column }) => column === 'O2')
        .map(({ slot, x, y }) => ({ text: `${slot}`, x: x - 7.4, y: y + 1.1, size: 3.1 })),
    ],
  };
}

export function formatSvg({ title, shapes, labels, names }: Artwork): string {
  const { width, height } = CARD;
  const formatGrey = (grey: number): string => `#${new Uint8Array(3).fill(Math.round(grey * 255)).toHex()}`;
  const formatLabel = ({ text, x, y, size }: Label): string =>
    `<text x="${roundMm(x)}" y="${roundMm(y)}" font-size="${roundMm(size)}">${escapeMarkup(text)}</text>`;
  const nameLabels = Object.values(names).filter(({ text }) => text);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}">`,
    `<title>${title}</title>`,
    ...shapes.map(({ path, grey }) => `<path d="${path}" fill="${formatGrey(grey)}"/>`),
    '<g font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
    ...[...labels, ...nameLabels.map(shrinkToFit)].map(formatLabel),
    '</g>',
    '</svg>\n',
  ].join('\n');
}

/** An SVG's font is the viewer's, so the width is an estimate that suits capitals. */
function shrinkToFit(name: FittedLabel): Label {
  return { ...name, size: Math.min(name.size, name.width / (0.7 * stringWidth(name.text))) };
}

function roundMm(length: number): number {
  return Number(length.toFixed(3));
}

function formatRect(x: number, y: number, width: number, height: number): string {
  return `M${roundMm(x)} ${roundMm(y)}H${roundMm(x + width)}V${roundMm(y + height)}H${roundMm(x)}Z`;
}

/** A circle that sweeps the other way cuts a hole in the first. */
function formatCircle({ x, y }: Point, radius: number, sweep: 0 | 1): string {
  const formatArc = (end: number): string =>
    `A${roundMm(radius)} ${roundMm(radius)} 0 0 ${sweep} ${roundMm(end)} ${roundMm(y)}`;
  return `M${roundMm(x - radius)} ${roundMm(y)}${formatArc(x + radius)}${formatArc(x - radius)}Z`;
}

/** One path for all the black cells, so that no renderer leaves seams between them. */
function formatMarker(marker: Marker): string {
  const cell = MARKER.size / MARKER.cells;
  return Array.from(listBlackCells(marker), ({ x, y }) => formatRect(x, y, cell, cell)).join('');
}
