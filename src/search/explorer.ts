import type { Allocator } from './allocator.js';
import type { Budget } from './budget.js';
import { type Graph, isGoalNode } from './graph.js';
import { MEGABYTE } from './limits.js';
import { type StateSpace, type Successors, validateCost, validateStart, validateWord } from './space.js';
import { StateTable } from './state-table.js';

/** The input of a search: an implicit state space, or a compiled graph. */
export type Problem = StateSpace | Graph;

/** A uniform view of a Problem as nodes with integer ids. The start is node 0. */
export interface Explorer {
  /** The number of ids assigned so far. */
  readonly nodeCount: number;
  /** After `expandNode`, the node's edges are the range [edgeStart, edgeEnd) of `targets`, `labels` and `costs`. */
  readonly edgeStart: number;
  readonly edgeEnd: number;
  readonly targets: Int32Array;
  readonly labels: Uint8Array | Int32Array;
  readonly costs: Float64Array | null;
  expandNode(node: number): void;
  isGoal(node: number): boolean;
  /** The node's state, in an array that the next call overwrites. */
  getState(node: number): Int32Array;
}

export function createExplorer(problem: Problem, budget: Budget): Explorer {
  return 'offsets' in problem ? new GraphExplorer(problem) : new SpaceExplorer(problem, budget);
}

/** The node capacity that a search preallocates. Allocation dominates the time of a small search. */
export function getInitialCapacity(width: number, allocator: Allocator): number {
  return width <= 16 && allocator.maxBytes >= MEGABYTE ? 256 : 8;
}

export function hasUnitCosts(problem: Problem): boolean {
  return 'offsets' in problem ? problem.costs === null : problem.unitCosts === true;
}

class GraphExplorer implements Explorer {
  edgeStart = 0;
  edgeEnd = 0;
  readonly nodeCount: number;
  readonly targets: Int32Array;
  readonly labels: Uint8Array | Int32Array;
  readonly costs: Float64Array | null;
  private readonly stateBuffer: Int32Array;

  constructor(private readonly graph: Graph) {
    this.nodeCount = graph.nodes;
    this.targets = graph.targets;
    this.labels = graph.labels;
    this.costs = graph.costs;
    this.stateBuffer = new Int32Array(graph.width);
  }

  expandNode(node: number): void {
    this.edgeStart = this.graph.offsets[node];
    this.edgeEnd = this.graph.offsets[node + 1];
  }

  isGoal(node: number): boolean {
    return isGoalNode(this.graph, node);
  }

  getState(node: number): Int32Array {
    const { width, states } = this.graph;
    for (let i = 0; i < width; i++) this.stateBuffer[i] = states[node * width + i];
    return this.stateBuffer;
  }
}

/** Collects the successors of one state, and interns them in `table`. */
class EdgeList implements Successors {
  count = 0;
  readonly state: Int32Array;
  targets: Int32Array;
  labels: Int32Array;
  costs: Float64Array | null;

  constructor(
    private readonly table: StateTable,
    unitCosts: boolean,
    private readonly allocator: Allocator,
  ) {
    this.state = new Int32Array(table.width);
    this.targets = allocator.allocate(Int32Array, 16);
    this.labels = allocator.allocate(Int32Array, 16);
    this.costs = unitCosts ? null : allocator.allocate(Float64Array, 16);
  }

  add(label: number, cost = 1): void {
    const edge = this.count++;
    if (edge === this.targets.length) this.growArrays();
    if (label !== (label | 0)) validateWord('a label', label);
    if (cost !== 1) validateCost(cost, this.costs === null);
    if (this.costs !== null) this.costs[edge] = cost;
    this.labels[edge] = label;
    this.targets[edge] = this.table.intern(this.state);
  }

  private growArrays(): void {
    this.targets = this.allocator.grow(this.targets, this.count);
    this.labels = this.allocator.grow(this.labels, this.targets.length);
    this.costs &&= this.allocator.grow(this.costs, this.targets.length);
  }
}

export class SpaceExplorer implements Explorer {
  readonly edgeStart = 0;
  readonly table: StateTable;
  private readonly edges: EdgeList;
  private readonly stateBuffer: Int32Array;

  constructor(
    private readonly space: StateSpace,
    budget: Budget,
  ) {
    validateStart(space);
    this.table = new StateTable(space.width, budget, getInitialCapacity(space.width, budget.allocator));
    this.edges = new EdgeList(this.table, space.unitCosts === true, budget.allocator);
    this.stateBuffer = Int32Array.from(space.start);
    this.table.intern(this.stateBuffer);
  }

  get nodeCount(): number {
    return this.table.size;
  }
  get edgeEnd(): number {
    return this.edges.count;
  }
  get targets(): Int32Array {
    return this.edges.targets;
  }
  get labels(): Int32Array {
    return this.edges.labels;
  }
  get costs(): Float64Array | null {
    return this.edges.costs;
  }

  expandNode(node: number): void {
    this.edges.count = 0;
    this.space.expand(this.getState(node), this.edges);
  }

  isGoal(node: number): boolean {
    return this.space.isGoal(this.getState(node));
  }

  getState(node: number): Int32Array {
    this.table.readState(node, this.stateBuffer);
    return this.stateBuffer;
  }
}
