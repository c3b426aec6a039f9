// Selectors for the start and the goals, which supply or override the marks of a drawing.
import { InputError, quoteText } from '../../common/input-error.js';
import { HEADINGS, type Heading } from './maze.js';

export interface Square {
  readonly x: number;
  readonly y: number;
}

/** Selects squares of a maze, given its size. */
export type SquareSelector = (width: number, height: number) => Square[];

export interface StartSelector {
  readonly select: SquareSelector;
  readonly heading: Heading;
}

const getMiddleIndices = (side: number): number[] => [...new Set([(side - 1) >> 1, side >> 1])];

/** Parses `X,Y` (0-based), `r3c5` (1-based), a corner, or `centre`, which selects one to four squares. */
export function parseSquareSelector(text: string): SquareSelector {
  const name = text.trim().toLowerCase();
  const [, x, y] = /^(\d+)\s*,\s*(\d+)$/.exec(name) ?? [];
  if (x) return () => [{ x: Number(x), y: Number(y) }];
  const [, row, column] = /^r(\d+)c(\d+)$/.exec(name) ?? [];
  if (row) return () => [{ x: Number(column) - 1, y: Number(row) - 1 }];
  const [, vertical, horizontal] = /^(top|bottom)-(left|right)$/.exec(name) ?? [];
  const [isLeft, isTop] = [horizontal === 'left', vertical === 'top'];
  if (vertical) return (width, height) => [{ x: isLeft ? 0 : width - 1, y: isTop ? 0 : height - 1 }];
  if (/^cent(re|er)$/.test(name))
    return (width, height) =>
      getMiddleIndices(height).flatMap((y) => getMiddleIndices(width).map((x) => ({ x, y })));
  const forms =
    'X,Y from 0 at the top left, r3c5 for row 3 and column 5, a corner such as bottom-left, or centre';
  throw new InputError(`${quoteText(text)} is not a square: write ${forms}`);
}

/** Parses a square selector, optionally followed by a comma and a heading or its initial (north by default). */
export function parseStart(text: string): StartSelector {
  const [, squareText, headingName] = /^(.*),\s*([a-z]+)\s*$/.exec(text.toLowerCase()) ?? ['', text, 'north'];
  const heading = HEADINGS.find((name) => name === headingName || name[0] === headingName);
  if (!heading)
    throw new InputError(`${quoteText(headingName)} is not a heading: write ${HEADINGS.join(', ')}`);
  return { select: parseSquareSelector(squareText), heading };
}

/** Counts from 1, as `zoe verify` does. */
export function formatSquareLocation({ x, y }: Square): string {
  return `row ${y + 1}, column ${x + 1}`;
}
