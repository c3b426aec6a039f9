// Lists every shortest card. ALL_PATHS rounds yield the blocks of those cards as a DAG whose edges are ops, and
// the cards are its paths from the start.
import { OPS, PLAIN_OP_COUNT } from '../../model/card.js';
import { toRepeatOp } from '../../model/repeats.js';
import { NO_COST } from '../constants/poses.js';
import { ALL_PATHS } from '../constants/round-modes.js';
import { type PathEdge, readEdge, readLastEdges } from '../store/paths.js';
import type { RoundTask } from '../store/round.js';
import { createRootUnit, type WorkUnit } from '../store/unit.js';
import type { Proof } from './proof.js';

const CARDS_PER_SLICE = 100;

interface Vertex {
  readonly edges: [op: number, to: Vertex][];
  /** The vertices that follow with no op in between. */
  readonly epsilonEdges: Vertex[];
}

const createVertex = (edges: Vertex['edges'] = []): Vertex => ({ edges, epsilonEdges: [] });

class SolutionGraph {
  /** The vertices between blocks, by pose. */
  readonly cuts = new Map<number, Vertex>();

  getCut(pose: number): Vertex {
    const vertex = this.cuts.get(pose) ?? createVertex();
    this.cuts.set(pose, vertex);
    return vertex;
  }

  add(goalNodes: WorkUnit): void {
    const vertices = new Map<number, Vertex>();
    const addEdge = ({ parents, ops, pose }: PathEdge, to: Vertex): void => {
      if (parents.length === 0) this.getCut(pose).epsilonEdges.push(to);
      const start = ops.reduceRight((next: Vertex, op) => createVertex([[op, next]]), to);
      for (const parent of parents) {
        const existing = vertices.get(parent);
        const from = existing ?? createVertex();
        from.epsilonEdges.push(start);
        vertices.set(parent, from);
        if (!existing) addEdge(readEdge(goalNodes.pathNodes, parent), from);
      }
    };
    for (const edge of readLastEdges(goalNodes)) addEdge(edge, this.getCut(edge.pose));
  }

  /** Yields batches of the cut poses that satisfy `predicate`, each pose once, until no new one has been added. */
  *iterateNewCuts(predicate: (pose: number) => boolean): Generator<number[], void> {
    for (const visited = new Set<number>(); ;) {
      const poses = [...this.cuts.keys()].filter((pose) => predicate(pose) && !visited.has(pose));
      if (poses.length === 0) return;
      for (const pose of poses) visited.add(pose);
      yield poses;
    }
  }
}

/** Yields the rounds that fill `graph`. `length` must be optimal, and at most `proof.maxProvableCost`. */
function* buildGraph(proof: Proof, length: number, graph: SolutionGraph): Generator<RoundTask, void> {
  const { fromStart, toGoal } = proof;
  const createTask = (roots: WorkUnit, costBound: number, costs: Uint16Array): RoundTask => ({
    round: { mode: ALL_PATHS, costBound, costs, isBounded: costs === toGoal.costs },
    roots,
    onGoalNodes: (goalNodes) => graph.add(goalNodes),
    onComplete() {},
  });
  const getG = (pose: number): number => fromStart.getDistance(pose);

  // First the block from each card's last near cut, then the blocks after it, then the blocks before it.
  yield createTask(fromStart.createRoots(), length, toGoal.costs);
  for (const cuts of graph.iterateNewCuts((pose) => getG(pose) > fromStart.depth && toGoal.costs[pose] > 0)) {
    const layers = Array.from({ length }, (_, g) => cuts.filter((pose) => g + toGoal.costs[pose] === length));
    yield createTask(createRootUnit(layers), length, toGoal.costs);
  }
  for (const cuts of graph.iterateNewCuts((pose) => getG(pose) > 0 && getG(pose) <= fromStart.depth)) {
    const costBound = cuts.reduce((maxG, pose) => Math.max(maxG, getG(pose)), 0);
    const costs = new Uint16Array(toGoal.costs.length).fill(NO_COST);
    for (const pose of cuts) costs[pose] = costBound - getG(pose);
    const roots = fromStart.createRoots((pose) => getG(pose) < costBound);
    yield createTask(roots, costBound, costs);
  }
}

/** Yields each round that it needs, or null to pause. */
export type Listing = Generator<RoundTask | null, void>;

/** Appends up to `maxCount` cards to `cards` in lexicographic order. */
export function* listCards(proof: Proof, length: number, cards: number[][], maxCount: number): Listing {
  const graph = new SolutionGraph();
  yield* buildGraph(proof, length, graph);

  function* extendCard(card: number[], from: Vertex[], lastOp: number): Generator<null, void> {
    if (card.length === length && cards.push(card) % CARDS_PER_SLICE === 0) yield null;
    const closure = new Set(from);
    for (const { epsilonEdges } of closure) for (const next of epsilonEdges) closure.add(next);
    const edges = [...closure].flatMap((vertex) => vertex.edges);
    for (let op = 0; op < OPS.length && cards.length < maxCount; op++) {
      // P1 after a plain op equals that op, so no step contains it.
      const canonicalOp = op === toRepeatOp(1) && lastOp < PLAIN_OP_COUNT ? lastOp : op;
      const next = edges.filter(([label]) => label === canonicalOp).map(([, to]) => to);
      if (next.length > 0) yield* extendCard([...card, op], next, canonicalOp);
    }
  }

  const { fromStart } = proof;
  const starts = fromStart.poses.filter((pose) => fromStart.getDistance(pose) === 0).map(graph.getCut, graph);
  yield* extendCard([], starts, OPS.length);
}
