import type { TargetedPointerEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '../../robot/draw/maze-shapes.js';
import { formatDrawing } from '../../robot/model/format-maze.js';
import { DX, DY, HEADINGS, type Maze } from '../../robot/model/maze.js';
import { formatSquareLocation } from '../../robot/model/square-selectors.js';
import { Board, SQUARE_SIZE, toBoardSize } from '../robot/board.js';
import { toKeyframe } from '../robot/keyframes.js';
import { Robot } from '../robot/robot.js';
import { getArrowHeading } from '../shared/arrow-keys.js';
import { toSentence } from '../shared/format-text.js';
import { getNeighbour, getSquare, hasThinWall, isInBounds, isStart, withThinWall } from './edits.js';
import { findNearestEdge, Stroke, toSquare } from './stroke.js';
import type { Tool } from './tools.js';
import type { Underlay } from './use-underlay.js';

const SQUARE_NAMES = ['wall', 'floor', 'blue', 'yellow', 'goal'];

interface Props {
  readonly maze: Maze;
  readonly tool: Tool;
  readonly underlay?: Underlay;
  /** The maze's opacity, if there is an `underlay`. */
  readonly opacity: number;
  /** `coalesce` is true for the later keys of one stroke, which share an undo step. */
  onChange(maze: Maze, coalesce: boolean): void;
}

interface DragState {
  readonly stroke: Stroke;
  readonly isPointer: boolean;
  /** The maze last passed to `onChange`, or the initial one, and whether `onChange` has been called. */
  lastMaze: Maze;
  hasChanged: boolean;
}

/** The maze as a surface to paint on, by pointer or by keyboard. */
export function Canvas({ maze, tool, underlay, opacity, onChange }: Props): VNode {
  const [rawCursor, setCursor] = useState<Point>({ x: 0, y: 0 });
  const [hover, setHover] = useState<Point | null>(null);
  const [error, setError] = useState<string | null>(null);
  // A pointer's stroke is a preview until pointerup, since a first touch may start a pinch.
  const [preview, setPreview] = useState<Maze | null>(null);
  const drag = useRef<DragState | null>(null);
  const cursor = { x: Math.min(rawCursor.x, maze.width - 1), y: Math.min(rawCursor.y, maze.height - 1) };

  const clearDrag = (): void => {
    drag.current = null;
    setPreview(null);
  };
  // A maze that changes under a stroke, by Undo or from another window, ends it.
  useLayoutEffect(() => {
    if (drag.current && formatDrawing(drag.current.lastMaze) !== formatDrawing(maze)) clearDrag();
  }, [maze]);

  const beginStroke = (point: Point, isPointer: boolean): Stroke => {
    drag.current = { stroke: new Stroke(maze, tool, point), isPointer, lastMaze: maze, hasChanged: false };
    return drag.current.stroke;
  };
  const commitStroke = (): void => {
    if (!drag.current) return;
    const { stroke, lastMaze, hasChanged } = drag.current;
    setError(stroke.error);
    if (stroke.maze === lastMaze) return;
    Object.assign(drag.current, { lastMaze: stroke.maze, hasChanged: true });
    onChange(stroke.maze, hasChanged);
  };
  const previewStroke = (stroke: Stroke): void => {
    setError(stroke.error);
    setPreview(stroke.maze);
  };
  const endStroke = (): void => {
    drag.current?.stroke.finish();
    commitStroke();
    clearDrag();
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const side = getArrowHeading(event);
    const isPress = event.key === ' ' || event.key === 'Enter';
    if ((side < 0 && !isPress) || preview || event.altKey || event.metaKey) return;
    event.preventDefault();
    setError(null);
    const edge = { ...cursor, side };
    if (tool.paints === 'thinWall' && (isPress || event.shiftKey)) {
      if (!isPress && isInBounds(maze, getNeighbour(edge)))
        onChange(withThinWall(maze, edge, !hasThinWall(maze, edge)), false);
      return;
    }
    const to = isPress ? cursor : getNeighbour(edge);
    if (!isInBounds(maze, to)) return;
    if (isPress || !event.shiftKey || drag.current?.stroke.tool !== tool) drag.current = null;
    if (isPress || event.shiftKey) {
      // Space or the first arrow presses the tool, and the arrows after it drag it.
      const stroke = drag.current?.stroke ?? beginStroke(getCentre(cursor), false);
      if (isPress) stroke.finish();
      else stroke.dragTo(getCentre(to));
      commitStroke();
    }
    setCursor(to);
  };

  const hoverPoint = hover && isInBounds(maze, hover) ? hover : null;
  const origin = { x: cursor.x * SQUARE_SIZE, y: cursor.y * SQUARE_SIZE };
  // The inner svg clips the image to a maze that has shrunk.
  const underlaySvg = underlay && (
    <svg {...toBoardSize(maze)} aria-hidden="true">
      <image href={underlay.url} {...toBoardSize(underlay)} preserveAspectRatio="none" />
    </svg>
  );
  return (
    <>
      <div
        class="canvas"
        role="application"
        aria-label="Maze to paint"
        aria-describedby="tool-help"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the focus to get its keys
        tabIndex={0}
        onKeyDown={onKeyDown}
        onBlur={() => preview || endStroke()}
        onPointerDown={(event) => {
          if (!event.isPrimary) return clearDrag();
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          const point = toMazePoint(event);
          if (isInBounds(maze, point)) setCursor(toSquare(point));
          previewStroke(beginStroke(point, true));
        }}
        onPointerMove={(event) => {
          const point = toMazePoint(event);
          setHover(point);
          if (!drag.current?.isPointer) return;
          drag.current.stroke.dragTo(point);
          previewStroke(drag.current.stroke);
        }}
        onPointerLeave={() => setHover(null)}
        onPointerCancel={clearDrag}
        onPointerUp={endStroke}
      >
        <Board maze={preview ?? maze} underlay={underlaySvg} opacity={underlay && opacity}>
          <Robot side={Math.max(maze.width, maze.height)} frame={toKeyframe((preview ?? maze).start)} />
          {hoverPoint && <path class="hover" d={buildHoverPath(hoverPoint, tool)} />}
          <rect class="grid-cursor" {...origin} width={SQUARE_SIZE} height={SQUARE_SIZE} rx="5" />
        </Board>
      </div>
      <p id="tool-help" class="muted">
        {tool.help}
      </p>
      <p class={error ? 'problem' : 'mono muted'} aria-live="polite">
        {toSentence(error ?? describeSquare(maze, hoverPoint ? toSquare(hoverPoint) : cursor))}
      </p>
    </>
  );
}

function getCentre({ x, y }: Point): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

function toMazePoint({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Point {
  const inverseMatrix = currentTarget.querySelector('svg')?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inverseMatrix);
  return { x: x / SQUARE_SIZE, y: y / SQUARE_SIZE };
}

/** The outline of the square or edge that `tool` would change at `point`. */
function buildHoverPath(point: Point, tool: Tool): string {
  const { x, y, side } = findNearestEdge(point).edge;
  if (tool.paints !== 'thinWall')
    return `M${x * SQUARE_SIZE} ${y * SQUARE_SIZE}h${SQUARE_SIZE}v${SQUARE_SIZE}h${-SQUARE_SIZE}z`;
  const [dx, dy] = [DX[side], DY[side]];
  return `M${(x + (1 + dx - dy) / 2) * SQUARE_SIZE} ${(y + (1 + dy - dx) / 2) * SQUARE_SIZE}l${dy * SQUARE_SIZE} ${dx * SQUARE_SIZE}`;
}

function describeSquare(maze: Maze, square: Point): string {
  const kind = isStart(maze, square)
    ? `start, facing ${maze.start.heading}`
    : SQUARE_NAMES[getSquare(maze, square)];
  const sides = HEADINGS.filter((_, side) => hasThinWall(maze, { ...square, side }));
  return `${formatSquareLocation(square)}: ${kind}${sides.length > 0 ? `, thin wall ${sides.join(' and ')}` : ''}`;
}
