// Plots as SVG text: axes, a legend, lines and markers. The scales, ticks and shapes are d3's.
import { scaleLinear, scaleLog } from 'd3-scale';
import { symbol, symbolsFill } from 'd3-shape';
import { escapeMarkup, roundPixels } from './markup.js';

interface Axis {
  readonly title: string;
  readonly ticks: readonly { readonly value: number; readonly label: string }[];
  readonly domain: readonly [number, number];
  /** Maps `value` to [0, 1], where 0 is the left or bottom edge. */
  scaleValue(value: number): number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly hollow?: boolean;
  /** Shown on hovering, and beside the marker. */
  readonly title?: string;
  readonly label?: string;
}

export interface Series {
  /** For the legend. */
  readonly label?: string;
  readonly line?: readonly Point[];
  readonly markers?: readonly Point[];
}

interface Plot {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** Of the area within the axes, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly series: readonly Series[];
  /** Lines of text under the plot. */
  readonly notes?: readonly string[];
}

/** The prefix of every plot, which identifies the files that Zoe may overwrite. */
export const PLOT_PREFIX = '<svg class="zoe-plot"';

const TEXT_COLOUR = '#1f2933';
/** Okabe and Ito's colours, which people with colour blindness can tell apart, without the yellow. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#444444'];
const GOLDEN_ANGLE = 137.508;
const DASHES = ['none', '7 4', '2 3', '9 3 2 3'];
/** An upper estimate of a character's width in the 13-pixel font. */
const CHARACTER_WIDTH = 7.5;
const LINE_HEIGHT = 19;
const MAX_DECADES_MARKED = 8;

function formatTick(value: number): string {
  const isPlain = value === 0 || (value >= 1e-4 && value < 1e7);
  return isPlain
    ? value.toLocaleString('en', { maximumSignificantDigits: 6 })
    : Number(value.toPrecision(6)).toExponential().replace('+', '');
}

type Scale = Axis['scaleValue'] & { domain(): number[] };

function createAxis(title: string, scale: Scale, tickValues: readonly number[]): Axis {
  const [start, end] = scale.domain();
  const ticks = tickValues.map((value) => ({ value, label: formatTick(value) }));
  return { title, scaleValue: scale, domain: [start, end], ticks };
}

/** An axis from 0 to `max`, or with `rounded` to the next round number. */
export function createLinearAxis(title: string, max: number, { rounded = true, integer = false } = {}): Axis {
  const scale = scaleLinear([0, max], [0, 1]);
  if (rounded) scale.nice(6);
  const tickValues = scale.ticks(6).filter((value) => !integer || Number.isInteger(value));
  return createAxis(title, scale, tickValues);
}

/** An axis whose ends are the powers of ten that enclose `values`, which are positive and may be empty. */
export function createLogAxis(title: string, values: readonly number[]): Axis {
  const min = values.reduce((a, b) => Math.min(a, b), values[0] ?? 2);
  const max = values.reduce((a, b) => Math.max(a, b), min);
  const scale = scaleLog([min, max * 1.01], [0, 1]).nice();
  const [low, high] = scale.domain().map((end) => Math.round(Math.log10(end)));
  const decadeStep = Math.ceil((high - low) / MAX_DECADES_MARKED);
  const powers = Array.from({ length: Math.floor((high - low) / decadeStep) + 1 }, (_, i) =>
    Number(`1e${low + i * decadeStep}`),
  );
  return createAxis(title, scale, powers);
}

/** An axis with a band for each name, from the top down. `names[i]` has the coordinate i. */
export function createCategoryAxis(names: readonly string[]): Axis {
  const domain = [names.length - 0.5, -0.5] as const;
  const ticks = names.map((label, value) => ({ value, label }));
  return { title: '', domain, scaleValue: scaleLinear(domain, [0, 1]), ticks };
}

function estimateWidth(texts: readonly string[]): number {
  // East Asian characters are about twice as wide.
  const lengths = texts.map((text) => text.replace(/[\u2E80-\uFFFF]/g, '..').length);
  return CHARACTER_WIDTH * lengths.reduce((max, length) => Math.max(max, length), 0);
}

function drawText(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${roundPixels(x)}" y="${roundPixels(y)}"${attributes}>${escapeMarkup(content)}</text>`;
}

/** The style of the series at `index`. Colours are unique. */
class SeriesStyle {
  private readonly colour: string;
  private readonly shape: string;

  constructor(private readonly index: number) {
    this.colour =
      COLOURS[index] ?? `hsl(${roundPixels((index * GOLDEN_ANGLE + 35) % 360)},70%,${30 + 9 * (index % 3)}%)`;
    // Each cycle of shapes has a different offset, since its colours can resemble the previous cycle's.
    const shape = (index + 3 * Math.floor(index / symbolsFill.length)) % symbolsFill.length;
    this.shape = symbol(symbolsFill[shape], 55).digits(1)() as string;
  }

  drawLine(points: readonly Point[]): string {
    const dashes = DASHES[this.index % DASHES.length];
    return `<polyline points="${points.map(({ x, y }) => [x, y].map(roundPixels)).join(' ')}" fill="none" stroke="${this.colour}" stroke-width="2" stroke-linejoin="round" stroke-dasharray="${dashes}"/>`;
  }

