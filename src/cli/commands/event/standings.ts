import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Argv } from 'yargs';
import { InputError } from '../../../common/input-error.js';
import { ArrivalLog } from '../../../event/grading/arrivals.js';
import { formatFinalPage } from '../../../event/grading/final-page.js';
import { Grader } from '../../../event/grading/grader.js';
import { type Board, buildStandingResults, type Results } from '../../../event/grading/results.js';
import { parseRulings } from '../../../event/grading/rulings.js';
import { TimeParser } from '../../../event/grading/times.js';
import { CardsDirectory } from '../../../node/event/cards-directory.js';
import {
  checkOutputPath,
  getEventPaths,
  loadEvent,
  loadRecord,
} from '../../../node/event/event-directory.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import { inferFileFormat } from '../../../node/images/encode.js';
import { defineLimitFlags, defineTextFlag, EXIT, isJsonOutput } from '../../command.js';
import { printJson, printWarning } from '../../terminal.js';
import { directoryArgument, eventGoalFlag } from './flags.js';
import { solveMazes } from './optima.js';
import { buildReport, type GradingContext, type Report, ReportPrinter } from './report.js';
import { backUpForeignPage, checkDefaultBoard, watchEvent } from './watch.js';
import { getResultsFormat, outputFlag, writeResults } from './write-results.js';

export function registerStandings(parser: Argv): void {
  parser.command(
    'standings <folder>',
    "Rank the teams by the cards in the event's directory",
    (command) =>
      command.positional('folder', directoryArgument).options({
        output: { ...outputFlag, defaultDescription: 'with --watch, board.html in the directory' },
        watch: {
          type: 'boolean',
          describe: 'Follow the directory until Ctrl-C, and record when each card comes',
        },
        publish: defineTextFlag(
          'After the close, write an .html page with the best cards, their routes and the optima',
        ),
        optimum: { type: 'boolean', describe: "Show each maze's optimum" },
        attempts: { type: 'boolean', describe: 'List how every card did, and each ruling' },
        goal: eventGoalFlag,
        ...defineLimitFlags(),
      }),
    async (args) => {
      const { folder: directory, publish, watch = false, attempts } = args;
      const paths = getEventPaths(directory);
      if (watch && publish !== undefined)
        throw new InputError('--publish is for after the event, and not for --watch');
      const defaultBoard = watch && !args.output ? join(directory, 'board.html') : undefined;
      const output = args.output ?? (defaultBoard ? [defaultBoard] : []);
      const loadContext = async (previous?: GradingContext): Promise<GradingContext> => {
        const event = loadEvent(directory, args.goal);
        if (publish !== undefined && event.closes && Date.now() < new TimeParser(event).closes)
          throw new InputError(`the page would give the answers away: the event closes at ${event.closes}`);
        const grader = new Grader(event, loadRecord(paths.rulings, parseRulings));
        if (isDeepStrictEqual(event.mazes, previous?.grader.event.mazes)) return { ...previous, grader };
        return { grader, optima: args.optimum || publish ? await solveMazes(event, args) : undefined };
      };
      for (const file of output) getResultsFormat(file);
      if (publish !== undefined) inferFileFormat(publish, ['html']);
      const context = await loadContext();
      if (defaultBoard) checkDefaultBoard(defaultBoard);
      if (watch) declareOutput(paths.arrivals, { readsBack: true });
      const arrivals = loadRecord(paths.arrivals, ArrivalLog.parse);
      for (const file of [...output, ...(publish ? [publish] : [])]) {
        declareOutput(file);
        checkOutputPath(directory, file);
      }
      const cards = new CardsDirectory(paths.cards);
      cards.poll();

      const printer = new ReportPrinter({ watch, json: isJsonOutput(args), attempts });
      const buildResults = (report: Report, state?: Board['watch']): Results => {
        const updated = report.times.formatInstant(1000 * Math.floor(Date.now() / 1000));
        const results = buildStandingResults({ ...report, updated, watch: state });
        return attempts ? { ...results, json: attachCards(report) } : results;
      };
      let report: Report;
      if (watch) {
        printWarning(`watching ${paths.cards} until Ctrl-C, and writing ${output.join(', ')}`);
        const writers = output.map((file) => ({
          isBoard: getResultsFormat(file) === 'html',
          write: (latest: Report, state: Board['watch']): void => {
            if (defaultBoard) backUpForeignPage(defaultBoard);
            writeResults(file, buildResults(latest, state));
          },
        }));
        report = await watchEvent({ directory, context, loadContext, cards, arrivals, printer, writers });
      } else {
        while (cards.pendingCount > 0) await cards.readNext();
        report = buildReport(args.optimum ? context : { grader: context.grader }, cards, arrivals);
        printer.print(report);
        for (const file of output) writeResults(file, buildResults(report));
        if (publish)
          writeAtomically(publish, formatFinalPage(report, report.bestCards, context.optima ?? []));
        if (report.problems.length > 0) process.exitCode = EXIT.badInput;
      }
      if (isJsonOutput(args)) printJson(buildResults(report).json);
    },
  );
}

function attachCards({ standings, entries }: Report): unknown {
  const cardsByTeam = Map.groupBy(entries, ({ team }) => team);
  return standings.map((standing) => ({ ...standing, cards: cardsByTeam.get(standing.team) ?? [] }));
}
