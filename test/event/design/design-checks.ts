import { design, formatMaze } from 'zoe';
import { OPS, ReferenceRobot } from '../../support/reference.js';

/** Every pose that plain instructions reach, or "goal", with its distance from the start. */
export function computePlainDistances(text: string, ops = OPS.slice(0, 6)) {
  const robot = new ReferenceRobot(text);
  const distances = new Map([[robot.start, 0]]);
  for (const [pose, distance] of distances) {
    for (const op of pose === 'goal' ? [] : ops) {
      const to = robot.applyInstruction(pose, op);
      if (to !== 'crash' && !distances.has(to)) distances.set(to, distance + 1);
    }
  }
  return distances;
}

/** Where every plain instruction leads from every pose. */
export function formatTransitions(text: string) {
  const robot = new ReferenceRobot(text);
  const poses = [...computePlainDistances(text).keys()].filter((pose) => pose !== 'goal');
  return poses.map((pose) => OPS.slice(0, 6).map((op) => robot.applyInstruction(pose, op))).join();
}

export const designMazeText = (options) => formatMaze({ ...design(options).maze, comments: [] });
export const replaceSquare = (text: string, index: number, square: string) =>
  text.slice(0, index) + square + text.slice(index + 1);
