// What the commands that plan, check and draw a chase share.
import { type Exact, Fraction } from '../../../common/fraction.js';
import type { DungeonStop } from '../../../dungeon/chase/solve.js';
import { formatPlan, parseAnyPlan } from '../../../dungeon/formats/plan-file.js';
import { type Plan, readExact } from '../../../dungeon/model/plan.js';
import type { TeamPlan } from '../../../dungeon/model/team-plan.js';
import { createFileWarner } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { readText, writeAtomically } from '../../../node/files/files.js';
import { defineFlag, defineTextFlag, type Flag } from '../../command.js';
import { applyStyle } from '../../terminal.js';

const MAX_PLAN_MEGABYTES = 16;

export function createExactFlag(name: string, describe: string, range: 'above 0' | '0 or more'): Flag<Exact> {
  return defineFlag(describe, (text) => readExact(`--${name}`, text, range).toExact());
}

export const copFlags = {
  sight: {
    ...createExactFlag('sight', 'Feet within which the cop catches the thief', '0 or more'),
    default: '10',
  },
  speed: {
    ...createExactFlag('speed', "The cop's pace, as a multiple of the thief's", 'above 0'),
    default: '2',
  },
};

export const planOutputFlag = { ...defineTextFlag('Save the plan as JSON'), alias: 'o' };

export const planArgument = {
  type: 'string',
  demandOption: true,
  describe: 'A plan in JSON, or - for standard input',
} as const;

/** Reads the plan in `file` and passes it to `callback`. Errors of either step name the file. */
export function runWithPlan<T>(file: string, callback: (plan: Plan | TeamPlan) => T): T {
  const plan = readText(file, MAX_PLAN_MEGABYTES, (text) => parseAnyPlan(text, createFileWarner(file)));
  return annotateErrors(file, () => callback(plan));
}

export function savePlan(file: string | undefined, plan: Plan | TeamPlan | null): void {
  if (file !== undefined && plan) writeAtomically(file, formatPlan(plan));
}

/** Formats `value` for display. A fraction too long to read is approximated, and exact only in --json. */
export function formatExact(value: Exact): string {
  if (typeof value === 'number' || value.length <= 12) return String(value);
  return `about ${(Fraction.parse(value) as Fraction).toNumber()}`;
}

export function formatTime(time: Fraction): string {
  return `${Number(time.toNumber().toPrecision(10))}`;
}

export function describeStop(reason: DungeonStop | null): string {
  return reason === 'precision' ? 'the search has no finer numbers' : `the ${reason} limit was reached`;
}

export function describeUnknown(reason: DungeonStop | null): string {
  return `${applyStyle('yellow', 'unknown')}: ${describeStop(reason)}, with neither a plan nor a proof of none`;
}
