import { randomBytes, randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { parseDelimited } from '../../../common/delimited.js';
import { InputError, quoteText } from '../../../common/input-error.js';
import { MAX_LENGTH, MAX_SEED } from '../../../event/design/constraints.js';
import { COURSE_NAMES, designCourse, MIN_EVENT_SLOTS } from '../../../event/design/lessons.js';
import { checkTimezone, DATE_ORDERS, getLocalTimeSettings } from '../../../event/grading/times.js';
import { CARD } from '../../../event/punchcard/layout.js';
import { checkTeams, DEFAULT_SETTINGS } from '../../../event/settings.js';
import { checkNoOverwrite, getEventPaths, saveEvent } from '../../../node/event/event-directory.js';
import { describeReading } from '../../../robot/model/describe-reading.js';
import {
  defineChoiceFlag,
  defineFlag,
  defineIntFlag,
  defineLimitFlags,
  defineTextFlag,
  isJsonOutput,
} from '../../command.js';
import { goalFlag } from '../../maze-flags.js';
import { runWithProgress } from '../../progress-bar.js';
import { formatTable } from '../../table.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { directoryArgument } from './flags.js';

const MAZE_FILES = COURSE_NAMES.map(
  (name, i) => `mazes/${i + 1}-${name.toLowerCase().replace(' ', '-')}.maze`,
);
const DEFAULT_TITLE = 'The robot maze';
const COLUMNS = [
  { title: 'maze' },
  { title: 'slots', isNumeric: true },
  { title: 'optimum', isNumeric: true },
  { title: 'file' },
];

export function registerNew(parser: Argv): void {
  parser.command(
    'new <folder>',
    'Make an event with four lessons and a final',
    (command) =>
      command.positional('folder', directoryArgument).options({
        teams: {
          ...defineFlag("The teams' names, between commas or on lines", parseTeams),
          demandOption: true,
        },
        title: { ...defineTextFlag("The event's name"), default: DEFAULT_TITLE },
        seed: {
          ...defineIntFlag('seed', 'The same seed gives the same mazes', 0, MAX_SEED),
          defaultDescription: 'random',
        },
        goal: { ...goalFlag, default: 'stop', defaultDescription: 'stop' },
        slots: {
          ...defineIntFlag('slots', 'Slots on a card', MIN_EVENT_SLOTS, CARD.slots),
          default: `${CARD.slots}`,
        },
        length: {
          ...defineIntFlag('length', "The length of the final's shortest card", MIN_EVENT_SLOTS, MAX_LENGTH),
          defaultDescription: `half the slots, and at least ${MIN_EVENT_SLOTS}`,
        },
        timezone: {
          ...defineFlag("The event's zone, such as Europe/Paris", checkTimezone),
          defaultDescription: "this machine's",
        },
        dates: {
          ...defineChoiceFlag('dates', 'How the sheets will write dates', DATE_ORDERS),
          defaultDescription: "this machine's",
        },
        ...defineLimitFlags(300),
      }),
    (args) => {
      const { folder: directory, teams, goal, slots, timeLimit, memoryLimit, seed = randomInt(1e6) } = args;
      const { length = Math.max(MIN_EVENT_SLOTS, slots >> 1) } = args;
      const title = args.title.trim() || DEFAULT_TITLE;
      checkNoOverwrite(directory, MAZE_FILES);
      const mazes = runWithProgress(timeLimit, (bar) =>
        designCourse({ seed, goal, slots, length }, { timeLimit, memoryLimit }, (name) => bar.update(name)),
      ).map((maze, i) => ({ ...maze, file: MAZE_FILES[i], scored: true }));
      const id = randomBytes(6).toString('hex');
      const localSettings = getLocalTimeSettings();
      const { timezone = localSettings.timezone, dates = localSettings.dates } = args;
      const settings = { ...DEFAULT_SETTINGS, title, teams, slots, goal, timezone, dates, id };
      saveEvent(directory, { ...settings, spellings: new Map(), mazes });

      const paths = getEventPaths(directory);
      if (isJsonOutput(args)) {
        const rows = mazes.map(({ name, file, card, slots }) => {
          return { name, file: resolve(directory, file), length: card.length, card, slots };
        });
        const summary = { title, teams, goal, seed, timezone, dates, mazes: rows };
        return printJson({ status: 'optimal', settings: resolve(paths.settings), ...summary });
      }
      const rows = mazes.map(({ name, slots, card, file }) => [name, `${slots}`, `${card.length}`, file]);
      printLines(
        ...formatTable(COLUMNS, rows),
        '',
        ...describeReading({ goal }),
        `${formatCount(teams.length, 'team')}, seed ${seed}. Every optimum is proved.`,
        `Times are in ${timezone}, and dates are ${dates}.`,
        escapeControls(`The settings are in ${paths.settings}, and cards go in ${paths.cards}.`),
      );
    },
  );
}

function parseTeams(text: string): string[] {
  const teams = parseDelimited(text, ',').flatMap(({ cells }) => cells.filter(Boolean));
  if (teams.length === 0)
    throw new InputError(`--teams must name a team or more, such as "Owls,Foxes", not ${quoteText(text)}`);
  checkTeams(teams);
  return teams;
}
