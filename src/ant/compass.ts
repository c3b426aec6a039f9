/** A heading is stored as its index here, so a right turn adds 1 and a left turn adds 3, modulo 4. */
export const HEADINGS = ['north', 'east', 'south', 'west'] as const;
export const [STRAIGHT, RIGHT, BACK, LEFT] = [0, 1, 2, 3];
/** A rule's letter for each of those turns. */
export const TURN_LETTERS = 'NRUL';

export function getStepX(heading: number): number {
  return (2 - heading) & (0 - (heading & 1));
}

export function getStepY(heading: number): number {
  return (1 - heading) & ((heading & 1) - 1);
}

export const DIRECTIONS = [...HEADINGS, 'northeast', 'southeast', 'southwest', 'northwest'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Uses the signs alone: any drift with `x > 0` and `y < 0` is southeast. */
export function toDirection(x: number, y: number): Direction {
  return `${['south', '', 'north'][Math.sign(y) + 1]}${['west', '', 'east'][Math.sign(x) + 1]}` as Direction;
}
