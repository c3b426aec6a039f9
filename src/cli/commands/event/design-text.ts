// A design as a person reads it: the maze, what was changed and what was proved.
import { formatCount } from '../../../common/counts.js';
import type { MazeChange } from '../../../event/design/changes.js';
import { OPERATIONS } from '../../../event/design/constraints.js';
import type { Design } from '../../../event/design/design.js';
import { describeReading } from '../../../robot/model/describe-reading.js';
import { formatDrawing, getSymbol, renderRows } from '../../../robot/model/format-maze.js';
import type { Maze } from '../../../robot/model/maze.js';
import { applyStyle, escapeControls, formatDuration } from '../../terminal.js';

export function describeDesign(result: Design, output: string): string[] {
  const { maze, goal, length, plainLength, changes, stoppedBy, stats } = result;
  const counts = `${formatCount(stats.mazes, 'maze')} tried and ${formatCount(stats.proofs, 'proof')} run`;
  const statsLine = applyStyle('dim', `${counts} in ${formatDuration(stats.ms)}.`);
  if (!maze) {
    const cause = stoppedBy ? `the ${stoppedBy} limit came` : 'the search ran out of changes to try';
    const nearest =
      stats.nearest === null ? 'No optimum was proved.' : `The nearest optimum was ${stats.nearest}.`;
    const advice = changes === undefined ? 'a larger --size' : 'another --length, fewer locks';
    return [
      `${applyStyle('yellow', 'Unknown')}: ${cause} before a maze was found, and nothing was written. ${nearest}`,
      `Try ${advice}${stoppedBy ? `, another --seed or a higher --${stoppedBy}-limit` : ' or a maze with more room'}.`,
      statsLine,
    ];
  }
  const lengthText = formatCount(length ?? 0, 'instruction');
  return [
    ...(changes ? describeChanges(maze, changes, result) : [formatDrawing(maze)]),
    `${escapeControls(output)}: the shortest card has ${lengthText}, proved at any nesting. Without repeats it takes ${plainLength}.`,
    ...(goal === 'all'
      ? ['The optimum is the same under stop, touch and finish.']
      : describeReading({ goal })),
    statsLine,
  ];
}

function describeChanges(maze: Maze, changes: MazeChange[], result: Design): string[] {
  const { goal, instructions, stoppedBy } = result;
  if (changes.length === 0) return [formatDrawing(maze), 'The maze needs no change.'];
  // With `goal` all or a subset of `instructions`, the search is incomplete, so finding no card is no proof.
  const isProved = goal !== 'all' && instructions.length === OPERATIONS.length;
  const minimality = stoppedBy
    ? `The ${stoppedBy} limit ended the search for fewer, so some may be needless`
    : `${isProved ? 'Proved: none can' : 'None was found that can'} be undone alone`;
  return [
    ...drawChanges(maze, changes),
    '',
    `${formatCount(changes.length, 'change')}, marked *. ${minimality}.`,
    ...changes.map(({ x, y, side, from, to }) => {
      const wallChange = `its ${side} wall is ${to === 'open' ? 'removed' : 'added'}`;
      return `  Row ${y + 1}, column ${x + 1}: ${side ? wallChange : `${from} becomes ${to}`}.`;
    }),
    '',
  ];
}

/** Marks each changed square, and each thin wall that was added or removed, with an asterisk. */
function drawChanges(maze: Maze, changes: MazeChange[]): string[] {
  const isThin = maze.thinWalls.some(Boolean) || changes.some(({ side }) => side);
  // A wall on the maze's edge keeps the drawing thin when the last thin wall has gone.
  const drawnMaze = isThin ? { ...maze, thinWalls: maze.thinWalls.with(0, maze.thinWalls[0] | 1) } : maze;
  const getSquare = (x: number, y: number): string => getSymbol(maze, x, y);
  const rows = renderRows(drawnMaze, getSquare, () => ' ').map((row) => [...row]);
  for (const { x, y, side } of changes) {
    const [row, column] = isThin
      ? [2 * y + (side === 'south' ? 2 : 1), 4 * x + { south: 2, square: 3, east: 4 }[side ?? 'square']]
      : [y, 2 * x + 1];
    rows[row][column] = applyStyle('red', '*');
  }
  return rows.map((row) => row.join(''));
}
