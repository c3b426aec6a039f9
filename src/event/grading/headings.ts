// Assigns a role to each column of a sheet, by the words of its heading.
import { InputError, quoteText } from '../../common/input-error.js';
import { normaliseWords } from './names.js';

/** Column indices start at 0. */
export interface SheetColumns {
  /** It may be missing where each card names its own team. */
  readonly team?: number;
  readonly time?: number;
  readonly date?: number;
  /** In the sheet's order. */
  readonly cards: readonly CardColumns[];
}

export interface CardColumns {
  /** One column for the whole card, or one for each slot in order. */
  readonly slots: readonly number[];
  readonly maze?: number;
  /** Its heading, without a slot's number. */
  readonly question: string;
}

/** Each role's keywords, in order of priority. Microsoft Forms has a start and a completion time. */
// biome-ignore format: a list of words
const ROLE_KEYWORDS = {
  team: ['team', 'teamname', 'group', 'name'],
  card: ['card', 'punchcard', 'program', 'programme', 'instructions', 'solution', 'answer', 'submission'],
  maze: ['maze', 'map', 'lesson', 'round', 'level', 'puzzle'],
  time: [
    'timestamp', 'time stamp', 'horodateur', 'zeitstempel', 'marca temporal', 'carimbo de data hora', 'tijdstempel',
    'informazioni cronologiche', 'completion time', 'submitted', 'submission time', 'time',
  ],
  date: ['date', 'day'],
};
type Role = keyof typeof ROLE_KEYWORDS;
/** The words that make a heading a form's question, and a number that distinguishes duplicate headings. */
const STOP_WORDS = /\b(what|which|is|the|your|our|please|enter|s|of|at|name|number|\d+)\b/g;
/** A quiz adds these for each question. */
const QUIZ_COLUMN = /\[(score|feedback)\]$|^(points|feedback) - /i;
/** `3`, `Slot 3`, or a grid's `Card [3]`. The prefix identifies the card. */
const SLOT_HEADING = /^(?:|(.*?)\W*\b(?:slot|instruction|step)|(.*?)\[(?:row)?)\W*(\d{1,3})\]?$/i;

/** Lower is better: a heading that equals a keyword of `role` ranks before one that only contains it. */
function rankHeading(heading: string, role: Role): number {
  const stripped = normaliseWords(heading.replace(STOP_WORDS, '')) || heading;
  const words = ROLE_KEYWORDS[role];
  // A form's own `Name` column is the respondent's, so it ranks after any heading that mentions a team.
  if (words.includes(stripped)) return stripped === 'name' ? 2 * words.length : words.indexOf(stripped);
  const index = words.findIndex((word) => word !== 'name' && ` ${heading} `.includes(` ${word} `));
  return index < 0 ? Infinity : words.length + index;
}

/** Predicates on the cells under a heading. */
export interface ColumnContents {
  isEmpty(column: number): boolean;
  hasCards(column: number): boolean;
  hasTeamNames(column: number): boolean;
}

/**
 * Null unless `cells` has headings for a card and its team. With `anyHeading`, a column of cards needs no
 * keyword, as when it is headed by a maze's name. Throws InputError if two columns tie for a role.
 */
