// Draws the scanner's detections over the photo. Each colour also has its own shape.
import { escapeMarkup } from '../../common/markup.js';
import type { Inspection } from './inspect.js';
import type { Point } from './layout.js';
import { describeScan } from './scan.js';

const COLOURS = { marker: '#0072b2', certain: '#00c27a', doubtful: '#e8341c' };
/** The caption's font size, as a fraction of the image's width, and the characters that fit on a line. */
const CAPTION = { size: 1 / 46, line: 72 };

/** An SVG for the photo enlarged by `zoom` to `width` × `height`, with a caption under it. */
export function drawOverlay(
  cards: readonly Inspection[],
  width: number,
  height: number,
  zoom: number,
): { svg: string; captionHeight: number } {
  const shapes = cards.flatMap((card, i) => drawInspection(card, zoom, cards.length > 1 ? `${i + 1}` : ''));
  const lines = cards.flatMap(({ scan }, i) => {
    const caption =
      (cards.length > 1 ? `${i + 1}. ` : '') + (scan.team ? `${scan.team}: ` : '') + describeScan(scan);
    return caption.match(new RegExp(`\\S.{0,${CAPTION.line - 1}}(?=\\s|$)`, 'gu')) ?? [];
  });
  const size = width * CAPTION.size;
  const captionHeight = Math.ceil(size * (1.4 * lines.length + 1));
  const text = lines.map(
    (line, i) =>
      `<text x="${size}" y="${height + size * (1.5 + 1.4 * i)}" font-size="${size}">${escapeMarkup(line)}</text>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height + captionHeight}" font-family="monospace"><g transform="scale(${zoom})">${shapes.join('')}</g><rect y="${height}" width="${width}" height="${captionHeight}" fill="#fff"/>${text.join('')}</svg>`;
  return { svg, captionHeight };
}

function drawInspection({ location, holes }: Inspection, zoom: number, label: string): string[] {
  const { detections, centre, pixelsPerMm } = location;
  const placement = 'placement' in location ? location.placement : null;
  const stroke = placement ? 0.45 * pixelsPerMm : 5 / zoom;
  const drawPolygon = (points: readonly Point[], colour: string, fill = 'none'): string =>
    `<polygon points="${points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ')}" fill="${fill}" stroke="${colour}" stroke-width="${stroke}"/>`;
  const shapes = detections.map(({ marker, corners }) =>
    drawPolygon(corners, marker ? COLOURS.marker : COLOURS.doubtful),
  );
  for (const { centre, state } of holes) {
    const getVertices = (sides: number, radius: number): Point[] =>
      Array.from({ length: sides }, (_, i) => (2 * Math.PI * (i + 0.5)) / sides)
        .map((angle) => ({ x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) }))
        .map((point) => placement?.toPhoto.map(point) ?? point);
    const colour = state === 'marked' || state === 'empty' ? COLOURS.certain : COLOURS.doubtful;
    if (state === 'empty') shapes.push(drawPolygon(getVertices(8, 0.3), colour, colour));
    else shapes.push(drawPolygon(state === 'marked' ? getVertices(24, 3.1) : getVertices(4, 5), colour));
  }

  if (label)
    shapes.push(
      `<text x="${centre.x}" y="${centre.y}" font-size="${12 * pixelsPerMm}" font-weight="bold" text-anchor="middle" fill="${COLOURS.marker}">${label}</text>`,
    );
  return shapes;
}
