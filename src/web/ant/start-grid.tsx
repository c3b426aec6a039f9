import type { TargetedMouseEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { getStepX, getStepY } from '../../ant/compass.js';
import { getArrowHeading } from '../shared/arrow-keys.js';
import { buildGridPath } from '../shared/grid-path.js';

const RADIUS = 6;
const SIDE = 2 * RADIUS + 1;
const SQUARE_SIZE = 40;
const CENTRE = (SIDE * SQUARE_SIZE) / 2;

interface Props {
  readonly paint: readonly (readonly [bigint, bigint])[];
  onToggle(x: bigint, y: bigint): void;
}

/** The squares around the ant before its first move. */
export function StartGrid({ paint, onToggle }: Props): VNode {
  const [[x, y], setCursor] = useState<number[]>([0, 0]);
  const visibleSquares = paint
    .map((square) => square.map(Number))
    .filter((square) => square.every((value) => Math.abs(value) <= RADIUS));
  const toRect = ([east, north]: number[]) => ({
    x: (east + RADIUS) * SQUARE_SIZE,
    y: (RADIUS - north) * SQUARE_SIZE,
    width: SQUARE_SIZE,
    height: SQUARE_SIZE,
  });
  const moveCursor = (...square: number[]): number[] => {
    const clamped = square.map((value) => Math.max(-RADIUS, Math.min(RADIUS, value)));
    setCursor(clamped);
    return clamped;
  };
  const toggleSquare = ([east, north]: number[]): void => onToggle(BigInt(east), BigInt(north));

  const onClick = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const toCoordinate = (offset: number): number => Math.floor((offset / width) * SIDE) - RADIUS;
    toggleSquare(moveCursor(toCoordinate(clientX - left), -toCoordinate(clientY - top)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const heading = getArrowHeading(event);
    if (heading >= 0) moveCursor(x + getStepX(heading), y + getStepY(heading));
    else if (event.key === ' ' || event.key === 'Enter') toggleSquare([x, y]);
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="start-grid"
      role="application"
      aria-label="Squares to paint. Arrows move, and Space paints."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the focus to get its keys
      tabIndex={0}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`0 0 ${SIDE * SQUARE_SIZE} ${SIDE * SQUARE_SIZE}`} aria-hidden="true">
        {visibleSquares.map((square) => (
          <rect key={`${square}`} class="painted" {...toRect(square)} />
        ))}
        <path class="grid" d={buildGridPath(SIDE, SIDE, SQUARE_SIZE)} />
        <path class="ant" transform={`translate(${CENTRE} ${CENTRE})`} d="M0-15L12 13 0 6-12 13z" />
        <rect class="grid-cursor" {...toRect([x, y])} />
      </svg>
      <span class="visually-hidden" aria-live="polite">
        {x}, {y}: {visibleSquares.some(([east, north]) => east === x && north === y) ? 'painted' : 'white'}
      </span>
    </div>
  );
}
