// What `zoe event standings` prints.
import { formatCount } from '../../../common/counts.js';
import type { ArrivalLog } from '../../../event/grading/arrivals.js';
import { describeSource } from '../../../event/grading/attempt.js';
import { describeOutcome } from '../../../event/grading/entry.js';
import type { EventEntry, Grader, GradingResult } from '../../../event/grading/grader.js';
import { buildStandingTable, describeScoring, type EventView } from '../../../event/grading/results.js';
import { type Ranking, rankTeams } from '../../../event/grading/standings.js';
import { NO_TIME } from '../../../event/grading/timestamp.js';
import type { CardsDirectory } from '../../../node/event/cards-directory.js';
import type { Solution } from '../../../robot/model/solution.js';
import { escapeControls, printLines, printWarning } from '../../terminal.js';
import { describeTable, formatOutcome } from './write-results.js';

/** The state that depends only on the settings, the mazes and the rulings. */
export interface GradingContext {
  readonly grader: Grader;
  readonly optima?: readonly Solution[];
}

export type Report = EventView & GradingResult & Ranking;

export function buildReport(context: GradingContext, cards: CardsDirectory, arrivals: ArrivalLog): Report {
  const { grader, optima } = context;
  const { files, pendingCount } = cards;
  const grading = grader.gradeFiles(files, arrivals, pendingCount === 0);
  const ranking = rankTeams(grader.event, grading);
  return {
    ...{ event: grader.event, optima, pendingCount, ...grading, ...ranking },
    problems: [...grading.problems, ...(pendingCount === 0 ? ranking.ambiguities : [])],
    refusedCount: countEntries(grading, 'refused'),
    lateCount: countEntries(grading, 'late'),
  };
}

function countEntries({ entries }: GradingResult, status: EventEntry['status']): number {
  return entries.filter((entry) => entry.status === status).length;
}

/** Prints only what differs from the previous report. */
export class ReportPrinter {
  private printedLines = new Set<string>();
  private printedTable = '';

  constructor(private readonly options: { watch: boolean; json: boolean; attempts?: boolean }) {}

  print(report: Report): void {
    const { watch, json, attempts } = this.options;
    const verdicts = [...(attempts ? report.timestamps : [])].map(([entry, timestamp]) =>
      describeEntry(entry, timestamp === NO_TIME ? undefined : timestamp.text),
    );
    const problems = [...report.notices, ...report.problems];
    const isNew = (line: string): boolean => !this.printedLines.has(line);
    if (verdicts.some(isNew) && !json) printLines(verdicts.filter(isNew).join('\n'), '');
    const table = report.pendingCount > 0 || json ? this.printedTable : describeStandings(report).join('\n');
    if (table !== this.printedTable) printLines(watch ? `${table}\n` : table);
    for (const line of problems.filter(isNew)) printWarning(line);
    [this.printedLines, this.printedTable] = [new Set([...verdicts, ...problems]), table];
  }
}

function describeStandings(report: Report): string[] {
  const { event, refusedCount, lateCount } = report;
  const voidCount = countEntries(report, 'void');
  const exclusions = [lateCount && `${lateCount} late`, voidCount && `${voidCount} void`].filter(Boolean);
  const counted = `${formatCount(countEntries(report, 'counted'), 'card')} counted${refusedCount > 0 ? `, and ${refusedCount} not` : ''}.`;
  return [
    ...describeTable(buildStandingTable(report)),
    '',
    ...describeScoring(event),
    counted + (exclusions.length > 0 ? ` Left out: ${exclusions.join(' and ')}.` : ''),
    ...(report.problems.length > 0 ? ['To settle a card, see zoe event rule --help.'] : []),
  ];
}

/** The entry's outcome, and a line for each of its rulings. */
export function describeEntry(entry: EventEntry, time?: string): string {
  const { team, maze, outcome, status, rulings } = entry;
  const attribution = outcome === 'unreadable' ? '' : ` ${[team, maze, time].filter(Boolean).join(', ')}:`;
  const result =
    status === 'blank' ? 'a blank card' : `${formatOutcome(entry)} ${escapeControls(describeOutcome(entry))}`;
  const exclusion = status === 'late' || status === 'void' ? `, but ${status}` : '';
  return [
    `${escapeControls(`${describeSource(entry)}:${attribution}`)} ${result}${exclusion}`,
    ...rulings.map((ruling) => `  ruling: ${escapeControls(ruling)}`),
  ].join('\n');
}
