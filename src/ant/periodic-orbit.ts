import type { Ant } from './ant.js';
import { getStepX, getStepY } from './compass.js';

/** A closed path that the ant repeats for ever. The ant is reversible, so it has been on it from move 0. */
export interface PeriodicOrbit {
  /** The moves after which it is back on the same square, facing the same way. */
  readonly period: number;
}

/** The orbit that repeating `pattern` traces from the ant's position, if the ant is proved to stay on it. */
export function proveOrbit(ant: Ant, pattern: Uint8Array): PeriodicOrbit | null {
  const { grid, turns, heading, position, budget } = ant;
  const visits = new Map<string, { x: number; y: number; turnsTaken: number[] }>();
  let [x, y, currentHeading, period] = [0, 0, heading, 0];
  do {
    for (const turn of pattern) {
      const key = `${x},${y}`;
      const square = visits.get(key) ?? { x, y, turnsTaken: [] };
      visits.set(key, square);
      square.turnsTaken.push(turn);
      currentHeading = (currentHeading + turn) & 3;
      x += getStepX(currentHeading);
      y += getStepY(currentHeading);
    }
    period += pattern.length;
  } while (currentHeading !== heading);
  if (x !== 0 || y !== 0) return null;

  // After as many periods as there are colours, every square has its current colour again.
  for (const square of visits.values()) {
    const { turnsTaken } = square;
    const colour = grid.getColour(position[0] + BigInt(square.x), position[1] + BigInt(square.y));
    for (let visit = 0; visit < turnsTaken.length * turns.length; visit++) {
      budget.tick();
      if (turns[(colour + visit) % turns.length] !== turnsTaken[visit % turnsTaken.length]) return null;
    }
  }
  return { period };
}
