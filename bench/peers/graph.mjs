// One contender of the graph suite, in a process of its own: node graph.mjs zoe|ngraph.path|graphology NESTING
// The peers receive Zoe's finished edges, so they are timed only for storing and searching them.
import { bfs, compileMaze, loadMaze } from 'zoe';

const [name, nesting] = process.argv.slice(2);
const maze = loadMaze('storage-room');
const compileGraph = () => compileMaze(maze, { nesting: Number(nesting) }).graph;

function timeOnce(work) {
  const startTime = performance.now();
  const value = work();
  return { ms: performance.now() - startTime, value };
}

function prepareEdges() {
  const { nodes, offsets, targets, goals } = compileGraph();
  let goal = 0;
  while (!(goals[goal >> 3] & (1 << (goal & 7)))) goal++;
  const forEachEdge = (addEdge) => {
    for (let node = 0; node < nodes; node++)
      for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) addEdge(node, targets[edge]);
  };
  return { nodes, goal, forEachEdge };
}

/** Each returns `buildGraph`, and `searches`: functions from that graph to the length of a shortest path. */
const contenders = {
  zoe: () => ({ buildGraph: compileGraph, searches: [(graph) => bfs(graph).path.cost] }),
  async 'ngraph.path'() {
    const [{ default: createGraph }, { aStar, nba }] = [
      await import('ngraph.graph'),
      await import('ngraph.path'),
    ];
    const { goal, forEachEdge } = prepareEdges();
    const buildGraph = () => {
      const graph = createGraph();
      forEachEdge((from, to) => graph.addLink(from, to));
      return graph;
    };
    const searches = [aStar, nba].map(
      (finder) => (graph) => finder(graph, { oriented: true }).find(0, goal).length - 1,
    );
    return { buildGraph, searches };
  },
  async graphology() {
    const [{ default: Graph }, paths] = [
      await import('graphology'),
      await import('graphology-shortest-path'),
    ];
    const { nodes, goal, forEachEdge } = prepareEdges();
    const buildGraph = () => {
      const graph = new Graph({ type: 'directed', multi: true });
      for (let node = 0; node < nodes; node++) graph.addNode(node);
      forEachEdge((from, to) => graph.addEdge(from, to));
      return graph;
    };
    return { buildGraph, searches: [(graph) => paths.default.bidirectional(graph, 0, goal).length - 1] };
  },
};

const { buildGraph, searches } = await contenders[name]();
const built = timeOnce(buildGraph);
const runs = searches.map((search) =>
  Array.from({ length: name === 'zoe' ? 9 : 3 }, () => timeOnce(() => search(built.value))),
);
const computeMedianMs = (timings) => timings.map(({ ms }) => ms).sort((a, b) => a - b)[timings.length >> 1];
const megabytes = process.resourceUsage().maxRSS / 1024;
const totalMs = built.ms + Math.min(...runs.map(([first]) => first.ms));
// JIT compilation is a large part of Zoe's first run, and negligible in the peers'.
const timeWarmRun = () => timeOnce(() => searches[0](buildGraph()));
const warmMs =
  name === 'zoe' && nesting === '2' ? computeMedianMs(Array.from({ length: 5 }, timeWarmRun)) : totalMs;
console.log(
  JSON.stringify({
    lengths: runs.map(([first]) => first.value),
    totalMs,
    warmMs,
    searchMs: Math.min(...runs.map(computeMedianMs)),
    megabytes,
  }),
);
