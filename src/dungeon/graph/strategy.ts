/** In the edge game a searcher clears an edge by sliding along it; in the node game, two hold its ends. */
export type Game = 'edge' | 'node';

/** A move is a kind and its vertices. A slide ends at its second. */
export type Move<Vertex = number> =
  readonly ['place' | 'remove', Vertex] | readonly ['slide', Vertex, Vertex];

export function relabelMove<Vertex>(move: Move, names: readonly Vertex[]): Move<Vertex> {
  return move[0] === 'slide' ? ['slide', names[move[1]], names[move[2]]] : [move[0], names[move[1]]];
}
