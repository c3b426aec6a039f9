// The images that mazes were drafted from, which are drawn under their grids.
import { hasStrings, type Store, useStored } from '../storage/use-stored.js';
import type { Workspace } from '../storage/use-workspace.js';

export interface Underlay {
  /** The image cropped to the grid, as a data URL. */
  readonly url: string;
  /** In squares. */
  readonly width: number;
  readonly height: number;
}

/** Only the latest are stored, to leave localStorage quota for the mazes. */
const MAX_UNDERLAYS = 3;

const STORE: Store<readonly (Underlay & { readonly id: string })[]> = {
  key: 'zoe.pictures.v1',
  fallback: [],
  parse(json) {
    const stored: typeof STORE.fallback = JSON.parse(json);
    if (stored.every((item) => item.width > 0 && item.height > 0 && hasStrings(item, 'id', 'url')))
      return stored;
    throw new TypeError('each stored image must have an id, a url, and a positive width and height');
  },
  merge: (_, remote) => remote,
};

type SetUnderlay = (id: string, underlay?: Underlay) => void;

/** Returns the current maze's underlay, and a function that sets or removes that of maze `id`. */
export function useUnderlay(workspace: Workspace): [Underlay | undefined, SetUnderlay] {
  const [stored, update] = useStored(STORE, workspace.onStorageError);
  const setUnderlay: SetUnderlay = (id, underlay) =>
    update((prev) => {
      const others = prev.filter((item) => item.id !== id);
      return underlay ? [...others, { id, ...underlay }].slice(-MAX_UNDERLAYS) : others;
    });
  return [stored.find(({ id }) => id === workspace.entry.id), setUnderlay];
}