export function findColumns(
  cells: readonly string[],
  contents: ColumnContents,
  anyHeading: boolean,
): SheetColumns | null {
  const headings = cells.map((cell) => (QUIZ_COLUMN.test(cell) ? '' : normaliseWords(cell)));
  const unassigned = new Set([...headings.keys()].filter((column) => headings[column]));
  const claimColumns = (columns: number[]): number[] => columns.filter((column) => unassigned.delete(column));
  const filterUnassigned = (predicate: (column: number) => boolean): number[] =>
    [...unassigned].filter(predicate);
  const matchesRole = (column: number, role: Role): boolean => rankHeading(headings[column], role) < Infinity;
  const isExactMatch = (column: number, role: Role): boolean =>
    rankHeading(headings[column], role) < ROLE_KEYWORDS[role].length;
  const claimBestMatches = (role: Role): number[] => {
    // "Your team's card" matches two roles, and ranks after a heading that matches one.
    const ranks = [...unassigned].map(
      (column) => rankHeading(headings[column], role) + (matchesRole(column, 'card') ? 0.5 : 0),
    );
    const minRank = Math.min(...ranks);
    return claimColumns([...unassigned].filter((_, i) => ranks[i] === minRank && minRank < Infinity));
  };

  const grids = findSlotColumns(cells, unassigned).map(claimColumns);
  // With no card keyword, only a bare "Team" distinguishes headings from a title such as "Team 7, Round 1".
  if (anyHeading && !headings.some((heading, column) => isExactMatch(column, 'team') && !/\d/.test(heading)))
    return null;
  const isCard = (column: number): boolean =>
    (isExactMatch(column, 'card') && headings[column].includes('card')) ||
    ((anyHeading ? !isExactMatch(column, 'team') : matchesRole(column, 'card')) && contents.hasCards(column));
  const cardColumns = claimColumns(filterUnassigned(isCard));
  const [teams, times, dates, mazes] = (['team', 'time', 'date', 'maze'] as const).map(claimBestMatches);
  if (grids.length + cardColumns.length === 0) cardColumns.push(...claimBestMatches('card'));
  // A question that no team has answered yet.
  const emptyColumns = filterUnassigned((column) => matchesRole(column, 'card') && contents.isEmpty(column));
  cardColumns.push(...claimColumns(emptyColumns));
  const cards = [...grids, ...cardColumns.map((column) => [column])].sort((a, b) => a[0] - b[0]);
  if (cards.length === 0 || (teams.length === 0 && !cardColumns.some(contents.hasTeamNames))) return null;

  const requireUnique = (role: Role, [a, b]: number[]): number | undefined => {
    if (b === undefined) return a;
    const names = `${quoteText(cells[a])} and ${quoteText(cells[b])}`;
    throw new InputError(`${names} could both be the ${role}'s column: rename one`);
  };
  // With a maze for each card, a second may be headed in other words, as "Second maze" is.
  const mazeColumns = [...mazes, ...filterUnassigned((column) => matchesRole(column, 'maze'))];
  mazeColumns.sort((a, b) => a - b);
  const hasMazePerCard = cards.length > 1 && mazeColumns.length === cards.length;
  return {
    team: requireUnique('team', teams),
    time: requireUnique('time', times),
    date: times.length > 0 && dates.length > 1 ? undefined : requireUnique('date', dates),
    cards: cards.map((slots, i) => ({
      slots,
      maze: hasMazePerCard ? mazeColumns[i] : requireUnique('maze', mazes),
      question: slots.length > 1 ? parseSlotHeading(cells[slots[0]]).card : cells[slots[0]],
    })),
  };
}

function parseSlotHeading(heading: string): { card: string; slot: number } {
  const [, named, bracketed, number] = SLOT_HEADING.exec(heading.slice(-200)) ?? [];
  return { card: named ?? bracketed ?? '', slot: Number(number) };
}

/** Each run of columns that is numbered from 1, in order. */
function findSlotColumns(cells: readonly string[], columns: Iterable<number>): number[][] {
  const grids = new Map<string, number[]>();
  for (const column of columns) {
    const { card, slot } = parseSlotHeading(cells[column]);
    if (!(slot > 0)) continue;
    const grid = grids.getOrInsert(card, []);
    if (grid[slot - 1] !== undefined)
      throw new InputError(`two columns are headed ${quoteText(cells[column])}: name the card in each`);
    grid[slot - 1] = column;
  }
  // `Object.keys` skips the holes of a sparse array.
  return [...grids.values()].filter((grid) => grid.length > 1 && Object.keys(grid).length === grid.length);
}
