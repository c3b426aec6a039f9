// Scenes for a chase and for a graph search strategy.
import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import type { NamedNetwork } from '../graph/network.js';
import type { SearcherMove } from '../graph/search-numbers.js';
import type { Game } from '../graph/strategy.js';
import type { Spot, Stretch } from '../model/chase.js';
import { type ChasePlayback, MAX_DRAWN_EDGES } from './chase-playback.js';
import type { Position } from './fitted-layout.js';
import { computeNetworkLayout, type Layout } from './layout.js';
import { COLOURS, roundForDisplay, truncateLabel } from './style.js';

export interface Scene {
  readonly layout: Layout;
  readonly title: string;
  /** Drawn at the top right. */
  readonly subtitle: string;
  readonly legend: readonly (readonly [colour: string, meaning: string])[];
  readonly duration: number;
  getMoment(time: number): {
    readonly caption: string;
    readonly cops: readonly Position[];
    readonly seen: readonly Stretch[];
    readonly hiding: readonly Stretch[];
    readonly thief: Spot | null;
  };
}

const HIDING_LEGEND = [COLOURS.hiding, 'the thief may be here'] as const;

export function createChaseScene(playback: ChasePlayback): Scene {
  const { layout, copCount, sight, speed, duration, cleared } = playback;
  return {
    layout,
    title: `A plan for ${formatCount(copCount, 'cop')} that ${cleared ? 'clears' : 'fails to clear'} a dungeon`,
    subtitle: `sight ${roundForDisplay(sight)}, speed ${roundForDisplay(speed)}`,
    legend: [
      [COLOURS.cop, 'cop'],
      [COLOURS.seen, 'in sight'],
      HIDING_LEGEND,
      ...(cleared ? [] : [[COLOURS.thief, 'one who escapes'] as const]),
    ],
    duration,
    getMoment(requestedTime) {
      const { time, ...moment } = playback.getMoment(requestedTime);
      const verdict = time < duration ? '' : cleared ? ': cleared' : ': he escapes';
      const timeLabel =
        duration >= 100 && duration < 1e6 && time < duration ? time.toFixed(1) : roundForDisplay(time);
      return { ...moment, caption: `Time ${timeLabel}${verdict}` };
    },
  };
}

export function assertDrawable({ network }: NamedNetwork): void {
  if (Math.max(network.edgeCount, network.vertexCount - 1) > MAX_DRAWN_EDGES)
    throw new InputError(
      `the graph is too large to draw: the limit is ${MAX_DRAWN_EDGES} edges and ${MAX_DRAWN_EDGES + 1} vertices`,
    );
}

/** Each move takes one unit of time. `moves` must pass `replayStrategy`, so no edge is cleared twice. */
export function createStrategyScene(
  graph: NamedNetwork,
  game: Game,
  moves: readonly SearcherMove[],
  searcherCount: number,
): Scene {
  const { names, network } = graph;
  const { ends } = network;
  const edges = [...Array(network.edgeCount).keys()];
  const lengths = edges.map(() => 1);
  // Before each move, and after the last: where the searchers stand, and the edges that are left.
  const positions = [{ occupied: [] as number[], contaminated: edges }];
  // For each slide, the index in `ends` that it starts from.
  const slides = moves.map(([kind, ...vertexNames]) => {
    const [vertex, target] = vertexNames.map((name) => names.indexOf(name));
    const before = positions[positions.length - 1];
    const index = before.occupied.indexOf(vertex);
    const occupied = kind === 'place' ? [...before.occupied, vertex] : before.occupied.toSpliced(index, 1);
    const slide = network
      .getEnds(vertex)
      .find((end) => ends[end ^ 1] === target && before.contaminated.includes(end >> 1));
    const isCleared = (edge: number): boolean =>
      game === 'edge'
        ? edge === (slide ?? -1) >> 1
        : occupied.includes(ends[2 * edge]) && occupied.includes(ends[2 * edge + 1]);
    positions.push({
      occupied: kind === 'slide' ? [...occupied, target] : occupied,
      contaminated: before.contaminated.filter((edge) => !isCleared(edge)),
    });
    return slide;
  });

  return {
    layout: computeNetworkLayout(graph, lengths),
    title: `${game === 'edge' ? 'An edge' : 'A node'} search of a graph`,
    subtitle: `${game} search, ${formatCount(searcherCount, 'searcher')}`,
    legend: [[COLOURS.cop, 'searcher'], HIDING_LEGEND],
    duration: moves.length,
    getMoment(time) {
      const moveCount = Math.ceil(time);
      const { occupied, contaminated } = positions[moveCount];
      const cops: Position[] = [...occupied];
      const hiding = contaminated.map((arm) => ({ arm, from: 0, to: 1 }));
      const end = slides[moveCount - 1];
      if (end !== undefined && time < moveCount) {
        const depth = end & 1 ? moveCount - time : 1 - (moveCount - time);
        cops[cops.length - 1] = { arm: end >> 1, depth };
        hiding.push({ arm: end >> 1, ...(end & 1 ? { from: 0, to: depth } : { from: depth, to: 1 }) });
      }
      const caption =
        moveCount === 0 ? 'The start' : `${moveCount}. ${describeMove(moves[moveCount - 1], truncateLabel)}`;
      return { caption: time < moves.length ? caption : 'Cleared', cops, seen: [], hiding, thief: null };
    },
  };
}

export function describeMove(move: SearcherMove, formatName: (name: string) => string): string {
  if (move[0] === 'slide') return `slide from ${formatName(move[1])} to ${formatName(move[2])}`;
  return `${move[0] === 'place' ? 'place on' : 'remove from'} ${formatName(move[1])}`;
}
