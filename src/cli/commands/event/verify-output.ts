// What `zoe verify` prints for a person.
import { formatCount, formatInteger } from '../../../common/counts.js';
import { describeSource } from '../../../event/grading/attempt.js';
import { describeOutcome } from '../../../event/grading/entry.js';
import { describeDistance, describeTotals, type Grade, sortByRank } from '../../../event/grading/grades.js';
import { describeOptimum, type Optimum } from '../../../event/grading/optimum.js';
import { buildGradeTable } from '../../../event/grading/results.js';
import { formatSquareLocation } from '../../../robot/model/square-selectors.js';
import { escapeControls } from '../../terminal.js';
import { describeTable, formatOutcome } from './write-results.js';

/** One card's run, with its trace if it has one. */
export function describeRun(row: Grade): string[] {
  const prefix = `${escapeControls(describeSource(row))}: ${formatOutcome(row)}`;
  if (row.outcome === 'unreadable') return [prefix];
  const stepsSuffix = row.outcome === 'goal' ? `, after ${formatCount(row.steps, 'step')}` : '';
  const steps = (row.trace ?? []).map(
    ({ slots, instruction, to, crashed }, index) =>
      `${String(index + 1).padStart(6)}  ${instruction}  ${formatSquareLocation(to)}, facing ${to.heading}, ${crashed ? 'crashed' : to.mode}  (slot ${slots.join(' > ')})`,
  );
  const omittedCount = row.trace ? row.steps - BigInt(steps.length) : 0n;
  const note = `… and ${formatInteger(omittedCount)} more: the trace stops at ${formatInteger(steps.length)} steps`;
  if (omittedCount > 0n) steps.push(`        ${note}`);
  return [`${prefix} ${describeOutcome(row)}${stepsSuffix}`, ...steps];
}

/** How a lone card compares with the optimum. */
export function describeOptimality(row: Grade, optimum: Optimum): string[] {
  if (row.outcome !== 'goal') return [];
  const distance = describeDistance(row);
  const verdict =
    row.distance === 0 ? 'This card is optimal.' : `This card's distance from it is ${distance}.`;
  return [`${describeOptimum(optimum)} ${verdict}`, ...getSearchAdvice(optimum)];
}

export function describeRanking(grades: readonly Grade[], optimum: Optimum): string[] {
  const summary = `${describeTotals(grades)} ${describeOptimum(optimum)}`;
  return [...describeTable(buildGradeTable(sortByRank(grades))), '', summary, ...getSearchAdvice(optimum)];
}

function getSearchAdvice({ status }: Optimum): string[] {
  const isProved = status === 'optimal' || status === 'unsolvable';
  return isProved ? [] : ['A longer search may settle it: set --time-limit to more seconds.'];
}
