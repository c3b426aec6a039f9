// Where to draw the robot partway through a step that the simulator has played.
import type { Point } from '../../robot/draw/maze-shapes.js';
import { DX, DY, HEADINGS, type Mode, type Pose } from '../../robot/model/maze.js';
import type { Step } from '../../robot/model/simulator.js';

export interface Keyframe extends Point {
  /** Quarter turns clockwise from north. */
  readonly turns: number;
  readonly mode: Mode;
}

export function toKeyframe({ x, y, heading, mode }: Pose): Keyframe {
  return { x, y, turns: HEADINGS.indexOf(heading), mode };
}

/** The robot at each end of a step's slides and turns. */
export function buildKeyframes({ from, squares, to }: Step): Keyframe[] {
  let last = toKeyframe(from);
  const frames = [last];
  const turnTo = (heading: number): boolean => {
    const turns = last.turns + ((heading - last.turns) & 3);
    if (turns === last.turns) return false;
    last = { ...last, turns };
    frames.push(last);
    return true;
  };
  squares.forEach(({ x, y }, index) => {
    const hasTurned = turnTo(DX.findIndex((dx, heading) => dx === x - last.x && DY[heading] === y - last.y));
    if (index > 0 && !hasTurned) frames.pop();
    last = { ...last, x, y };
    frames.push(last);
  });
  turnTo(HEADINGS.indexOf(to.heading));
  return frames;
}

/** The keyframes passed after `fraction` of `step`. The last is the robot's current pose. */
export function interpolateStep(step: Step, fraction: number): Keyframe[] {
  const frames = buildKeyframes(step);
  // A long slide takes longer than a short one, but goes faster.
  const durations = frames.slice(1).map(({ x, y, turns }, index) => {
    const prev = frames[index];
    return Math.sqrt(Math.abs(x - prev.x) + Math.abs(y - prev.y)) + 0.6 * (turns - prev.turns);
  });
  let remaining = fraction * durations.reduce((sum, duration) => sum + duration, 0);
  for (const [index, duration] of durations.entries()) {
    if (fraction < 1 && remaining < duration) {
      const t = remaining / duration;
      const eased = t * t * (3 - 2 * t);
      const lerp = (key: 'x' | 'y' | 'turns'): number =>
        frames[index][key] + eased * (frames[index + 1][key] - frames[index][key]);
      const current = { x: lerp('x'), y: lerp('y'), turns: lerp('turns'), mode: step.from.mode };
      return [...frames.slice(0, index + 1), current];
    }
    remaining -= duration;
  }
  return [...frames, toKeyframe(fraction < 1 ? step.from : step.to)];
}
