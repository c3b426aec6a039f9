// Synthetic transition tables in place of a maze's, which test the pruning harder than small mazes do. Pose 0 is a crash,
// 1 is the goal, and p is p - 1 plain instructions from it.
import { createRandomInt } from '../support/reference.js';

/** The minimum of slots + `base` where they end, over every card from a pose. */
function computeMinCost(plain: number[][], base: number[], from: number) {
  const card: number[] = [];
  const executeSlot = (slot: number, start: number) => {
    if (card[slot] < 6) return plain[card[slot]][start];
    let pose = start;
    for (let i = slot - (card[slot] - 5); i < slot; i++) pose = executeSlot(i, pose);
    return pose;
  };
  let minCost = base[from];
  const extendCard = (slot: number, pose: number) => {
    for (let op = 0; op < 9 && op - 5 <= slot && slot + 1 < minCost; op++) {
      card[slot] = op;
      const to = executeSlot(slot, pose);
      minCost = Math.min(minCost, slot + 1 + base[to]);
      if (to > 1) extendCard(slot + 1, to);
    }
  };
  extendCard(0, from);
  return minCost;
}

/** The greatest bounds that hold and are nowhere above `base`. Those below it cannot be raised. */
function createMachine(plain: number[][], base: number[]) {
  const poses = [...base.keys()];
  const h = poses.map((p) => (p < 2 ? base[p] : computeMinCost(plain, base, p)));
  const distances = new Map(poses.slice(1).map((p) => [p, p - 1]));
  const raisable = poses.filter((p) => h[p] < base[p]);
  return { graph: { names: poses.map(String), plain, distances }, h, raisable };
}

/** Instructions jump to poses far from the goal, and a few far poses have a bound of 0. */
export function createJumpingMachine(seed: number) {
  const randomInt = createRandomInt(seed);
  const poses = [...Array(16).keys()];
  const pickTarget = (p: number) => (randomInt(3) === 0 ? 0 : p - 1 + randomInt(poses.length - p + 1));
  const plain = Array.from({ length: 6 }, () => poses.map((p) => (p < 2 ? p : pickTarget(p))));
  for (const p of poses.slice(2)) plain[randomInt(6)][p] = p - 1;
  return createMachine(
    plain,
    poses.map((p) => (p === 0 ? Infinity : p === 1 || randomInt(12) === 0 ? 0 : 6)),
  );
}

/** One way leads to the goal, and it is what a random card unfolds to, so the best blocks are long. */
export function createCorridorMachine(seed: number) {
  const randomInt = createRandomInt(seed);
  const slots = [[0], [1], [randomInt(2)]];
  while (slots.flat().length < 30)
    slots.push(randomInt(4) ? slots.slice(-1 - randomInt(3)).flat() : [randomInt(2)]);
  const ops = slots.flat().reverse();
  const plain = Array.from({ length: 6 }, (_, a) => [0, 1, ...ops.map((op, i) => (op === a ? i + 1 : 0))]);
  return createMachine(plain, [Infinity, 0, ...ops.map(() => 12)]);
}

/** Whether a checker's search accepts a machine's bounds, and rejects each that is raised. */
export function hasCorrectVerdicts(searchBlocks, { graph, h, raisable }: ReturnType<typeof createMachine>) {
  const isAccepted = (bounds: number[]) => {
    try {
      searchBlocks(
        graph,
        (p) => bounds[p],
        () => {},
      );
      return true;
    } catch (error) {
      if (error.verdict !== 'invalid') throw error;
      return false;
    }
  };
  return isAccepted(h) && !raisable.some((p) => isAccepted(h.with(p, h[p] + 1)));
}