  drawMarker({ x, y, hollow, title }: Point): string {
    return `<path transform="translate(${roundPixels(x)} ${roundPixels(y)})" d="${this.shape}" stroke="${this.colour}" fill="${hollow ? '#fff' : this.colour}">${title ? `<title>${escapeMarkup(title)}</title>` : ''}</path>`;
  }
}

export function drawPlot({ title, x, y, width, height, series, notes = [] }: Plot): string {
  const left = (y.title ? 44 : 20) + estimateWidth(y.ticks.map(({ label }) => label));
  const [top, right, bottom] = [48, left + width, 48 + height];
  const toPixelX = (value: number): number => left + width * x.scaleValue(value);
  const toPixelY = (value: number): number => bottom - height * y.scaleValue(value);
  const toPixels = (point: Point): Point => ({ ...point, x: toPixelX(point.x), y: toPixelY(point.y) });
  const styles = series.map((_, i) => new SeriesStyle(i));

  const axes = [
    ...x.ticks.map(
      ({ value }) => `<path d="M${roundPixels(toPixelX(value))} ${top}V${bottom}" stroke="#e1e5ea"/>`,
    ),
    ...y.ticks.map(({ value }) => {
      // A category axis has its grid lines between the categories.
      const lineY = toPixelY(y.title ? value : value + 0.5);
      return `<path d="M${left} ${roundPixels(lineY)}H${right}" stroke="#e1e5ea"/>`;
    }),
    `<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="#52606d"/>`,
    ...x.ticks.map(({ value, label }) =>
      drawText(toPixelX(value), bottom + 20, label, ' text-anchor="middle"'),
    ),
    ...y.ticks.map(({ value, label }) =>
      drawText(left - 8, toPixelY(value) + 4, label, ' text-anchor="end"'),
    ),
    drawText(left + width / 2, bottom + 42, x.title, ' text-anchor="middle"'),
    drawText(-top - height / 2, 22, y.title, ' transform="rotate(-90)" text-anchor="middle"'),
  ];
  const marks = series.flatMap(({ line, markers = [] }, i) => [
    line ? styles[i].drawLine(line.map(toPixels)) : '',
    ...markers.map((point) => styles[i].drawMarker(toPixels(point))),
  ]);
  const pixelPoints = series.flatMap(({ markers = [] }) => markers.map(toPixels));
  const labels = drawPointLabels(pixelPoints, right);

  const legend = series.flatMap(({ label, line, markers }, i) =>
    label ? [{ label, line, markers, style: styles[i] }] : [],
  );
  const legendItems = legend.flatMap(({ label, line, markers, style }, i) => {
    const rowY = top + 8 + i * LINE_HEIGHT;
    const ends = [24, 54].map((offset) => ({ x: right + offset, y: rowY }));
    // The swatch is a path, so that each polyline is a series.
    const stroke = line ? style.drawLine(ends).replace('<polyline points="', '<path d="M') : '';
    const marker = markers ? style.drawMarker({ x: right + 39, y: rowY }) : '';
    return [stroke, marker, drawText(right + 62, rowY + 4, label)];
  });

  const notesTop = Math.max(bottom + 52, top + legend.length * LINE_HEIGHT);
  const legendWidth = legend.length > 0 ? 62 + estimateWidth(legend.map(({ label }) => label)) : 20;
  const fullWidth = Math.ceil(
    16 + Math.max(right + legendWidth, 20 + 1.2 * estimateWidth([title]), 20 + 0.9 * estimateWidth(notes)),
  );
  const fullHeight = Math.ceil(notesTop + notes.length * LINE_HEIGHT + 10);
  const parts = [
    `${PLOT_PREFIX} xmlns="http://www.w3.org/2000/svg" width="${fullWidth}" height="${fullHeight}" viewBox="0 0 ${fullWidth} ${fullHeight}" role="img" font-family="sans-serif" font-size="13" fill="${TEXT_COLOUR}">`,
    `<title>${escapeMarkup(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    drawText(20, 28, title, ' font-size="15" font-weight="bold"'),
    ...axes,
    ...marks,
    ...labels,
    ...legendItems,
    ...notes.map((note, i) => drawText(20, notesTop + 16 + i * LINE_HEIGHT, note, ' font-size="12"')),
    '</svg>\n',
  ];
  return parts.filter(Boolean).join('\n');
}

/** Draws each label right of its point if it fits, else left, and omits those that overlap an earlier one. */
function drawPointLabels(points: readonly Point[], plotRight: number): string[] {
  const boxes: { left: number; right: number; y: number }[] = [];
  return points.flatMap(({ x, y, label }) => {
    if (!label) return [];
    const labelWidth = 0.85 * estimateWidth([label]);
    const fitsRight = x + 9 + labelWidth < plotRight;
    const left = fitsRight ? x + 9 : x - 9 - labelWidth;
    const box = { left, right: left + labelWidth, y: y + 4 };
    if (boxes.some((other) => other.left < box.right && left < other.right && Math.abs(other.y - box.y) < 11))
      return [];
    boxes.push(box);
    const attributes = ` font-size="11"${fitsRight ? '' : ' text-anchor="end"'}`;
    return drawText(fitsRight ? left : box.right, box.y, label, attributes);
  });
}
