import { useEffect, useRef, useState } from 'preact/hooks';
import { toSentence } from '../shared/format-text.js';

export interface Store<T> {
  /** The key in localStorage. It ends with the format's version, so no version overwrites another. */
  readonly key: string;
  readonly fallback: T;
  /** Throws if `json` is unusable. If only a part is, reports that part to `onCorrupt` and continues. */
  parse(json: string, onCorrupt: (part: string) => void): T;
  /** The new value after another window has saved. If absent, windows are not synchronised. */
  merge?(local: T, remote: T): T;
}

/** A null `message` clears the error after a successful save. `rawText` is stored text that did not parse. */
export type OnStorageError = (message: string | null, rawText?: string) => void;

/** Whether the parsed JSON `value` has a string at each of `keys`. */
export function hasStrings<Key extends string>(value: unknown, ...keys: Key[]): value is Record<Key, string> {
  return keys.every((key) => typeof (value as Record<Key, unknown> | null)?.[key] === 'string');
}

const SAVE_FAILED =
  'This browser is not saving your work: its storage is full or turned off. Save a file or a link.';

/** State that is persisted in localStorage on every update. */
export function useStored<T>(
  store: Store<T>,
  onError: OnStorageError,
): [T, (change: (prev: T) => T) => void] {
  const hasError = useRef(false);
  const reportError: OnStorageError = (message, rawText) => {
    if (message || hasError.current) onError(message, rawText);
    hasError.current = message !== null;
  };
  const [value, setValue] = useState(() => loadValue(store, reportError));
  const latest = useRef(value);
  const setLatest = (next: T): void => {
    latest.current = next;
    setValue(next);
  };

  useEffect(() => {
    const syncValue = (): void =>
      store.merge && setLatest(store.merge(latest.current, loadValue(store, reportError)));
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener('storage', ({ key, newValue }) => key === store.key && newValue && syncValue(), options);
    // A page in the back/forward cache receives no storage events.
    addEventListener('pageshow', ({ persisted }) => persisted && syncValue(), options);
    return () => controller.abort();
  }, [store]);

  const update = (change: (value: T) => T): void => {
    setLatest(change(latest.current));
    try {
      localStorage.setItem(store.key, JSON.stringify(latest.current));
      reportError(null);
    } catch {
      reportError(SAVE_FAILED);
    }
  };
  return [value, update];
}

function loadValue<T>(store: Store<T>, onError: OnStorageError): T {
  const { key } = store;
  let value = store.fallback;
  try {
    const json = localStorage.getItem(key);
    if (json === null) return value;
    let corruptParts: string[] = [];
    try {
      value = store.parse(json, (part) => corruptParts.push(part));
    } catch {
      corruptParts = ['your saved work'];
    }
    if (corruptParts.length === 0) return value;
    const parts = new Intl.ListFormat('en').format(corruptParts);
    onError(toSentence(`${parts} could not be read. A copy is kept in this browser as ${key}.damaged`), json);
    localStorage.setItem(`${key}.damaged`, json);
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    onError(SAVE_FAILED);
  }
  return value;
}
