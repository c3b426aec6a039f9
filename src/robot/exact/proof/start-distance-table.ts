import { CRASH_POSE, NO_COST } from '../constants/poses.js';
import type { Origin } from '../maze-tables.js';
import type { Block } from '../store/paths.js';
import { createRootUnit, ORIGIN, type WorkUnit } from '../store/unit.js';

/** The near poses. A pose's start distance is the length of the shortest card that ends there. */
export class StartDistanceTable {
  /** A pose is near if its start distance is at most this. The table has all of those. */
  depth = 0;
  /** The last block of each such card, by end pose, in insertion order. Some may be of `depth + 1`. */
  readonly blocks = new Map<number, Block>();
  /** The `costs` of a forward round: 0 for a pose that is not in the table, and otherwise NO_COST. */
  readonly targets: Uint16Array;
  private readonly layers: number[][];
  private readonly distances = new Map<number, number>();

  constructor(
    poseCount: number,
    private readonly origin: Origin,
  ) {
    this.layers = [origin.functions.length > 0 ? [ORIGIN, origin.pose] : [origin.pose]];
    for (const root of this.layers[0]) this.distances.set(root, 0);
    this.targets = new Uint16Array(poseCount);
    this.targets[CRASH_POSE] = this.targets[origin.pose] = NO_COST;
  }

  get poses(): number[] {
    return this.layers.slice(0, this.depth + 1).flat();
  }

  /** Exact for a near pose, and a lower bound for any other. */
  getDistance(pose: number): number {
    return this.distances.get(pose) ?? this.depth + 1;
  }

  /** Creates a root on each near pose that satisfies `predicate`, with its start distance as g. */
  createRoots(predicate: (pose: number) => boolean = () => true): WorkUnit {
    const layers = this.layers.slice(0, this.depth + 1).map((layer) => layer.filter(predicate));
    return createRootUnit(layers, this.origin.pose);
  }

  /** `block` must be the last block of a shortest card to its end. */
  add(block: Block): void {
    const { root, ops, end } = block;
    if (this.targets[end] === NO_COST) return;
    const distance = this.getDistance(root) + ops.length;
    this.targets[end] = NO_COST;
    this.blocks.set(end, block);
    this.distances.set(end, distance);
    while (this.layers.length <= distance) this.layers.push([]);
    this.layers[distance].push(end);
  }

  getCardTo(pose: number): number[] {
    const block = this.blocks.get(pose);
    return block ? [...this.getCardTo(block.root), ...block.ops] : [];
  }
}
