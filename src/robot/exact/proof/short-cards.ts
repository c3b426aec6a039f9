import type { Budget } from '../../../search/budget.js';
import type { Maze } from '../../model/maze.js';
import { countAllowedOps, executeSlot } from '../../model/repeats.js';
import { CRASHED, getRules } from '../../model/rules.js';

const AT_GOAL = CRASHED - 1;

/**
 * Enumerates the cards of `length` slots depth first, assuming that no shorter card exists. It needs no pose
 * table, which in a very large maze takes longer to build than this takes to run.
 */
export function findShortCard(maze: Maze, length: number, budget: Budget): number[] | null {
  const rules = getRules(maze);
  const card: number[] = Array(length).fill(0);
  const applyOp = (from: number, op: number): number => {
    const to = rules.applyOp(from, op);
    return to !== CRASHED && rules.isTerminal(to) ? AT_GOAL : to;
  };
  const extendCard = (slot: number, from: number): boolean => {
    budget.tick();
    for (card[slot] = 0; card[slot] < countAllowedOps(slot); card[slot]++) {
      const pose = executeSlot(card, slot, from, applyOp);
      if (pose === CRASHED) continue;
      if (pose === AT_GOAL || rules.isGoal(pose) || (slot + 1 < length && extendCard(slot + 1, pose)))
        return true;
    }
    return false;
  };
  return extendCard(0, rules.start) ? card : null;
}
