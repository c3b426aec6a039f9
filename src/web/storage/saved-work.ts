// The user's work as plain data, and its immutable updates.
import { InputError } from '../../common/input-error.js';
import type { LessonStage } from '../../robot/model/card.js';
import { parsePageMaze, tryParseCard } from './maze-document.js';
import { hasStrings } from './use-stored.js';

export interface MazeEntry {
  readonly id: string;
  readonly name: string;
  /** The text of its file. */
  readonly maze: string;
  /** The size of its card: 24 by default. */
  readonly slots?: number;
  /** A line above the board. */
  readonly note?: string;
  /** What its hints may use: everything by default. */
  readonly taught?: LessonStage;
  /** The shortest card with only what has been taught. */
  readonly lessonOptimum?: number;
  /** A longer card reaches the goal, but does not finish the lesson. */
  readonly maxLength?: number;
  /** On the teams' site, where a card's whole length counts: whether the standings count this maze. */
  readonly scored?: boolean;
}

/** The mazes that come with a page. */
export interface Catalogue {
  readonly course: readonly MazeEntry[];
  readonly others: readonly MazeEntry[];
}

type TextById = Readonly<Record<string, string>>;

export interface SavedWork {
  /** The id of the selected maze. */
  readonly current: string;
  /** The mazes that were drawn, opened or linked to. */
  readonly mazes: readonly MazeEntry[];
  /** Each maze's card, as it was typed. */
  readonly cards: TextById;
  /** Text that does not parse as a card. The field shows it instead of the card until it is corrected. */
  readonly drafts: TextById;
  /** The ids of the mazes whose goal was reached. */
  readonly solved: readonly string[];
}

export const EMPTY_WORK: SavedWork = { current: '', mazes: [], cards: {}, drafts: {}, solved: [] };

export function listEntries({ course, others }: Catalogue, { mazes }: Pick<SavedWork, 'mazes'>): MazeEntry[] {
  return [...course, ...mazes, ...others];
}

/** If `text` does not parse, it is stored as the draft, and the card is unchanged. */
export function withCard(work: SavedWork, id: string, text: string): SavedWork {
  if (tryParseCard(text) instanceof InputError) return { ...work, drafts: { ...work.drafts, [id]: text } };
  return { ...work, cards: { ...work.cards, [id]: text }, drafts: omitKey(work.drafts, id) };
}

export function withoutMaze(work: SavedWork, id: string): SavedWork {
  return {
    current: EMPTY_WORK.current,
    mazes: work.mazes.filter((entry) => entry.id !== id),
    cards: omitKey(work.cards, id),
    drafts: omitKey(work.drafts, id),
    solved: work.solved.filter((key) => key !== id),
  };
}

function omitKey(texts: TextById, id: string): TextById {
  return Object.fromEntries(Object.entries(texts).filter(([key]) => key !== id));
}

/** Parses the valid parts of `json`, and reports each other to `onCorrupt`. An invalid card becomes a draft. */
export function parseWork(json: string, catalogue: Catalogue, onCorrupt: (part: string) => void): SavedWork {
  const stored: SavedWork = JSON.parse(json);
  const mazes = stored.mazes.flatMap((entry) => {
    if (hasStrings(entry, 'id', 'name', 'maze') && isPageMaze(entry.maze))
      return { id: entry.id, name: entry.name, maze: entry.maze };
    onCorrupt(hasStrings(entry, 'name') ? `the maze “${entry.name}”` : 'one maze');
    return [];
  });
  const drafts = Object.entries(stored.drafts ?? {}).filter(([, text]) => typeof text === 'string');
  const cards = Object.entries(stored.cards).filter(([id, text]) => {
    if (typeof text === 'string' && !(tryParseCard(text) instanceof InputError)) return true;
    if (typeof text === 'string') drafts.push([id, text]);
    const name = listEntries(catalogue, { mazes }).find((entry) => entry.id === id)?.name ?? id;
    onCorrupt(`the card for “${name}”`);
    return false;
  });
  const solved = Array.isArray(stored.solved) ? stored.solved : [];
  if (solved !== stored.solved) onCorrupt('the list of solved mazes');
  const { current } = stored;
  return { current, mazes, cards: Object.fromEntries(cards), drafts: Object.fromEntries(drafts), solved };
}

function isPageMaze(text: string): boolean {
  try {
    parsePageMaze(text);
    return true;
  } catch {
    return false;
  }
}
