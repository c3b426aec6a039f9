// The route that a card drives. Cards here may be far longer than the simulator accepts.
import { InputError } from '../../common/input-error.js';
import { type Card, getRepeatLength, type Instruction, OPS } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { foldRepeats, toRepeatOp } from '../../robot/model/repeats.js';
import { CRASHED, getRules } from '../../robot/model/rules.js';
import type { Outcome } from '../../robot/model/simulator.js';

export const MAX_ROUTE_SLOTS = 100_000;
/** More than any card of 24 slots expands to. */
const MAX_ROUTE_STEPS = 2_000_000;
const MAX_ROUTE_SQUARES = 10_000_000;

export interface Route {
  readonly outcome: Exclude<Outcome, 'invalid'>;
  /** From 1: the slot in which the run ended. */
  readonly slot: number;
  /** The start square, then each square entered. */
  readonly squares: Int32Array;
  /** The last pose, as Rules packs it. */
  readonly endPose: number;
}

/** Plays a valid card step by step. Its stack is explicit, since nesting can be as deep as the card is long. */
export function traceRoute(maze: Maze, card: Card, maxSteps = MAX_ROUTE_STEPS): Route {
  const rules = getRules(maze);
  const squares = [rules.start >> 3];
  const observer = { onEnter: (x: number, y: number) => void squares.push(y * maze.width + x), onCrash() {} };
  const expansions = expandSlots(card);
  let endPose = rules.start;
  let steps = 0;
  const buildRoute = (outcome: Route['outcome'], slot: number): Route => ({
    outcome,
    slot,
    squares: Int32Array.from(squares),
    endPose,
  });

  for (const [slot, root] of expansions.entries()) {
    const stack = [root];
    for (let expansion = stack.pop(); expansion !== undefined; expansion = stack.pop()) {
      if (typeof expansion !== 'number') {
        for (let i = expansion.length - 1; i >= 0; i--) stack.push(expansion[i]);
        continue;
      }
      endPose = rules.applyOp(endPose, expansion, observer);
      if (endPose === CRASHED) return buildRoute('crash', slot + 1);
      if (rules.isTerminal(endPose)) return buildRoute('goal', slot + 1);
      if (++steps > maxSteps || squares.length > MAX_ROUTE_SQUARES) {
        const limits = `${MAX_ROUTE_STEPS / 1e6} million steps and ${MAX_ROUTE_SQUARES / 1e6} million squares`;
        throw new InputError(`the route is too long at slot ${slot + 1}: the limits are ${limits}`);
      }
    }
  }
  return buildRoute(rules.isGoal(endPose) ? 'goal' : 'stopped', card.length);
}

/** What a slot expands to: a plain op, or a list of expansions. */
type Expansion = number | readonly Expansion[];
const IDLE: Expansion = [];

/** Every list but IDLE has two or three non-idle parts, so traversal is linear in the step count. */
function expandSlots(card: Card): Expansion[] {
  const expandPlain = (slot: number): Expansion =>
    OPS.includes(card[slot]) ? OPS.indexOf(card[slot]) : IDLE;
  return foldRepeats(card.map(getRepeatLength), expandPlain, (covered) => {
    const parts = covered.filter((expansion) => expansion !== IDLE);
    return parts.length > 1 ? parts : (parts[0] ?? IDLE);
  });
}

/** Returns `card` without its idle slots. A repeat that covered one gets a smaller `repeatLength`. */
export function removeIdleSlots(card: Card): Instruction[] {
  const expansions = expandSlots(card);
  return card.flatMap((instruction, slot) => {
    if (expansions[slot] === IDLE) return [];
    const covered = expansions.slice(slot - getRepeatLength(instruction), slot);
    const repeatLength = covered.filter((expansion) => expansion !== IDLE).length;
    return repeatLength === 0 ? instruction : OPS[toRepeatOp(repeatLength)];
  });
}

/** The same squares in the same order, and either the goal or the same pose at the end. */
export function isSameRoute(a: Route, b: Route): boolean {
  return (
    a.outcome === b.outcome &&
    (a.outcome === 'goal' || a.endPose === b.endPose) &&
    a.squares.length === b.squares.length &&
    a.squares.every((square, i) => square === b.squares[i])
  );
}
