import { expect } from 'vitest';
import { hint, parseMaze } from 'zoe';
import { createRandomInt, generateMaze, OPS, ReferenceRobot } from '../../support/reference.js';

/** Whether some card of up to `slots` slots starts with `card` and wins, by exhaustive search. */
export function canFinish(robot: ReferenceRobot, card: string[], slots: number) {
  const extendCard = (prefix: string[], pose: string): boolean => {
    if (robot.isWinning(pose) || pose === 'crash' || prefix.length === slots) return robot.isWinning(pose);
    return OPS.slice(0, 6 + prefix.length).some((op) => {
      const longer = [...prefix, op];
      return extendCard(longer, robot.executeSlot(longer, prefix.length, pose));
    });
  };
  const isValid = card.every((op, i) => op !== '0001' && !(op[0] === 'P' && Number(op[1]) > i));
  return isValid && card.length <= slots && extendCard(card, robot.run(card).pose);
}

/** Follows hints until there is nothing to add, and checks that each one keeps the last. */
export function followHints(maze, initialCard: string[], createOptions = () => ({})) {
  let card = initialCard;
  for (let minKeep = 0; ; minKeep = card.length) {
    const { keep, next } = hint(maze, card, createOptions());
    expect(keep).toBeGreaterThanOrEqual(minKeep);
    if (next === null) return card.slice(0, keep);
    card = [...card.slice(0, keep), next];
  }
}

/** Checks hints on seeded mazes against exhaustive search, and counts the kinds of case that it met. */
export function checkHints(goal: string, seedCount: number) {
  const counters = { goal: 0, crash: 0, stopped: 0, invalid: 0, unsolvable: 0, truncated: 0 };
  const opPool = [...OPS, ...OPS, 'M1', 'M2', 'M3', 'NOP', 'M0', '0001'];
  for (let seed = 0; seed < seedCount; seed++) {
    const nextInt = createRandomInt(seed);
    const text = generateMaze(seed);
    const [maze, robot] = [parseMaze(text), new ReferenceRobot(text, goal)];
    const slots = 4 + nextInt(2);
    const card = Array.from({ length: nextInt(7) }, (_, i) =>
      i < 2 ? OPS[nextInt(6)] : opPool[nextInt(opPool.length)],
    );
    while (card.at(-1) === 'NOP') card.pop();
    let prefixLength = card.length;
    while (prefixLength >= 0 && !canFinish(robot, card.slice(0, prefixLength), slots)) prefixLength--;

    const result = hint(maze, card, { slots, goal });
    if (prefixLength < 0) {
      expect(result, `seed ${seed}`).toMatchObject({ status: 'unsolvable', keep: null, next: null });
      counters.unsolvable++;
      continue;
    }
    expect(result, `seed ${seed}`).toMatchObject({
      status: 'optimal',
      keep: prefixLength,
      keepAtMost: prefixLength,
      goal,
    });
    const finished = followHints(maze, card, () => ({ slots, goal }));
    expect(robot.run(finished).outcome).toBe('goal');
    expect(finished.length).toBeLessThanOrEqual(slots);
    counters[result.outcome]++;
    if (prefixLength < card.length) counters.truncated++;
  }
  return counters;
}
