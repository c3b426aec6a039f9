// SVG fragments of a maze, at SQUARE_SIZE units per square. Letters are paths, so they do not depend on fonts.
import { BLUE, EAST, GOAL, HEADINGS, type Maze, type Pose, SOUTH, WALL, YELLOW } from '../model/maze.js';

export const SQUARE_SIZE = 40;
export const FOREGROUND = '#22272e';
const WALL_COLOUR = '#4a515b';
const ROUTE_COLOUR = '#c2255c';
/** The route's offset to the right of the centre line, so that opposite directions do not overlap. */
const LANE_OFFSET = 6;

export interface Point {
  readonly x: number;
  readonly y: number;
}

const SQUARE_STYLES: Record<number, { fill: string; glyph: string }> = {
  [BLUE]: { fill: '#74b3f0', glyph: 'M-5 0h6a4 4 0 0 0 0-8h-6v16h7a4 4 0 0 0 0-8z' },
  [YELLOW]: { fill: '#ffe680', glyph: 'M-6-8l6 8l6-8M0 0v8' },
  [GOAL]: { fill: '#4cc38a', glyph: 'M5-6a7.5 8 0 1 0 2 6h-6' },
};

const toCentre = (coordinate: number): number => (coordinate + 0.5) * SQUARE_SIZE;

export function renderTile(kind: number, { x, y }: Point): string {
  return `<rect x="${x * SQUARE_SIZE}" y="${y * SQUARE_SIZE}" width="${SQUARE_SIZE}" height="${SQUARE_SIZE}" fill="${SQUARE_STYLES[kind].fill}"/>`;
}

/** A colour's letter, on a disc that keeps it legible where the route passes. */
export function renderLetter(kind: number, { x, y }: Point): string {
  const { fill, glyph } = SQUARE_STYLES[kind];
  const strokes = `<path d="${glyph}" fill="none" stroke="${FOREGROUND}" stroke-width="2.5"/>`;
  return `<g transform="translate(${toCentre(x)} ${toCentre(y)})"><circle r="12" fill="${fill}"/>${strokes}</g>`;
}

/** Returns the layer below the route (`floor`) and the layer above it (`marks`). */
export function renderSquares(maze: Maze): { floor: string; marks: string } {
  const { width, height, squares, thinWalls } = maze;
  const tiles: string[] = [];
  const letters: string[] = [];
  let grid = '';
  let wallPath = '';
  let thinWallPath = `M0 0H${width * SQUARE_SIZE}V${height * SQUARE_SIZE}H0z`;
  for (let x = 1; x < width; x++) grid += `M${x * SQUARE_SIZE} 0v${height * SQUARE_SIZE}`;
  for (let y = 1; y < height; y++) grid += `M0 ${y * SQUARE_SIZE}h${width * SQUARE_SIZE}`;
  squares.forEach((kind, square) => {
    const position = { x: square % width, y: Math.floor(square / width) };
    const [left, top] = [position.x * SQUARE_SIZE, position.y * SQUARE_SIZE];
    if (kind === WALL) wallPath += `M${left} ${top}h${SQUARE_SIZE}v${SQUARE_SIZE}h-${SQUARE_SIZE}z`;
    if (thinWalls[square] & (1 << EAST)) thinWallPath += `M${left + SQUARE_SIZE} ${top}v${SQUARE_SIZE}`;
    if (thinWalls[square] & (1 << SOUTH)) thinWallPath += `M${left} ${top + SQUARE_SIZE}h${SQUARE_SIZE}`;
    if (!SQUARE_STYLES[kind]) return;
    tiles.push(renderTile(kind, position));
    letters.push(renderLetter(kind, position));
  });
  const floor = [
    renderAxes(maze),
    ...tiles,
    `<path d="${grid}" stroke="#b9bfc7"/>`,
    `<path d="${wallPath}" fill="${WALL_COLOUR}"/>`,
    `<path d="${thinWallPath}" fill="none" stroke="${WALL_COLOUR}" stroke-width="5"/>`,
  ];
  return { floor: floor.join('\n'), marks: [...letters, renderStart(maze.start)].join('\n') };
}

/** The space for the axis labels, above the maze and to its left. */
export const AXIS_MARGIN = 24;

/** Rows and columns from 1, as verdicts name them. */
function renderAxes({ width, height }: Maze): string {
  const renderLabels = (count: number, formatPosition: (centre: number) => string): string =>
    Array.from({ length: count }, (_, i) => `<text ${formatPosition(toCentre(i))}>${i + 1}</text>`).join('');
  return [
    `<g font-size="15" text-anchor="middle">${renderLabels(width, (x) => `x="${x}" y="-9"`)}</g>`,
    `<g font-size="15" text-anchor="end">${renderLabels(height, (y) => `x="-8" y="${y + 5}"`)}</g>`,
  ].join('\n');
}

function renderAtPose({ x, y, heading }: Pose, shapes: string): string {
  return `<g transform="translate(${toCentre(x)} ${toCentre(y)}) rotate(${90 * HEADINGS.indexOf(heading)})">${shapes}</g>`;
}

export function renderStart(pose: Pose): string {
  const arrow = `<path d="M0-14l11 25l-11-6l-11 6z" fill="${FOREGROUND}" stroke="#fff" stroke-width="1.5"/>`;
  return renderAtPose(pose, arrow);
}

/** Renders the robot pointing along `pose.heading`, with `pose.mode` as both a colour and a letter. */
export function renderRobot(pose: Pose): string {
  const kind = pose.mode === 'blue' ? BLUE : YELLOW;
  const outline = `fill="${SQUARE_STYLES[kind].fill}" stroke="${FOREGROUND}" stroke-width="2.5"`;
  const body = `<path d="M0-21l11 11a15 15 0 1 1-22 0z" ${outline}/>`;
  return renderAtPose(pose, body) + renderLetter(kind, pose);
}

/** A cross on the wall that the pose faces. */
export function renderCrash(pose: Pose): string {
  const renderCross = (colour: string, width: number): string =>
    `<path d="M-8-32l16 16m0-16l-16 16" stroke="${colour}" stroke-width="${width}"/>`;
  return renderAtPose(pose, renderCross('#fff', 9) + renderCross(ROUTE_COLOUR, 4.5));
}

/** Accumulates a route's SVG path, with duplicate segments removed. */
export class RoutePath {
  private readonly segments = new Set<string>();
  private lastPoint: string | null = null;

  /** Adds the step between two neighbouring squares. */
  add(from: Point, to: Point): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    // The point `forward` units past the edge between the squares, and `lateral` units right of the lane.
    const formatPoint = (forward: number, lateral = 0): string =>
      `${toCentre((from.x + to.x) / 2) + dx * forward - dy * (LANE_OFFSET + lateral)} ${toCentre((from.y + to.y) / 2) + dy * forward + dx * (LANE_OFFSET + lateral)}`;
    const halfLength = SQUARE_SIZE / 2 - LANE_OFFSET;
    const [start, end] = [formatPoint(-halfLength), formatPoint(halfLength)];
    this.segments.add(`M${this.lastPoint ?? start}L${start}L${end}`);
    this.segments.add(`M${formatPoint(-3, -4)}L${formatPoint(3)}L${formatPoint(-3, 4)}`);
    this.lastPoint = end;
  }

  render(): string {
    return `<path d="${[...this.segments].join('')}" fill="none" stroke="${ROUTE_COLOUR}" stroke-width="2.5"/>`;
  }
}
