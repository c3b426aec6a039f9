import { expect } from 'vitest';
import { ReferenceRobot } from '../support/reference.js';
import { BLOCK_MESSAGE, type Case, toReferencePose } from './cases.js';

/** Also plays each block that a rejection names on the reference robot. Returns how many there were. */
export function expectVerdicts(check, cases: Iterable<Case>): number {
  let blockCount = 0;
  for (const { file, verdict, problem } of cases) {
    const result = check(file, { timeLimit: 60 });
    const context = `${result.problem}: ${JSON.stringify(file)}`;
    expect([result.verdict, result.lowerBound], context).toEqual([
      verdict,
      verdict === 'valid' ? file.lowerBound : null,
    ]);
    if (problem) expect(result.problem, context).toMatch(problem);
    const [, from, bound, block, to, endBound] = BLOCK_MESSAGE.exec(result.problem) ?? [];
    if (!block) continue;
    const robot = new ReferenceRobot(file.squares.join('\n'), file.goal);
    robot.start = toReferencePose(from);
    const card = block.split(' ');
    expect(robot.run(card).pose, context).toBe(toReferencePose(to));
    expect(card.length + Number(endBound), context).toBeLessThan(Number(bound));
    blockCount++;
  }
  return blockCount;
}
