import { Budget } from '../../search/budget.js';
import { getStopReason, type Limits, type StopReason } from '../../search/limits.js';
import { MAX_SEARCHED_VERTICES } from './clearing-space.js';
import { CopNumberInterval, SearchNumberInterval } from './intervals.js';
import type { Network } from './network.js';

const INITIAL_WORK_LIMIT = 2000;
const WORK_LIMIT_GROWTH = 4;

/** A connected component, with the bounds on its invariants. */
export class Component {
  readonly node: SearchNumberInterval;
  readonly edge: SearchNumberInterval;
  readonly cops: CopNumberInterval;

  /** `vertices` maps its vertices to their indices in the whole graph. */
  constructor(
    network: Network,
    readonly vertices: readonly number[],
  ) {
    const simple = network.toSimpleGraph();
    this.node = new SearchNumberInterval(simple, 'node');
    this.edge = new SearchNumberInterval(network, 'edge');
    this.cops = new CopNumberInterval(simple, this.node);
  }
}

/** The cops go first, as their first turn is the cheapest on a large graph. */
const INVARIANTS = ['cops', 'node', 'edge'] as const;

interface Task {
  readonly component: Component;
  readonly invariant: (typeof INVARIANTS)[number];
  stoppedBy?: StopReason | 'size';
}

/** `onProgress` is called about ten times a second. */
type Options = Limits & { readonly onProgress?: () => void };

/**
 * Tightens the components' bounds as far as the whole graph's numbers need, and returns the stop reason, if
 * any. The tasks run round-robin with a growing work limit, so that a hard one starves no other.
 */
export function tightenBounds(components: Component[], options: Options): StopReason | 'size' | null {
  const budget = new Budget(options);

  // A team clears the components one after another, so none need be solved with fewer searchers than
  // another is known to need.
  const lowerBounds = { node: 0, edge: 0 };
  const propagateBounds = ({ node, edge }: Component): void => {
    // The two search numbers differ by at most 1.
    node.lower = Math.max(node.lower, edge.lower - 1);
    edge.lower = Math.max(edge.lower, node.lower - 1);
    lowerBounds.node = Math.max(lowerBounds.node, node.lower);
    lowerBounds.edge = Math.max(lowerBounds.edge, edge.lower);
  };
  const isOpen = ({ component, invariant }: Task): boolean =>
    component[invariant].upper > (invariant === 'cops' ? component.cops.lower : lowerBounds[invariant]);
  components.forEach(propagateBounds);

  const tasks = components.flatMap((component) =>
    INVARIANTS.map((invariant): Task => ({ component, invariant })).filter(isOpen),
  );
  for (const task of tasks)
    if (task.invariant !== 'cops' && task.component.vertices.length > MAX_SEARCHED_VERTICES)
      task.stoppedBy = 'size';

  const isRunnable = (task: Task): boolean => !task.stoppedBy && isOpen(task);
  for (let workLimit = INITIAL_WORK_LIMIT; tasks.some(isRunnable); workLimit *= WORK_LIMIT_GROWTH) {
    for (const task of tasks) {
      if (!isRunnable(task)) continue;
      const { component, invariant } = task;
      try {
        budget.poll();
        if (invariant === 'cops') component.cops.tightenBounds(workLimit, budget);
        else component[invariant].tightenBounds(lowerBounds[invariant], workLimit, budget);
      } catch (error) {
        task.stoppedBy = getStopReason(error);
      }
      propagateBounds(component);
      if (task.stoppedBy && task.stoppedBy !== 'memory') return task.stoppedBy;
    }
  }
  return tasks.find(isOpen)?.stoppedBy ?? null;
}
