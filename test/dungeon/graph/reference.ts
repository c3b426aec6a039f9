// The games as the textbooks define them, with none of the product's shortcuts.
import { countVertices, type Edges } from './graphs.js';

function buildAdjacencyLists(edges: Edges) {
  const lists = Array.from({ length: countVertices(edges) }, (): number[] => []);
  for (const [a, b] of edges) {
    lists[a].push(b);
    lists[b].push(a);
  }
  return lists;
}

const buildIncidenceMasks = (edges: Edges) =>
  Array.from({ length: countVertices(edges) }, (_, vertex) =>
    edges.reduce((set, edge, i) => (edge.includes(vertex) ? set | (1 << i) : set), 0),
  );

/** Searches every position of the edge game, with the thief free to come back into cleared edges. */
export function solveEdgeGame(edges: Edges) {
  const incidence = buildIncidenceMasks(edges);
  for (let searchers = 1; ; searchers++) {
    const positions = new Map<string, [number, number[]]>();
    const addPosition = (before: number, team: number[]) => {
      let contaminated = before;
      for (let last = 0; last !== contaminated;) {
        last = contaminated;
        for (let v = 0; v < incidence.length; v++)
          if (contaminated & incidence[v] && !team.includes(v)) contaminated |= incidence[v];
      }
      positions.set(`${contaminated} ${team.sort()}`, [contaminated, team]);
    };
    addPosition(2 ** edges.length - 1, []);
    for (const [contaminated, team] of positions.values()) {
      if (contaminated === 0) return searchers;
      if (team.length < searchers)
        for (let v = 0; v < incidence.length; v++) addPosition(contaminated, [...team, v]);
      team.forEach((from, index) => {
        const others = team.toSpliced(index, 1);
        addPosition(contaminated, others);
        edges.forEach(([a, b], i) => {
          const canSlide = (a === from || b === from) && (a !== b || others.includes(from));
          if (canSlide) addPosition(contaminated & ~(1 << i), [...others, a + b - from]);
        });
      });
    }
  }
}

/** Tries every order of the edges, which is enough because letting the thief back never helps. */
export function solveEdgeOrders(edges: Edges) {
  const incidence = buildIncidenceMasks(edges);
  for (let searchers = 1; ; searchers++) {
    const cleared = new Set([0]);
    for (const clear of cleared) {
      if (clear === 2 ** edges.length - 1) return searchers;
      const guards = incidence.filter((set) => set & clear && set & ~clear).length;
      edges.forEach(([a, b], i) => {
        const next = clear | (1 << i);
        const countExtraSearchers = (from: number) =>
          (incidence[from] & clear ? 0 : 1) + (a === b || incidence[from] & ~next ? 1 : 0);
        if (guards + Math.min(countExtraSearchers(a), countExtraSearchers(b)) <= searchers) cleared.add(next);
      });
    }
  }
}

/** The vertex separation number, over every subset of the vertices. */
export function computePathwidth(edges: Edges) {
  const adjacency = buildAdjacencyLists(edges).map((list) => list.reduce((set, v) => set | (1 << v), 0));
  const best = new Uint8Array(1 << adjacency.length);
  for (let set = 1; set < best.length; set++) {
    let boundary = 0;
    let before = 255;
    for (let v = 0; v < adjacency.length; v++) {
      if (!(set & (1 << v))) continue;
      if (adjacency[v] & ~set) boundary++;
      before = Math.min(before, best[set ^ (1 << v)]);
    }
    best[set] = Math.max(boundary, before);
  }
  return best[best.length - 1];
}

/** Marks won positions until no more turn up, with the whole team's moves listed one by one. */
export function solveCopGame(edges: Edges) {
  const steps = buildAdjacencyLists(edges).map((list, v) => [...new Set([v, ...list])]);
  const vertices = [...steps.keys()];
  const enumerateTeams = (choices: number[][]) => {
    const all = choices.reduce(
      (prefixes, options) => prefixes.flatMap((team) => options.map((v) => [...team, v])),
      [[]],
    );
    return [...new Map(all.map((team) => [`${team.sort()}`, team])).entries()];
  };
  for (let cops = 1; ; cops++) {
    const placements = enumerateTeams(Array(cops).fill(vertices));
    const won = new Map(placements.map(([key, team]) => [key, new Set(team)]));
    const moves = placements.map(([, team]) => enumerateTeams(team.map((v) => steps[v])));
    for (let changed = true; changed;) {
      changed = false;
      for (const [i, [key]] of placements.entries()) {
        for (const robber of vertices) {
          const isWinningMove = ([next, team]) =>
            team.includes(robber) || steps[robber].every((v) => won.get(next).has(v));
          if (won.get(key).has(robber) || !moves[i].some(isWinningMove)) continue;
          won.get(key).add(robber);
          changed = true;
        }
        if (won.get(key).size === vertices.length) return cops;
      }
    }
  }
}

/** A tree's edge search number or pathwidth, straight from the rule of three branches. */
export function computeWidthByBranches(tree: Edges, withStems: boolean) {
  const cache = new Map<string, boolean>();
  const hasWidthAtLeast = (edges: Edges, width: number): boolean => {
    if (width === 1 || edges.length < 3 ** (width - 1)) return width === 1 && edges.length > 0;
    const key = `${width} ${edges.map(([a, b]) => a * 1000 + b).sort()}`;
    if (cache.has(key)) return cache.get(key);
    const adjacency = buildAdjacencyLists(edges);
    const listSubtreeEdges = (from: number, v: number): Edges =>
      adjacency[v].flatMap((next) =>
        next === from ? [] : [[v, next] as [number, number], ...listSubtreeEdges(v, next)],
      );
    const listBranchEdges = (v: number, next: number): Edges =>
      withStems ? [[v, next], ...listSubtreeEdges(v, next)] : listSubtreeEdges(v, next);
    const hasThreeWideBranches = (list: number[], v: number) =>
      list.length >= 3 &&
      list.filter((next) => hasWidthAtLeast(listBranchEdges(v, next), width - 1)).length >= 3;
    cache.set(key, adjacency.some(hasThreeWideBranches));
    return cache.get(key);
  };
  let width = 1;
  while (hasWidthAtLeast(tree, width + 1)) width++;
  return width;
}

/** The searchers that a strategy uses, or null if it is illegal or the thief can outlast it. */
export function replayStrategy(edges: Edges, game: 'edge' | 'node', moves) {
  const contaminated = new Set(edges);
  const team: number[] = [];
  let maxSearchers = 0;
  for (const [kind, ...names] of moves) {
    const [from, to] = names.map(Number);
    if (kind !== 'place' && !team.includes(from)) return null;
    if (kind === 'place') team.push(from);
    else team.splice(team.indexOf(from), 1);
    if (kind === 'slide') {
      const edge = [...contaminated].find(([a, b]) => (a === from && b === to) || (a === to && b === from));
      if (game === 'node' || !edge || (from === to && !team.includes(from))) return null;
      contaminated.delete(edge);
      team.push(to);
    }
    if (game === 'node')
      for (const edge of edges) if (edge.every((v) => team.includes(v))) contaminated.delete(edge);
    const unguarded = new Set([...contaminated].flat().filter((v) => !team.includes(v)));
    for (const vertex of unguarded) {
      for (const edge of edges.filter((ends) => ends.includes(vertex))) {
        contaminated.add(edge);
        for (const end of edge) if (!team.includes(end)) unguarded.add(end);
      }
    }
    maxSearchers = Math.max(maxSearchers, team.length);
  }
  return contaminated.size === 0 ? maxSearchers : null;
}
