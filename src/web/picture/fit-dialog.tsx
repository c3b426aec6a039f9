import type { TargetedPointerEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { MAX_PAGE_SIDE } from '../../event/site.js';
import type { Maze } from '../../robot/model/maze.js';
import { Board } from '../robot/board.js';
import { toKeyframe } from '../robot/keyframes.js';
import { Robot } from '../robot/robot.js';
import { Button } from '../shared/button.js';
import { buildGridPath } from '../shared/grid-path.js';
import { NumberField, useInvalidFields } from '../shared/number-field.js';
import { draftMaze } from './draft.js';
import { fitGrid } from './fit-grid.js';
import { type Box, clamp, type Grid, type Pixels } from './pixels.js';

interface Props {
  readonly url: string;
  readonly pixels: Pixels;
  onDone(maze: Maze, box: Box): void;
  onCancel(): void;
}

/** Shows an image with an adjustable grid, beside the maze drafted from that grid. */
export function FitDialog({ url, pixels, onDone, onCancel }: Props): VNode {
  const { width, height } = pixels;
  const dialog = useRef<HTMLDialogElement>(null);
  const [grid, setGrid] = useState(() => fitGrid(pixels));
  const [hasLightWalls, setHasLightWalls] = useState(false);
  const [isInvalid, onInvalid] = useInvalidFields();
  const { maze, hasStart, hasGoal } = useMemo(
    () => draftMaze(pixels, grid, hasLightWalls),
    [grid, hasLightWalls],
  );
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const renderField = (label: string, key: keyof Grid, min: number, max: number): VNode => (
    <NumberField
      label={label}
      min={min}
      max={max}
      onInvalid={onInvalid}
      value={grid[key]}
      onChange={(value) => setGrid({ ...grid, [key]: value })}
    />
  );
  return (
    <dialog ref={dialog} class="panel fit" aria-labelledby="fit-title" onClose={onCancel}>
      {/* With the focus in a field, a phone would scroll past the image and raise its keyboard. */}
      <h2 id="fit-title" tabIndex={-1} autofocus>
        Fit the grid to the picture
      </h2>
      <p class="muted">Drag the grid’s corners to the maze’s corners, and give its number of squares.</p>
      <div class="pair">
        <GridOverlay url={url} pixels={pixels} grid={grid} onChange={setGrid} />
        <Board maze={maze}>
          <Robot side={Math.max(maze.width, maze.height)} frame={toKeyframe(maze.start)} />
        </Board>
      </div>
      <div class="row wrap top">
        {renderField('Columns', 'columns', 2, MAX_PAGE_SIDE)}
        {renderField('Rows', 'rows', 2, MAX_PAGE_SIDE)}
        {renderField('Left', 'left', 0, grid.right - 1)}
        {renderField('Top', 'top', 0, grid.bottom - 1)}
        {renderField('Right', 'right', grid.left + 1, width)}
        {renderField('Bottom', 'bottom', grid.top + 1, height)}
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={hasLightWalls}
          onChange={(event) => setHasLightWalls(event.currentTarget.checked)}
        />
        The walls are lighter than the floor
      </label>
      <p role="status">
        {hasStart
          ? 'The start is a guess, and its heading is not read.'
          : 'No start was found, so it is in a corner.'}{' '}
        {!hasGoal && 'No green square was found, so the goal is in a corner.'} Check the draft against the
        picture, which will stay under it.
      </p>
      <div class="row">
        <Button primary disabled={isInvalid} onClick={() => onDone(maze, grid)}>
          Use this draft
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </dialog>
  );
}

type OverlayProps = Pick<Props, 'url' | 'pixels'> & { readonly grid: Grid; onChange(grid: Grid): void };

/** A drag moves the nearest corner. `onChange` is called at its end, since a large draft is slow. */
function GridOverlay({ url, pixels: { width, height }, grid, onChange }: OverlayProps): VNode {
  const [drag, setDrag] = useState<{ west: boolean; north: boolean; grid: Grid } | null>(null);
  const { left, top, right, bottom, columns, rows } = drag?.grid ?? grid;

  const moveCorner = ({ currentTarget, clientX, clientY }: TargetedPointerEvent<SVGSVGElement>): void => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    const { west, north } = drag ?? { west: x < (left + right) / 2, north: y < (top + bottom) / 2 };
    const [column, row] = [Math.round(x), Math.round(y)];
    const xEdge = west ? { left: clamp(column, 0, right - 1) } : { right: clamp(column, left + 1, width) };
    const yEdge = north ? { top: clamp(row, 0, bottom - 1) } : { bottom: clamp(row, top + 1, height) };
    setDrag({ west, north, grid: { ...grid, ...xEdge, ...yEdge } });
  };
  return (
    <svg
      class="picture"
      role="img"
      aria-label="The picture, with the grid on it"
      viewBox={`0 0 ${width} ${height}`}
      onPointerDown={(event) => {
        if (!event.isPrimary) return setDrag(null);
        event.currentTarget.setPointerCapture(event.pointerId);
        moveCorner(event);
      }}
      onPointerMove={(event) => drag && moveCorner(event)}
      onPointerUp={() => drag && onChange(drag.grid)}
      onLostPointerCapture={() => setDrag(null)}
    >
      <image href={url} width={width} height={height} preserveAspectRatio="none" />
      <path
        transform={`translate(${left} ${top}) scale(${(right - left) / columns} ${(bottom - top) / rows})`}
        d={`M0 0H${columns}V${rows}H0z${buildGridPath(columns, rows, 1)}`}
      />
      <path
        class="corners"
        d={[left, right].flatMap((x) => [top, bottom].map((y) => `M${x} ${y}h0.01`)).join('')}
      />
    </svg>
  );
}
