import { type GoalOption, getReading, WIN_CONDITIONS } from './reading.js';

/** Returns one line that describes the reading of `source`, or none for the default, `stop`. */
export function describeReading(source: GoalOption): string[] {
  const goal = getReading(source);
  return goal === 'stop' ? [] : [`Goal: ${goal}. The card wins when ${WIN_CONDITIONS[goal]}.`];
}
