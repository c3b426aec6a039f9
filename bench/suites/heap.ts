// The core's open list beside mnemonist's heap, on the pushes and pops of an A* search.
import { Heap } from 'mnemonist';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import { Allocator } from '../../src/search/allocator.js';
import { OpenList } from '../../src/search/open-list.js';
import { timeCall } from '../support/measure.js';
import { formatNumber, printTable } from '../support/report.js';

interface Entry {
  readonly node: number;
  readonly priority: number;
  readonly tieBreak: number;
}

// Each pop pushes two entries of a slightly higher priority. Both return the sum of the priorities popped.
function runOpenList(steps: Float64Array): number {
  const openList = new OpenList(new Allocator(Infinity));
  let sum = 0;
  openList.push(0, 0, 0);
  for (let node = 0; node < steps.length; node += 2) {
    const priority = openList.minPriority;
    openList.pop();
    sum += priority;
    for (let child = node; child < node + 2; child++)
      openList.push(child, priority + steps[child], child & 15);
  }
  return sum;
}

function runMnemonistHeap(steps: Float64Array): number {
  const openList = new Heap<Entry>((a, b) => a.priority - b.priority || a.tieBreak - b.tieBreak);
  let sum = 0;
  openList.push({ node: 0, priority: 0, tieBreak: 0 });
  for (let node = 0; node < steps.length; node += 2) {
    const { priority } = openList.pop() as Entry;
    sum += priority;
    for (let child = node; child < node + 2; child++)
      openList.push({ node: child, priority: priority + steps[child], tieBreak: child & 15 });
  }
  return sum;
}

export function run(): void {
  const random = createSeededRandom(1);
  const rows = [10_000, 1_000_000].map((pushCount) => {
    const steps = Float64Array.from({ length: pushCount }, random);
    if (runOpenList(steps) !== runMnemonistHeap(steps)) throw new Error('the heaps disagree');
    const [ownMs, peerMs] = [runOpenList, runMnemonistHeap].map((runHeap) =>
      timeCall(() => runHeap(steps), { seconds: 1, samples: 3 }),
    );
    return [pushCount, ownMs, peerMs, peerMs / ownMs].map(formatNumber);
  });
  printTable(['pushes', 'OpenList ms', 'mnemonist ms', 'times as fast'], rows);
}
