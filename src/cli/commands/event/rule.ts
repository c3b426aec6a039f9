import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { InputError, quoteText } from '../../../common/input-error.js';
import type { Attempt } from '../../../event/grading/attempt.js';
import { formatCardName, Grader } from '../../../event/grading/grader.js';
import { editRulings, parseRulings, type Ruling } from '../../../event/grading/rulings.js';
import { readAttempts } from '../../../node/event/attempt-files.js';
import { getRelativeName } from '../../../node/event/cards-directory.js';
import { getEventPaths, isWithin, loadEvent, loadRecord } from '../../../node/event/event-directory.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { writeAtomically } from '../../../node/files/files.js';
import { defineRepeatableFlag, defineTextFlag, isJsonOutput } from '../../command.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { directoryArgument } from './flags.js';
import { describeEntry } from './report.js';

/** The location that messages append to a file's name. A line is ignored: a text file has one card. */
const LOCATION_SUFFIX =
  /(?:, (?:line \d+|(?<place>(?:sheet ".*", )?(?:row \d+|cell [A-Z]+\d+)|page \d+(?:, card \d+)?|card \d+)))?$/;

export function registerRule(parser: Argv): void {
  parser.command(
    'rule <folder> <card>',
    "Settle a card's hole, team, maze or time, or void it",
    (command) =>
      command
        .positional('folder', directoryArgument)
        .positional('card', {
          type: 'string',
          demandOption: true,
          describe: 'As the standings name it, such as "form.csv, row 3"',
        })
        .options({
          punched: defineRepeatableFlag('A hole that is punched, such as 11:V1'),
          empty: defineRepeatableFlag('A hole that is empty, such as 11:V1'),
          team: defineTextFlag('Whose card it is'),
          maze: defineTextFlag('Which maze it is for'),
          time: defineTextFlag('When it came, such as "2031-03-14 15:09"'),
          void: { type: 'boolean', describe: 'Do not count it' },
          note: defineTextFlag('The reason, for the record'),
          undo: { type: 'boolean', describe: "Remove the card's earlier rulings" },
        }),
    async (args) => {
      const { folder: directory, punched, empty, team, maze, time, note, undo } = args;
      const decisions = { punched, empty, team, maze, time, void: args.void };
      const isRuling = Object.values(decisions).some(Boolean);
      if (!isRuling && !undo)
        throw new InputError(
          'give one or more of --punched, --empty, --team, --maze, --time, --void and --undo',
        );
      const event = loadEvent(directory);
      const { cards: cardsPath, rulings: rulingsPath } = getEventPaths(directory);
      declareOutput(rulingsPath, { readsBack: true });
      const { file, place } = resolveSource(directory, args.card);
      const name = getRelativeName(cardsPath, file);
      const editText = (shouldKeep: (ruling: Ruling) => boolean, added?: Ruling): string =>
        loadRecord(rulingsPath, (text) => editRulings(text, shouldKeep, added));

      if (!isRuling) {
        // The card itself may be gone.
        const card = formatCardName(name, { place });
        const isOther = (ruling: Ruling): boolean =>
          ruling.card.normalize() !== card &&
          !(place === undefined && ruling.card.normalize().startsWith(`${card}, `));
        const removed = loadRecord(rulingsPath, parseRulings).filter((ruling) => !isOther(ruling)).length;
        if (removed === 0)
          throw new InputError(`there is no ruling on ${quoteText(card)}`, undefined, rulingsPath);
        writeAtomically(rulingsPath, editText(isOther));
        return isJsonOutput(args)
          ? printJson({ removed })
          : printLines(escapeControls(`${card}: ${formatCount(removed, 'ruling')} removed.`));
      }

      const attempt = await findAttempt(file, place);
      const [card, was] = [formatCardName(name, attempt), `${attempt.content}`];
      // Rulings on the card's earlier content can never apply again.
      const isRetained = (ruling: Ruling): boolean =>
        ruling.card.normalize() !== card || (!undo && ruling.was === was);
      const text = editText(isRetained, { card, ...decisions, note, was });
      const rulings = annotateErrors(rulingsPath, () => parseRulings(text));
      const { entry, rejected } = new Grader(event, rulings).gradeAttempt(name, attempt);
      const reason = rejected.get(rulings[rulings.length - 1]);
      if (reason) throw new InputError(reason);
      writeAtomically(rulingsPath, text);
      if (isJsonOutput(args)) printJson(entry);
      else printLines(describeEntry(entry, entry.time));
    },
  );
}

/** Resolves `source` against the working directory, the event's `directory` or its cards directory. */
function resolveSource(directory: string, source: string): { file: string; place?: string } {
  const cardsPath = getEventPaths(directory).cards;
  const listPaths = (name: string): string[] =>
    [name, join(directory, name), join(cardsPath, name)].filter((path) => isWithin(path, cardsPath));
  const exactPath = listPaths(source).find(existsSync);
  if (exactPath) return { file: exactPath };
  const { index, groups } = LOCATION_SUFFIX.exec(source) as RegExpExecArray;
  const paths = listPaths(source.slice(0, index));
  if (paths.length === 0) throw new InputError(`this is not in ${cardsPath}`, undefined, source);
  return { file: paths.find(existsSync) ?? paths[0], place: groups?.place };
}

async function findAttempt(file: string, place?: string): Promise<Attempt> {
  const attempts: Attempt[] = [];
  for await (const page of readAttempts({ file, team: '' })) {
    for (const attempt of page) {
      if (attempt.content === undefined) throw new InputError(`${attempt.problem}`, undefined, file);
      if (place && attempt.place === place) return attempt;
      attempts.push(attempt);
    }
  }
  if (!place && attempts.length === 1) return attempts[0];
  const example = quoteText(attempts.at(-1)?.place ?? '');
  const advice = attempts.at(-1)?.place ? `: put a comma and a place such as ${example} after its name` : '';
  const reason = place ? `it has no card at ${place}` : `it has ${formatCount(attempts.length, 'card')}`;
  throw new InputError(reason + advice, undefined, file);
}
