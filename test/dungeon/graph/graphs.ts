// Graphs as lists of numbered edges, for the tests and the benchmark.
export type Edges = [number, number][];

const generateEdges = (count: number, createEdge: (i: number) => [number, number]): Edges =>
  Array.from({ length: count }, (_, i) => createEdge(i));

export const toNamedEdges = (edges: Edges) => edges.map(([a, b]) => [`${a}`, `${b}`] as const);
export const formatEdgeList = (edges: Edges) => edges.map((edge) => `${edge.join(' ')}\n`).join('');
export const countVertices = (edges: Edges) => edges.reduce((max, [a, b]) => Math.max(max, a, b), 0) + 1;

export const createPath = (n: number) => generateEdges(n - 1, (i) => [i, i + 1]);
export const createStar = (n: number) => generateEdges(n - 1, (i) => [0, i + 1]);
export const createCycle = (n: number) => generateEdges(n, (i) => [i, (i + 1) % n]);
export const createCaterpillar = (n: number) => generateEdges(n - 1, (i) => [i - (i % 3), i + 1]);
export const createFullTree = (n: number, arity: number) =>
  generateEdges(n - 1, (i) => [Math.floor(i / arity), i + 1]);
export const createMatching = (n: number) => generateEdges(n / 2, (i) => [2 * i, 2 * i + 1]);
export const createClique = (n: number) =>
  generateEdges(n * n, (i) => [Math.floor(i / n), i % n]).filter(([a, b]) => a < b);

export function createGrid(width: number, height: number): Edges {
  const rowEdges = createPath(width * height).filter(([, b]) => b % width !== 0);
  return [...rowEdges, ...generateEdges(width * (height - 1), (i) => [i, i + width])];
}

/** (5, 2) is Petersen's own graph, and (10, 2) the dodecahedron. */
export const createPetersen = (n: number, skip: number): Edges => [
  ...createCycle(n),
  ...generateEdges(n, (i) => [i, n + i]),
  ...generateEdges(n, (i) => [n + i, n + ((i + skip) % n)]),
];

/** The smallest graph that needs four cops. */
export const ROBERTSON_GRAPH: Edges = [
  ...createCycle(19),
  ...generateEdges(19, (i) => [i, (i + [8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4][i]) % 19]),
];

export function createDisjointUnion(first: Edges, second: Edges): Edges {
  const shift = countVertices(first);
  return [...first, ...second.map(([a, b]): [number, number] => [a + shift, b + shift])];
}

export function shuffleItems<T>(items: T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Each vertex has one of the `maxParentOffset` before it as its parent. */
export const createRandomTree = (n: number, random: () => number, maxParentOffset = n) =>
  generateEdges(n - 1, (i) => [i - Math.floor(random() * Math.min(maxParentOffset, i + 1)), i + 1]);

/** Vertices that get no edge are left out. */
export function createRandomGraph(n: number, m: number, random: () => number): Edges {
  return renumberVertices(shuffleItems(createClique(n), random).slice(0, m));
}

export function createRandomMultigraph(n: number, m: number, random: () => number): Edges {
  return renumberVertices(generateEdges(m, () => [Math.floor(random() * n), Math.floor(random() * n)]));
}

/** Every vertex has three edges, which makes the widest graphs for their size. */
export function createRandomCubic(n: number, random: () => number): Edges {
  for (;;) {
    const ends = shuffleItems([...Array(3 * n).keys()], random).map((end) => end % n);
    const edges = generateEdges((3 * n) / 2, (i) => [ends[2 * i], ends[2 * i + 1]]);
    const pairs = new Set(edges.filter(([a, b]) => a !== b).map((edge) => `${edge.toSorted()}`));
    if (pairs.size === edges.length) return edges;
  }
}

function renumberVertices(edges: Edges): Edges {
  const used = [...new Set(edges.flat())];
  return edges.map(([a, b]) => [used.indexOf(a), used.indexOf(b)]);
}
