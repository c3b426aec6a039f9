import { useMemo, useState } from 'preact/hooks';
import { type Card, DEFAULT_SLOTS } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { parseCard } from '../../robot/model/parse-card.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import type { StorageError } from '../shared/notice.js';
import { UndoHistory } from '../shared/undo-history.js';
import { toCardText } from './maze-document.js';
import type { Catalogue, MazeEntry, SavedWork } from './saved-work.js';
import { EMPTY_WORK, listEntries, parseWork, withCard } from './saved-work.js';
import { type OnStorageError, type Store, useStored } from './use-stored.js';

/** The saved work, each maze's undo history, and the selected maze and card. Components store none of it. */
export interface Workspace {
  readonly catalogue: Catalogue;
  readonly work: SavedWork;
  readonly entry: MazeEntry;
  /** Whether the maze is the user's, and not one that came with the page. */
  readonly isCustom: boolean;
  readonly maze: Maze;
  readonly slots: number;
  readonly card: Card;
  /** The card as it was typed, or a draft. */
  readonly text: string;
  /** Whether `text` does not parse. Then `card` is stale, and must not be used. */
  readonly isDraft: boolean;
  /** Warnings or an error from the last file or link that was opened. */
  readonly notice: string;
  readonly storageError: StorageError | null;
  readonly onStorageError: OnStorageError;
  getHistory(part: 'card' | 'maze', id: string): UndoHistory;
  /** With `coalesce`, the change merges into the last undo step. */
  setCard(text: string, coalesce?: boolean): void;
  selectMaze(id: string): void;
  update(change: (work: SavedWork) => SavedWork): void;
  setNotice(notice: string): void;
  dismissStorageError(): void;
}

/** `key` is the localStorage key. */
export function useWorkspace(catalogue: Catalogue, key: string): Workspace {
  const [notice, setNotice] = useState('');
  const [storageError, setStorageError] = useState<StorageError | null>(null);
  // An error that offers `rawText` for download stays until it is dismissed.
  const onStorageError: OnStorageError = (message, rawText) =>
    setStorageError((prev) => (message ? { message, rawText } : prev?.rawText ? prev : null));
  const [store] = useState<Store<SavedWork>>({
    key,
    fallback: EMPTY_WORK,
    parse: (json, onCorrupt) => parseWork(json, catalogue, onCorrupt),
    merge: (local, remote) => ({ ...remote, current: local.current }),
  });
  const [work, update] = useStored(store, onStorageError);
  const [histories] = useState(new Map<string, UndoHistory>());

  const entries = listEntries(catalogue, work);
  const entry = entries.find(({ id }) => id === work.current) ?? entries[0];
  const lastCard = work.cards[entry.id] ?? '';
  const text = work.drafts[entry.id] ?? lastCard;
  const maze = useMemo(() => parseMaze(entry.maze), [entry.id, entry.maze]);
  const instructions = useMemo(() => toCardText(parseCard(lastCard)), [lastCard]);
  const card = useMemo(() => parseCard(instructions), [instructions]);

  const getHistory = (part: string, id: string): UndoHistory => {
    const history = histories.get(`${part} ${id}`) ?? new UndoHistory();
    histories.set(`${part} ${id}`, history);
    return history;
  };
  return useMemo(
    () => ({
      catalogue,
      work,
      entry,
      maze,
      card,
      text,
      getHistory,
      update,
      notice,
      setNotice,
      storageError,
      onStorageError,
      isDraft: entry.id in work.drafts,
      isCustom: work.mazes.includes(entry),
      slots: entry.slots ?? DEFAULT_SLOTS,
      setCard(next, coalesce) {
        if (next !== text) getHistory('card', entry.id).recordChange(text, next, coalesce);
        update((prev) => withCard(prev, entry.id, next));
      },
      selectMaze(current) {
        setNotice('');
        update((prev) => ({ ...prev, current }));
      },
      dismissStorageError: () => setStorageError(null),
    }),
    [work, notice, storageError],
  );
}

/** The selected maze's file name, without an extension. */
export function getFileStem({ isCustom, entry }: Workspace): string {
  return isCustom ? entry.name || 'untitled' : entry.id;
}
