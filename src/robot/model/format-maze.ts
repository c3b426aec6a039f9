import { EAST, HEADING_SYMBOLS, HEADINGS, type Maze, SOUTH, SQUARE_SYMBOLS, WEST } from './maze.js';
import { getReading } from './reading.js';

/** Returns `maze` as the text of a maze file: with thin walls if it has any, or else one character per square. */
export function formatMaze(maze: Maze): string {
  const comments = maze.comments
    .flatMap((comment) => comment.split(/[\r\n]/))
    .map((line) => `; ${line}`.trimEnd());
  const renderSquare = (x: number, y: number): string => getSymbol(maze, x, y);
  const statement = getReading(maze) === 'stop' ? [] : [`goal: ${maze.goal}`];
  return `${[...comments, ...renderRows(maze, renderSquare), ...statement].join('\n')}\n`;
}

/** @internal */
export function getSymbol({ start, squares, width }: Maze, x: number, y: number): string {
  if (x === start.x && y === start.y) return HEADING_SYMBOLS[HEADINGS.indexOf(start.heading)];
  return SQUARE_SYMBOLS[squares[y * width + x]];
}

/**
 * @internal Renders `maze` as rows. `renderLink` fills the gap on a square's open side; omit it for the file
 * layout.
 */
export function renderRows(
  maze: Maze,
  renderSquare: (x: number, y: number) => string,
  renderLink?: (x: number, y: number, side: number) => string,
): string[] {
  const { width, height, thinWalls } = maze;
  const renderRow = (renderCell: (x: number) => string): string =>
    Array.from({ length: width }, (_, x) => renderCell(x)).join('');
  if (thinWalls.every((sides) => sides === 0)) {
    return Array.from({ length: height }, (_, y) =>
      renderRow((x) => renderSquare(x, y) + (renderLink?.(x, y, EAST) ?? '')).trimEnd(),
    );
  }

  const rows = [`+${'---+'.repeat(width)}`];
  for (let y = 0; y < height; y++) {
    const renderGap = (x: number, side: number): string => renderLink?.(x, y, side) ?? ' ';
    const hasThinWall = (x: number, side: number): boolean => (thinWalls[y * width + x] & (1 << side)) !== 0;
    const renderEast = (x: number): string =>
      x === width - 1 || hasThinWall(x, EAST) ? '|' : renderGap(x, EAST);
    const renderSouth = (x: number): string =>
      y === height - 1 || hasThinWall(x, SOUTH) ? '---' : ` ${renderGap(x, SOUTH)} `;
    const renderCell = (x: number): string =>
      renderGap(x, WEST) + renderSquare(x, y).replace('.', ' ') + renderGap(x, EAST) + renderEast(x);
    rows.push(`|${renderRow(renderCell)}`, `+${renderRow((x) => `${renderSouth(x)}+`)}`);
  }
  return rows;
}

/** @internal The text of `maze` without comments, for comparing mazes. */
export function formatDrawing(maze: Maze): string {
  return formatMaze({ ...maze, comments: [] });
}
