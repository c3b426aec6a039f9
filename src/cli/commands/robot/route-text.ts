// Routes drawn on the terminal.
import { formatCount, formatInteger } from '../../../common/counts.js';
import { type Card, MAX_SLOTS } from '../../../robot/model/card.js';
import { getSymbol, renderRows } from '../../../robot/model/format-maze.js';
import type { Maze } from '../../../robot/model/maze.js';
import { findSharedSquares, groupByRoute } from '../../../robot/model/routes.js';
import { CardRun } from '../../../robot/model/simulator.js';
import type { Solution } from '../../../robot/model/solution.js';
import type { Square } from '../../../robot/model/square-selectors.js';
import { applyStyle, type Style } from '../../terminal.js';

const MAX_DRAWN_SIDE = 60;
const MAX_DRAWN_STEPS = 20_000;
const SHARED_STOP = '●';
const ROUTE_STOP = '○';

/** Box-drawing characters by the sides that the route joins: north 1, east 2, south 4, west 8. */
const BOX_CHARACTERS = '.╵╶└╷│┌├╴┘─┴┐┤┬┼';
const SQUARE_STYLES: Record<string, Style> = { '#': 'dim', '.': 'dim', B: 'blue', Y: 'yellow', G: 'green' };

/** The shortest cards under a drawing of each of their routes, and the squares that all of those share. */
export function formatRoutes(maze: Maze, { cards = [], complete, stoppedBy }: Solution): string[] {
  if (cards.length === 0) return [];
  const routes = groupByRoute(maze, cards);
  const shared = findSharedSquares(routes);
  const count = `${formatCount(cards.length, 'shortest card')} on ${formatCount(routes.length, 'route')}`;
  const truncationNote = stoppedBy
    ? 'the search stopped before the list was whole'
    : 'there are more, and --max-cards lists them';
  const names = shared.map(({ x, y }) => `r${y + 1}c${x + 1}`).join(' ');
  const lines = complete
    ? [`${count}, and no others.`, `Every shortest card stops on ${names}.`]
    : [
        `${count}; ${truncationNote}.`,
        `Every listed card stops on ${names}. A card that is not listed may miss some of them.`,
      ];
  if (isDrawable(maze))
    lines.push(`${SHARED_STOP} marks those squares, and ${ROUTE_STOP} the other stops of a route.`);

  const markSquares = (squares: Square[], mark: string): [number, string][] =>
    squares.map(({ x, y }) => [y * maze.width + x, mark]);
  const sections = routes.flatMap(({ squares, cards }, i) => {
    const marks = new Map([...markSquares(squares, ROUTE_STOP), ...markSquares(shared, SHARED_STOP)]);
    return [
      applyStyle('bold', `Route ${i + 1}: ${formatCount(cards.length, 'card')}`),
      ...(isDrawable(maze) ? renderRoute(maze, cards[0], marks) : []),
      ...cards.map((card) => card.join(' ')),
      '',
    ];
  });
  return [...lines, '', ...sections];
}

function isDrawable({ width, height }: Maze): boolean {
  return Math.max(width, height) <= MAX_DRAWN_SIDE;
}

/** With no `card`, the output parses as a maze. `marks` replace floor and colour symbols, by square index. */
export function renderRoute(maze: Maze, card: Card = [], marks = new Map<number, string>()): string[] {
  const { width, height } = maze;
  if (!isDrawable(maze)) return ['The maze is too large to draw here.'];
  const run = new CardRun(maze, card, { slots: MAX_SLOTS });
  const sideMasks = new Uint8Array(width * height);
  for (const step of run.getFirstSteps(MAX_DRAWN_STEPS)) {
    let previous: { x: number; y: number } = step.from;
    for (const square of step.squares) {
      const side = square.y < previous.y ? 0 : square.x > previous.x ? 1 : square.y > previous.y ? 2 : 3;
      sideMasks[previous.y * width + previous.x] |= 1 << side;
      sideMasks[square.y * width + square.x] |= 1 << (side ^ 2);
      previous = square;
    }
  }

  const hasThinWalls = maze.thinWalls.some(Boolean);
  const renderSquare = (x: number, y: number): string => {
    const symbol = getSymbol(maze, x, y);
    const sideMask = sideMasks[y * width + x];
    const mark = marks.get(y * width + x);
    const style = SQUARE_STYLES[symbol] ?? 'bold';
    if (mark && '.BY'.includes(symbol)) return applyStyle(symbol === '.' ? 'cyan' : style, mark);
    if (symbol === '.' && sideMask !== 0) return applyStyle('cyan', BOX_CHARACTERS[sideMask]);
    // Floor dots are redundant with thin walls, and would obscure a route.
    return symbol === '.' && (card.length > 0 || hasThinWalls) ? ' ' : applyStyle(style, symbol);
  };
  const renderLink = (x: number, y: number, side: number): string =>
    sideMasks[y * width + x] & (1 << side) ? applyStyle('cyan', side % 2 === 1 ? '─' : '│') : ' ';
  const { steps } = run.verdict;
  const note = `The first ${formatInteger(MAX_DRAWN_STEPS)} of ${formatCount(steps, 'step')} are drawn.`;
  return [...renderRows(maze, renderSquare, renderLink), ...(steps > MAX_DRAWN_STEPS ? [note] : [])];
}
