import { expect } from 'vitest';
import { design, formatMaze } from 'zoe';
import { ReferenceRobot } from '../../support/reference.js';

export const SYMBOLS = { wall: '#', floor: '.', blue: 'B', yellow: 'Y' };
export const THIN_WALL_MAZE = `
+---+---+---+---+
|           | G |
+   +---+   +   +
|   |           |
+   +   +---+   +
| ^     |       |
+---+---+---+---+`.trim();

export const formatWithoutComments = (maze) => formatMaze({ ...maze, comments: [] });

/** Makes changes in a drawing's text, and checks each one's `from` against the text. */
export function applyChanges(text: string, changes) {
  const rows = text.split('\n').map((row) => [...row]);
  const replaceText = (row: number, column: number, from: string, to: string) =>
    expect(rows[row].splice(column, to.length, ...to).join('')).toBe(from);
  for (const { x, y, side, from, to } of changes) {
    const formatWall = (symbol: string) =>
      [from, to].map((state) => (state === 'wall' ? symbol : ' '.repeat(symbol.length)));
    if (side === 'east') replaceText(2 * y + 1, 4 * x + 4, formatWall('|')[0], formatWall('|')[1]);
    else if (side === 'south') replaceText(2 * y + 2, 4 * x + 1, formatWall('---')[0], formatWall('---')[1]);
    else if (text[0] === '+')
      replaceText(2 * y + 1, 4 * x + 2, SYMBOLS[from].replace('.', ' '), SYMBOLS[to].replace('.', ' '));
    else replaceText(y, x, SYMBOLS[from], SYMBOLS[to]);
  }
  return rows.map((row) => row.join('')).join('\n');
}

/** The result is the original with just the listed changes, has the optimum, and needs each of them. */
export function checkRedesign(
  original,
  options,
  computeOptimum = (text) => new ReferenceRobot(text).findShortestLength(options.length),
) {
  const result = design({ from: original, timeLimit: 60, ...options });
  const { status, stoppedBy, maze, changes } = result;
  const text = formatWithoutComments(original);
  expect([status, stoppedBy, formatWithoutComments(maze)]).toEqual([
    'optimal',
    null,
    applyChanges(text, changes),
  ]);
  expect(computeOptimum(formatWithoutComments(maze))).toBe(options.length);
  for (const skippedIndex of changes.keys())
    expect(computeOptimum(applyChanges(text, changes.toSpliced(skippedIndex, 1)))).not.toBe(options.length);
  return result;
}
