// Completes a card without repeats, for a team that has not been taught them yet.
import { type Card, type LessonStage, MAX_SLOTS, OPS, PLAIN_OP_COUNT } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { verify } from '../../robot/model/simulator.js';
import { toVerifiedCard } from '../../robot/model/solution.js';
import { computePoses, findPlainCard, MOVE_OPS } from '../design/maze-metrics.js';

/** The shortest winning card of up to `slots` that adds only taught, plain instructions to `prefix`. */
export function extendPlainCard(
  maze: Maze,
  prefix: Card,
  taught: LessonStage,
  slots = MAX_SLOTS,
): Card | null {
  const { outcome, pose: start } = verify(maze, prefix, { slots });
  if (outcome !== 'stopped') return outcome === 'goal' ? prefix : null;

  const opCount = taught === 'moves' ? MOVE_OPS : PLAIN_OP_COUNT;
  const ops = findPlainCard(computePoses({ ...maze, start }), opCount)?.map((name) => OPS.indexOf(name));
  return ops && prefix.length + ops.length <= slots ? toVerifiedCard(maze, ops, slots, prefix) : null;
}
