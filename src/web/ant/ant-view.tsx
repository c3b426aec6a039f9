import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Ant } from '../../ant/ant.js';
import type { Highway } from '../../ant/highway.js';
import { expandViewport, forEachPainted, type Viewport } from '../../ant/image.js';
import type { Square } from '../../ant/start.js';

/** The drawing's width in SVG units, and the maximum side of its canvas in pixels. */
const SIZE = 800;
const MIN_RADIUS = 10;
const ZOOM_RADIUS = 60;

/** Dark to light, so that they differ by more than hue. All are visible on both themes' backgrounds. */
const GRADIENT_STOPS = [
  [92, 106, 140],
  [60, 160, 170],
  [235, 185, 80],
];

/** Runs or rewinds `ant` to `moves`, in time proportional to the difference from its `moveCount`. */
export function seekAnt(ant: Ant, moves: number): void {
  const delta = moves - Number(ant.moveCount);
  if (delta < 0) ant.rewindMoves(new Uint8Array(-delta));
  else ant.run(delta);
}

/** A square view that holds all that the ant has painted. */
export function computeFullView(ant: Ant): Viewport {
  const view = { west: -MIN_RADIUS, east: MIN_RADIUS, south: -MIN_RADIUS, north: MIN_RADIUS };
  expandViewport(view, ant);
  const side = Math.ceil(1.06 * Math.max(view.east - view.west, view.north - view.south));
  const west = (view.west + view.east - side) >> 1;
  const south = (view.south + view.north - side) >> 1;
  return { west, east: west + side, south, north: south + side };
}

export function computeZoomView(square: Square): Viewport {
  const [x, y] = square.map(Number);
  return { west: x - ZOOM_RADIUS, east: x + ZOOM_RADIUS, south: y - ZOOM_RADIUS, north: y + ZOOM_RADIUS };
}

interface Props {
  readonly ant: Ant;
  readonly view: Viewport;
  readonly highway: Highway | null;
}

/** The grid as a canvas, under the ant and the highway's mark. North is up. */
export function AntView({ ant, view, highway }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewSide = view.east - view.west + 1;
  const imageSide = Math.min(viewSide, SIZE);
  const palette = useMemo(() => buildPalette(ant.grid.colourCount), [ant.grid.colourCount]);

  useLayoutEffect(() => {
    const image = new ImageData(imageSide, imageSide);
    const rgba = new Uint32Array(image.data.buffer);
    forEachPainted(ant.grid, (x, y, colour) => {
      const column = Math.floor(((x - view.west) * imageSide) / viewSide);
      const row = Math.floor(((view.north - y) * imageSide) / viewSide);
      if (Math.min(column, row) >= 0 && Math.max(column, row) < imageSide)
        rgba[row * imageSide + column] = palette[colour];
    });
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [ant, ant.moveCount, view.west, view.north, viewSide]);

  const toTransform = (x: bigint, y: bigint): string =>
    `translate(${((Number(x) - view.west + 0.5) * SIZE) / viewSide} ${((view.north - Number(y) + 0.5) * SIZE) / viewSide})`;
  const bearing = highway && (Math.atan2(...highway.drift) * 180) / Math.PI;
  return (
    <div class="ant-field" role="img" aria-label={`The grid after ${ant.moveCount} moves`}>
      <canvas ref={canvas} width={imageSide} height={imageSide} />
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} aria-hidden="true">
        {highway && (
          <g class="highway" transform={`${toTransform(highway.x, highway.y)} rotate(${bearing})`}>
            <path class="lane" d={`M0-22V${-2 * SIZE}`} />
            <path class="heading-line" d={`M0-22V${-2 * SIZE}`} />
            <circle r="22" />
          </g>
        )}
        <path
          class="ant"
          transform={`${toTransform(...ant.position)} rotate(${90 * ant.heading})`}
          d="M0-17L13 13 0 6-13 13z"
        />
      </svg>
    </div>
  );
}

/** An opaque pixel for each colour. */
function buildPalette(colourCount: number): Uint32Array {
  const palette = Array.from({ length: colourCount }, (_, colour) => {
    const position = (Math.max(0, colour - 1) / Math.max(1, colourCount - 2)) * (GRADIENT_STOPS.length - 1);
    const [from, to] = [GRADIENT_STOPS[Math.floor(position)], GRADIENT_STOPS[Math.ceil(position)]];
    return [...from.map((level, channel) => level + (to[channel] - level) * (position % 1)), 255];
  });
  return new Uint32Array(new Uint8ClampedArray(palette.flat()).buffer);
}
