import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { describeOptimum } from '../../../event/grading/optimum.js';
import { Roster } from '../../../event/grading/roster.js';
import { findEnclosingSite, moveKeysFromSite, resolveKeyPath } from '../../../node/event/answer-key.js';
import { checkOutputPath, loadEvent } from '../../../node/event/event-directory.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import { inferFileFormat } from '../../../node/images/encode.js';
import { describeReading } from '../../../robot/model/describe-reading.js';
import {
  defineIntFlag,
  defineLimitFlags,
  defineRepeatableFlag,
  defineTextFlag,
  EXIT,
  isJsonOutput,
  toExitCode,
} from '../../command.js';
import { escapeControls, printJson, printLines, printWarning } from '../../terminal.js';
import {
  defineOutputFlag,
  definePaperFlag,
  defineSwitchFlag,
  directoryArgument,
  eventGoalFlag,
} from './flags.js';
import { solveMazes } from './optima.js';

export function registerPack(parser: Argv): void {
  parser.command(
    'pack <folder>',
    "Write a PDF of the rules, the mazes and each team's cards, and another of the answers",
    (command) =>
      command.positional('folder', directoryArgument).options({
        output: defineOutputFlag('The PDF for the teams'),
        key: {
          ...defineTextFlag('The PDF of the answers'),
          defaultDescription: "the same name with -key, outside the teams' site",
        },
        copies: { ...defineIntFlag('copies', 'Cards for each team and maze', 1, 100), default: '1' },
        team: defineRepeatableFlag("Only this team's cards, and no key"),
        maze: defineRepeatableFlag("Only this maze's page, cards and answer"),
        paper: definePaperFlag('The size of a sheet'),
        rules: defineSwitchFlag('Print the rules, or with --no-rules leave them out'),
        legend: defineSwitchFlag('Explain the holes on each card, or with --no-legend do not'),
        goal: eventGoalFlag,
        ...defineLimitFlags(),
      }),
    async (args) => {
      const { output, paper, copies } = args;
      const loaded = loadEvent(args.folder, args.goal);
      const event = { ...loaded, rules: args.rules ?? loaded.rules, legend: args.legend ?? loaded.legend };
      const roster = new Roster(event);
      const teams = args.team?.map((name) => roster.resolveTeam(name)) ?? event.teams;
      const selectedMazes = args.maze?.map((name) => roster.resolveMaze(name));
      const mazes = event.mazes.filter((maze) => selectedMazes?.includes(maze) ?? true);
      const declarePdf = (file: string): void => {
        inferFileFormat(file, ['pdf']);
        declareOutput(file);
        checkOutputPath(args.folder, file);
      };
      declarePdf(output);
      const key =
        args.team && args.key === undefined ? null : await resolveKeyPath(args.folder, output, args.key);
      if (key !== null) declarePdf(key);
      const [{ Booklet }, { addAnswers, addCards, addHandouts, formatKeyTitle }, { rasteriser }] =
        await Promise.all([
          import('../../../event/pack/booklet.js'),
          import('../../../event/pack/pack.js'),
          import('../../../node/images/rasteriser.js'),
        ]);

      const pack = await Booklet.create(event.title, paper, rasteriser);
      if (!args.team) await addHandouts(pack, event, mazes);
      const cards = await addCards(pack, event, { teams, mazes, copies });
      writeAtomically(output, await pack.save());

      const solutions = key === null ? [] : await solveMazes({ ...event, mazes }, args);
      if (key !== null) {
        const booklet = await Booklet.create(formatKeyTitle(event), paper, rasteriser);
        await addAnswers(booklet, { ...event, mazes }, solutions);
        writeAtomically(key, await booklet.save());
      }

      const site = findEnclosingSite(output);
      if (site) for (const message of await moveKeysFromSite(site, args.folder)) printWarning(message);

      const answers = solutions.map(({ status, length }, i) => ({ name: mazes[i].name, status, length }));
      for (const [i, solution] of solutions.entries())
        if (solution.status !== 'optimal') printWarning(`${mazes[i].name}: ${describeOptimum(solution)}`);
      process.exitCode = Math.max(EXIT.positive, ...answers.map(({ status }) => toExitCode(status)));
      if (isJsonOutput(args))
        return printJson({ file: output, key, cards, goal: event.goal, mazes: answers });
      const handouts = args.team
        ? ''
        : `${event.rules ? 'the rules, ' : ''}${formatCount(mazes.length, 'maze')} and `;
      printLines(
        `${escapeControls(output)}: ${handouts}${formatCount(cards, 'card')}. Print it at actual size, on one side.`,
        ...(key === null ? [] : [`${escapeControls(key)}: the answers.`]),
        ...describeReading(event),
      );
    },
  );
}
