// The mazes that a user draws, opens or is linked to.
import { parseCard } from '../../robot/model/parse-card.js';
import { CATALOGUE } from './catalogue.js';
import { type MazeDocument, toCardText } from './maze-document.js';
import { listEntries, type MazeEntry, type SavedWork, withCard } from './saved-work.js';

/** `name` without the suffix, such as " (2)", that makes it unique. */
function getBaseName(name: string): string {
  return name.replace(/ \(\d+\)$/, '');
}

/** Selects `doc`. An identical maze is reused only if that overwrites no card. */
export function withDocument(work: SavedWork, doc: MazeDocument): SavedWork {
  const getCardText = (id: string): string => toCardText(parseCard(work.cards[id] ?? ''));
  const duplicates = listEntries(CATALOGUE, work).filter(
    ({ id, name, maze }) =>
      getBaseName(name) === getBaseName(doc.name) &&
      maze === doc.maze &&
      (!doc.card || getCardText(id) === doc.card || !(work.cards[id] || work.drafts[id])),
  );
  const duplicate = duplicates.find(({ name }) => name === doc.name) ?? duplicates.at(0);
  if (!duplicate) return withNewMaze(work, doc);
  const selected = { ...work, current: duplicate.id };
  return doc.card && !work.cards[duplicate.id] ? withCard(selected, duplicate.id, doc.card) : selected;
}

export function withNewMaze(work: SavedWork, { name, maze, card }: MazeDocument): SavedWork {
  const id = `own-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  const names = new Set(listEntries(CATALOGUE, work).map((entry) => entry.name));
  let uniqueName = name;
  for (let copy = 2; names.has(uniqueName); copy++) uniqueName = `${getBaseName(name)} (${copy})`;
  return withCard({ ...work, current: id, mazes: [...work.mazes, { id, name: uniqueName, maze }] }, id, card);
}

export function withEntry(work: SavedWork, id: string, change: Partial<MazeEntry>): SavedWork {
  return { ...work, mazes: work.mazes.map((entry) => (entry.id === id ? { ...entry, ...change } : entry)) };
}

/** Replaces an entry's text with `maze`. A bundled entry is copied first. */
export function withMaze(work: SavedWork, { id, name }: MazeEntry, maze: string): SavedWork {
  if (work.mazes.some((entry) => entry.id === id)) return withEntry(work, id, { maze });
  return withNewMaze(work, { name: `${name}, edited`, maze, card: work.cards[id] ?? '' });
}
