// Groups cards by route, since many shortest cards encode the same movement.
import { type Card, getRepeatLength, type Instruction, OPS } from './card.js';
import type { Maze } from './maze.js';
import { foldRepeats } from './repeats.js';
import { getRules, type Rules } from './rules.js';
import type { Square } from './square-selectors.js';

/** Cards that stop on the same squares, in whatever order and however often. */
export interface Route {
  /** The start and each square on which a move ends, in the order in which `cards[0]` visits them. */
  readonly squares: Square[];
  readonly cards: Instruction[][];
}

/** @internal Groups winning `cards` with no idle slots. Routes are ordered by their first cards. */
export function groupByRoute(maze: Maze, cards: readonly Instruction[][]): Route[] {
  const rules = getRules(maze);
  const { width } = maze;
  const toSquare = (square: number): Square => ({ x: square % width, y: Math.floor(square / width) });
  const routes = new Map<string, Route>();
  for (const card of cards) {
    const stops = computeStops(rules, card);
    const key = Int32Array.from(stops).sort().join();
    const route = routes.get(key) ?? { squares: stops.map(toSquare), cards: [] };
    route.cards.push(card);
    routes.set(key, route);
  }
  return [...routes.values()];
}

/** @internal The squares on which every one of the routes stops. */
export function findSharedSquares(routes: readonly Route[]): Square[] {
  const toKey = ({ x, y }: Square): string => `${x},${y}`;
  const keySets = routes.map(({ squares }) => new Set(squares.map(toKey)));
  return routes[0]?.squares.filter((square) => keySets.every((keys) => keys.has(toKey(square)))) ?? [];
}

type Transition = (pose: number) => number;

/** The squares on which `card` stops. Repeats are memoized by pose, since a card can expand to millions of steps. */
function computeStops(rules: Rules, card: Card): number[] {
  const stops = new Set([rules.start >> 3]);
  const compilePlain = (slot: number) => (from: number) => {
    const to = rules.applyOp(from, OPS.indexOf(card[slot]));
    stops.add(to >> 3);
    return to;
  };
  const composeSlots = (slots: Transition[]): Transition => {
    const cache = new Map<number, number>();
    return (from) => {
      const to =
        cache.get(from) ?? slots.reduce((pose, apply) => (rules.isTerminal(pose) ? pose : apply(pose)), from);
      cache.set(from, to);
      return to;
    };
  };
  composeSlots(foldRepeats(card.map(getRepeatLength), compilePlain, composeSlots))(rules.start);
  return [...stops];
}
