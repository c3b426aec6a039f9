// An event's settings file.
import { Document } from 'yaml';
import { InputError, quoteText } from '../common/input-error.js';
import { readYaml, type YamlValue } from '../common/yaml-value.js';
import { DEFAULT_SLOTS, MAX_SLOTS } from '../robot/model/card.js';
import { READINGS } from '../robot/model/reading.js';
import type { Settings } from './grading/event.js';
import { toNameKey } from './grading/names.js';
import { checkTimezone, DATE_ORDERS, TimeParser } from './grading/times.js';

const VERSION = 1;
const MAX_TEAMS = 1000;
const MAX_MAZES = 50;
const MAX_NAME_LENGTH = 80;
const LESSON_STAGES = ['moves', 'rotations', 'repeats'] as const;
/** The optional settings that a new event starts with. */
export const DEFAULT_SETTINGS = {
  rules: true,
  legend: true,
  hints: false,
  finish: 'Well done! Now take your cards to the desk.',
  handin: '',
};

/** The settings in the file's order, each with the comment above it. */
const COMMENTS: Record<Exclude<keyof Settings, 'spellings'> | 'version', string> = {
  title:
    'An event for Zoe. Edit it freely, but a printed card needs its team and its maze to keep their names.',
  teams:
    'Put quotes round a name that has a colon or a #, or starts with a sign.\n# For other spellings, write: - { name: Night Owls, also: [Nite Owls, NO] }',
  mazes:
    'In the order played. A file is found from this directory, or is the name of a bundled maze.\n# Hints keep to what is taught: moves, rotations, or by default repeats too.\n# A maze with "scored: false" is for practice.',
  slots: 'On a card, unless its maze says otherwise.',
  goal: 'How the goal is won: stop, touch or finish.',
  rules: 'With false, the pack and the site leave the rules for the teams to discover.',
  legend: 'With false, the cards do not say what their holes mean.',
  hints: 'With true, the site gives hints, and so holds a solver.',
  finish: 'What the site says when the last maze is won.',
  handin: 'How to hand a card in, as instructions or a link. The site shows it beside each win.',
  timezone: 'The zone of every time that names none, such as Europe/Paris.',
  dates: 'How the sheets write 3/4/2031: day-first or month-first.',
  closes: 'A card that comes after this does not count. Write it like 2031-03-14 16:00.',
  id: "On every printed card, so that another event's cards are not counted.",
  version: 'Of this format.',
};

export function formatSettings(settings: Settings): string {
  const mazes = settings.mazes.map(({ name, file, slots, taught, scored }) => ({
    name,
    file,
    taught: taught === 'repeats' ? undefined : taught,
    slots: slots === settings.slots ? undefined : slots,
    scored: scored ? undefined : false,
  }));
  const teams = settings.teams.map((name) => {
    const also = settings.spellings.get(name);
    return also?.length ? { name, also } : name;
  });
  const values = { ...settings, teams, mazes, version: VERSION };
  return Object.entries(COMMENTS)
    .map(([key, comment]) => {
      const value = values[key as keyof typeof values] ?? '';
      // An unset key is written as a comment, ready to be filled in.
      const entry = value === '' ? `# ${key}:\n` : new Document({ [key]: value }).toString({ lineWidth: 0 });
      return `# ${comment}\n${entry}`;
    })
    .join('\n');
}

/** Throws InputError, with the line and the cause. */
export function parseSettings(text: string): Settings {
  const { root } = readYaml(text, VERSION);
  root.checkKeys(Object.keys(COMMENTS));
  const slots = root.getField('slots').readInteger(MAX_SLOTS, DEFAULT_SLOTS);
  const mazes = root.getField('mazes').readList(MAX_MAZES);
  for (const maze of mazes) maze.checkKeys(['name', 'file', 'slots', 'taught', 'scored']);
  const names = readDistinctNames(mazes.map((maze) => [maze.getField('name')]));
  const teams = readDistinctNames(root.getField('teams').readList(MAX_TEAMS).map(getTeamNames));
  const timezone = root.getField('timezone').readOptional(checkTimezone);
  const dates = root.getField('dates').readChoice(DATE_ORDERS);
  return {
    title: root.getField('title').readText(),
    teams: teams.map(([name]) => name),
    spellings: new Map(teams.map(([name, ...also]) => [name, also])),
    mazes: mazes.map((maze, i) => ({
      name: names[i][0],
      file: maze.getField('file').readText(),
      slots: maze.getField('slots').readInteger(MAX_SLOTS, slots),
      taught: maze.getField('taught').readChoice(LESSON_STAGES) ?? 'repeats',
      scored: maze.getField('scored').readBoolean(true),
    })),
    slots,
    goal: root.getField('goal').readChoice(READINGS) ?? 'stop',
    rules: root.getField('rules').readBoolean(DEFAULT_SETTINGS.rules),
    legend: root.getField('legend').readBoolean(DEFAULT_SETTINGS.legend),
    hints: root.getField('hints').readBoolean(DEFAULT_SETTINGS.hints),
    finish: root.getField('finish').readText(DEFAULT_SETTINGS.finish),
    handin: root.getField('handin').readText(DEFAULT_SETTINGS.handin),
    timezone,
    dates,
    closes: root.getField('closes').readOptional((closes) => {
      new TimeParser({ timezone, dates }).parseInstant(closes);
      return closes;
    }),
    id: root.getField('id').readScalar() || root.getField('id').throwError('is missing'),
  };
}

function getTeamNames(team: YamlValue): YamlValue[] {
  if (!team.has('name')) return [team];
  team.checkKeys(['name', 'also']);
  return [team.getField('name'), ...team.getField('also').readItems()];
}

/** Throws InputError unless a settings file could list these teams. */
export function checkTeams(teams: readonly string[]): void {
  if (teams.length > MAX_TEAMS)
    throw new InputError(`an event has at most ${MAX_TEAMS} teams, not ${teams.length}`);
  const seen = new Map<string, string>();
  for (const [i, team] of teams.entries()) {
    const error = findNameError(team, seen);
    if (error) throw new InputError(`team ${i + 1} ${error}`);
    seen.set(toNameKey(team), team);
  }
}

/** Each of `groups` is the names of one team or maze. Only names within a group may share a key. */
function readDistinctNames(groups: readonly YamlValue[][]): string[][] {
  const seen = new Map<string, string>();
  return groups.map((group) => {
    const names = group.map((value) => {
      const error = findNameError(value.readText(), seen);
      return error ? value.throwError(error) : value.readText();
    });
    for (const name of names) seen.set(toNameKey(name), name);
    return names;
  });
}

function findNameError(name: string, seen: ReadonlyMap<string, string>): string | null {
  if (name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
    return `must be one line of at most ${MAX_NAME_LENGTH} characters, not ${quoteText(name)}`;
  const duplicate = seen.get(toNameKey(name));
  if (duplicate === undefined) return null;
  return `is ${quoteText(name)}, which is too like ${quoteText(duplicate)} to tell apart`;
}
