// What the site keeps beside a team's work in progress: its name, and its best card for each maze.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { InputError } from '../../common/input-error.js';
import type { Card } from '../../robot/model/card.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import { verify } from '../../robot/model/simulator.js';
import { toCardText, tryParseCard } from '../storage/maze-document.js';
import type { MazeEntry } from '../storage/saved-work.js';
import { type Store, useStored } from '../storage/use-stored.js';
import type { Workspace } from '../storage/use-workspace.js';

interface StoredTeam {
  readonly name: string;
  /** The shortest card that has won, by maze id. It counts only while it still wins. */
  readonly best: Readonly<Record<string, string>>;
  /** The text of each maze that was ticked before winning cards were stored, by id. */
  readonly ticked: Readonly<Record<string, string>>;
}

export interface TeamState {
  readonly name: string;
  /** By maze id. */
  readonly best: ReadonlyMap<string, Card>;
  readonly solved: readonly string[];
  rename(name: string): void;
  /** Stores the current card, which has won, if it is shorter than the stored one. */
  saveBestCard(): void;
}

/** `key` is the localStorage key. */
export function useTeam(workspace: Workspace, key: string): TeamState {
  const { course } = workspace.catalogue;
  const [store] = useState<Store<StoredTeam>>(() => ({
    key,
    fallback: migrateSolved(workspace),
    parse: parseStoredTeam,
    merge: (_, remote) => remote,
  }));
  const [saved, update] = useStored(store, workspace.onStorageError);
  useEffect(() => {
    if (saved === store.fallback && workspace.work.solved.length > 0) update((prev) => prev);
  }, []);

  const { best, solved } = useMemo(() => {
    const best = new Map<string, Card>();
    for (const entry of course) {
      const card = parseWinningCard(saved.best[entry.id], entry);
      if (card) best.set(entry.id, card);
    }
    const solvedEntries = course.filter(({ id, maze }) => best.has(id) || saved.ticked[id] === maze);
    return { best, solved: solvedEntries.map(({ id }) => id) };
  }, [saved]);

  const { entry, card } = workspace;
  return {
    ...{ name: saved.name, best, solved },
    rename: (name) => update((prev) => ({ ...prev, name })),
    saveBestCard() {
      if (card.length < (best.get(entry.id)?.length ?? Infinity))
        update((prev) => ({ ...prev, best: { ...prev.best, [entry.id]: toCardText(card) } }));
    },
  };
}

function parseWinningCard(text: string | undefined, { maze, slots }: MazeEntry): Card | null {
  const card = tryParseCard(text ?? '');
  if (!text || card instanceof InputError) return null;
  return verify(parseMaze(maze), card, { slots }).outcome === 'goal' ? card : null;
}

/** Version 1 of saved work has ticks, and only the latest card for each maze. */
function migrateSolved({ catalogue, work }: Workspace): StoredTeam {
  const best: Record<string, string> = {};
  const ticked: Record<string, string> = {};
  for (const entry of catalogue.course.filter(({ id }) => work.solved.includes(id))) {
    const card = parseWinningCard(work.cards[entry.id], entry);
    if (card) best[entry.id] = toCardText(card);
    else ticked[entry.id] = entry.maze;
  }
  return { name: '', best, ticked };
}

function parseStoredTeam(json: string): StoredTeam {
  const { name, best, ticked }: StoredTeam = JSON.parse(json);
  const texts = [name, ...Object.values(best), ...Object.values(ticked)];
  if (texts.some((text) => typeof text !== 'string')) throw new TypeError('team fields must be strings');
  return { name, best, ticked };
}
