import { InputError } from '../../common/input-error.js';
import type { Limits, StopReason } from '../../search/limits.js';
import { buildNamedNetwork, type NamedEdge, type NamedNetwork } from './network.js';
import { replayStrategy } from './replay.js';
import { type Game, type Move, relabelMove } from './strategy.js';
import { Component, tightenBounds } from './tighten-bounds.js';

export const MAX_EDGES = 500_000;

export type SearcherMove = Move<string>;
export type NumberName = 'edgeSearch' | 'nodeSearch' | 'pathwidth' | 'copNumber';
export type SearchNumberBounds = Record<NumberName, { readonly lower: number; readonly upper: number }>;

export interface SearchNumbersOptions extends Limits {
  /** Counts loops and repeated edges as corridors of their own. They are ignored by default. */
  readonly multigraph?: boolean;
  /** Called about ten times a second. */
  readonly onProgress?: (bounds: SearchNumberBounds) => void;
}

/** A number is null unless it is proved. */
export interface SearchNumbers extends Readonly<Record<NumberName, number | null>> {
  /** `optimal` if all four numbers are proved. */
  readonly status: 'optimal' | 'unknown';
  readonly stoppedBy: StopReason | 'size' | null;
  readonly bounds: SearchNumberBounds;
  readonly graph: Readonly<Record<'vertices' | 'edges' | 'components' | 'ignoredEdges', number>>;
  /** Each strategy uses as many searchers as its number's upper bound. */
  readonly edgeStrategy: SearcherMove[];
  readonly nodeStrategy: SearcherMove[];
}

/**
 * Returns the edge and node search numbers of the graph with these `edges`, with strategies, and its
 * pathwidth and cop number. At a limit in `options` it returns bounds. The initial bounds take near-linear
 * time, are exact for a forest, and ignore the limits.
 *
 * @example
 * searchNumbers([['hall', 'east'], ['hall', 'west'], ['hall', 'north']]).edgeSearch; // 2
 */
export function searchNumbers(
  edges: readonly NamedEdge[],
  options: SearchNumbersOptions = {},
): SearchNumbers {
  if (edges.length === 0) throw new InputError('the graph has no edges');
  if (edges.length > MAX_EDGES) throw new InputError(`the graph has more than ${MAX_EDGES} edges`);
  return computeSearchNumbers(buildNamedNetwork(edges), options);
}

/** @internal */
export function computeSearchNumbers(graph: NamedNetwork, options: SearchNumbersOptions): SearchNumbers {
  const { names, network: input } = graph;
  const network = options.multigraph ? input : input.toSimpleGraph();
  const components = network
    .findComponents()
    .map(({ network, vertices }) => new Component(network, vertices));
  const stoppedBy = tightenBounds(components, {
    ...options,
    onProgress: () => options.onProgress?.(computeBounds(components)),
  });
  const bounds = computeBounds(components);

  const getProvedValue = (name: NumberName): number | null => {
    const { lower, upper } = bounds[name];
    if (lower > upper) throw new Error(`the lower bound on ${name} (${lower}) exceeds the upper (${upper})`);
    return lower === upper ? upper : null;
  };
  const buildVerifiedStrategy = (game: Game): SearcherMove[] => {
    const moves: Move[] = [];
    for (const component of components)
      for (const move of component[game].moves) moves.push(relabelMove(move, component.vertices));
    const [actual, expected] = [replayStrategy(network, game, moves), bounds[`${game}Search`].upper];
    if (actual !== expected)
      throw new Error(`the ${game} strategy uses ${actual} searchers, not ${expected}`);
    return moves.map((move) => relabelMove(move, names));
  };
  const numbers = {
    edgeSearch: getProvedValue('edgeSearch'),
    nodeSearch: getProvedValue('nodeSearch'),
    pathwidth: getProvedValue('pathwidth'),
    copNumber: getProvedValue('copNumber'),
  };
  const isExact = !Object.values(numbers).includes(null);
  return {
    status: isExact ? 'optimal' : 'unknown',
    ...numbers,
    stoppedBy: isExact ? null : stoppedBy,
    bounds,
    graph: {
      vertices: network.vertexCount,
      edges: network.edgeCount,
      components: components.length,
      ignoredEdges: input.edgeCount - network.edgeCount,
    },
    edgeStrategy: buildVerifiedStrategy('edge'),
    nodeStrategy: buildVerifiedStrategy('node'),
  };
}

function computeBounds(components: readonly Component[]): SearchNumberBounds {
  const combineBounds = (invariant: Game | 'cops', combine: (a: number, b: number) => number) => ({
    lower: components.reduce((total, component) => combine(total, component[invariant].lower), 0),
    upper: components.reduce((total, component) => combine(total, component[invariant].upper), 0),
  });
  const nodeSearch = combineBounds('node', Math.max);
  return {
    edgeSearch: combineBounds('edge', Math.max),
    nodeSearch,
    pathwidth: { lower: nodeSearch.lower - 1, upper: nodeSearch.upper - 1 },
    // Cops cannot move between components, so each needs its own.
    copNumber: combineBounds('cops', (a, b) => a + b),
  };
}
