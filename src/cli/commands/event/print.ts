import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { InputError } from '../../../common/input-error.js';
import { checkCardFits } from '../../../event/punchcard/artwork.js';
import { CARD } from '../../../event/punchcard/layout.js';
import { CARDS_PER_SHEET, MAX_COPIES } from '../../../event/punchcard/paper.js';
import { getDefaultCopies, PRINT_FORMATS, printCard } from '../../../node/event/print-card.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { writeAtomically } from '../../../node/files/files.js';
import { inferFileFormat } from '../../../node/images/encode.js';
import { loadCard } from '../../../node/robot/robot-files.js';
import { defineIntFlag, defineTextFlag, isJsonOutput } from '../../command.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { defineOutputFlag, definePaperFlag } from './flags.js';

export function registerCommand(parser: Argv): void {
  parser.command(
    'print [card]',
    'Make a paper card, blank or filled in',
    (command) =>
      command
        .positional('card', { type: 'string', describe: 'A card file, whose holes are drawn dark' })
        .options({
          output: defineOutputFlag('The file to write: .pdf, .svg or .png'),
          paper: definePaperFlag("A PDF's paper"),
          copies: {
            ...defineIntFlag('copies', `Cards in a PDF, ${CARDS_PER_SHEET} to a sheet`, 1, MAX_COPIES),
            defaultDescription: `${CARDS_PER_SHEET} if blank, else 1`,
          },
          team: defineTextFlag("Put this team's name on the card, and in a code that scanning reads"),
          maze: defineTextFlag("With --team: the name of the event's maze that the card is for"),
          slots: defineIntFlag('slots', `With --team: slots on the card, up to ${CARD.slots}`, 1, CARD.slots),
          legend: { type: 'boolean', describe: 'With --team: --no-legend leaves off what the columns mean' },
        }),
    async (args) => {
      const { output: file, paper, team, maze, slots, legend } = args;
      const format = inferFileFormat(file, PRINT_FORMATS);
      if (team === undefined && (maze !== undefined || slots !== undefined || legend === false))
        throw new InputError(
          "--maze, --slots and --no-legend are for a team's card: name the team with --team",
        );
      declareOutput(file);
      const card = args.card === undefined ? null : loadCard(args.card);
      if (card) annotateErrors(`${args.card}`, () => checkCardFits(card, slots));
      const copies = args.copies ?? getDefaultCopies(card, format);
      writeAtomically(file, await printCard(card, { format, paper, copies, team, maze, slots, legend }));
      const pages = Math.ceil(copies / CARDS_PER_SHEET);
      const sheets =
        format === 'pdf' ? ` on ${formatCount(pages, 'sheet')} of ${paper === 'a4' ? 'A4' : 'Letter'}` : '';
      if (isJsonOutput(args))
        return printJson({ file, format, copies, pages, layout: team === undefined ? 1 : 2 });
      printLines(
        `Wrote ${escapeControls(file)}: ${formatCount(copies, card ? 'card' : 'blank card')}${sheets}`,
      );
    },
  );
}
