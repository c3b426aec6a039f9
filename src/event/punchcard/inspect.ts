// Reads a located card from its pixels.
import { alignHoles } from './align.js';
import type { CardCode } from './code.js';
import { findColouredHoles } from './colour.js';
import type { GreyImage } from './grey-image.js';
import { decodeHoles } from './hole-rows.js';
import { classifyHoles, type HoleState } from './holes.js';
import { CARD, HOLES, type Point, RING } from './layout.js';
import type { CardLocation, Placement } from './locate.js';
import { extractDarkestChannel, type Photo } from './photo.js';
import { readCode } from './read-code.js';
import { RectifiedCard } from './rectified-card.js';
import { describeDoubts, EMPTY_SCAN, type LabelledScan } from './scan.js';

/** A scan, and the measurements that it is based on. */
export interface Inspection {
  readonly scan: LabelledScan;
  readonly location: CardLocation;
  /** Centres are in millimetres on the card. */
  readonly holes: readonly { readonly centre: Point; readonly state: HoleState }[];
}

/** At this resolution the inside of a ring is five pixels across. */
const MIN_PIXELS_PER_MM = 1.25;
/** Print that shows through the paper is fainter than this, and a pen's marks may not show at all. */
const MIN_MIRRORED_INK = 0.5;

export function inspectCard(photo: Photo, location: CardLocation): Inspection {
  if ('problem' in location)
    return { scan: { ...EMPTY_SCAN, problem: location.problem }, location, holes: [] };

  const { placement } = location;
  const { layout, mirrored } = placement;
  let code: CardCode | null = null;
  const buildInspection = (result: Partial<LabelledScan>, holes: Inspection['holes'] = []): Inspection => {
    const scan = { ...EMPTY_SCAN, layout, mirrored, team: code?.team ?? null, code, ...result };
    return { scan, location, holes };
  };
  const rejectCard = (problem: string): Inspection => buildInspection({ problem });
  if (placement.pixelsPerMm < MIN_PIXELS_PER_MM) {
    const minPixels = Math.ceil(MIN_PIXELS_PER_MM * CARD.height);
    return rejectCard(`the card is too small: it needs to be ${minPixels} pixels long or more`);
  }
  const rectified = new RectifiedCard(photo, placement);
  if (mirrored && rectified.inkContrast < MIN_MIRRORED_INK)
    return rejectCard('the card is seen from the back: turn it over');
  if (layout === 2) {
    code = readCode(rectified);
    if (!code)
      return rejectCard(
        'the code at the foot of the card is damaged, covered or blurred, so its team is not known',
      );
  }
  const printedHoles = HOLES.filter(({ slot }) => slot <= (code?.slots ?? CARD.slots));
  const centres = alignHoles(rectified, printedHoles);
  const states = classifyInColour(photo, rectified, centres)?.map((state, i) =>
    isInside(photo, placement, centres[i]) ? state : 'hidden',
  );
  if (!states) return rejectCard('the holes are too blurred to read: take a sharper photo');

  const holes = states.map((state, i) => ({ centre: centres[i], state }));
  const doubtful = states.flatMap((reason, i) => {
    const { slot, column } = HOLES[i];
    return reason === 'marked' || reason === 'empty' ? [] : [{ slot, column, reason }];
  });
  const rows = formatHoleRows(states);
  const problem = doubtful.length > 0 ? describeDoubts(doubtful) : null;
  return buildInspection({ card: decodeHoles(rows), problem, doubtful, holes: rows }, holes);
}

/** A coloured hole is never empty. It is marked if it looks like a mark in the channel that its ink darkens. */
function classifyInColour(photo: Photo, card: RectifiedCard, centres: readonly Point[]): HoleState[] | null {
  const states = classifyHoles(card, centres);
  if (!states) return null;
  const { isColoured, whitePoint } = findColouredHoles(photo, card, centres, states);
  if (!isColoured.includes(true)) return states;
  const inkCard = new RectifiedCard(extractDarkestChannel(photo, whitePoint), card.placement);
  const inkStates = classifyHoles(inkCard, centres);
  return states.map((state, i) => {
    if (isColoured[i]) return inkStates?.[i] === 'marked' ? 'marked' : 'coloured';
    // Where colour is in use, a pale mark at the edge of a shadow must not pass for the shadow's own tint.
    return state === 'empty' && inkStates && inkStates[i] !== 'empty' ? 'coloured' : state;
  });
}

function isInside({ width, height }: GreyImage, { toPhoto, pixelsPerMm }: Placement, centre: Point): boolean {
  const { x, y } = toPhoto.map(centre);
  return Math.min(x, y, width - x, height - y) >= RING.radius * pixelsPerMm;
}

function formatHoleRows(states: readonly HoleState[]): string[] {
  const symbols = states.map((state) => (state === 'marked' ? '1' : state === 'empty' ? '0' : '?')).join('');
  return Array.from({ length: states.length / 4 }, (_, i) => symbols.slice(4 * i, 4 * i + 4));
}
