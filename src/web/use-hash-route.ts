import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withDocument } from './storage/custom-mazes.js';
import { decodeLink } from './storage/link.js';
import { collectWarnings } from './storage/maze-document.js';
import type { Workspace } from './storage/use-workspace.js';

export const TABS = ['Play', 'Edit', 'Ant', 'Dungeon'] as const;
export type Tab = (typeof TABS)[number];

const toHash = (tab: Tab): string => `#${tab.toLowerCase()}`;

function parseHash(): Tab | undefined {
  return location.hash ? TABS.find((tab) => toHash(tab) === location.hash.toLowerCase()) : 'Play';
}

/** The selected tab, stored in the URL's fragment. Any other fragment is a shared link. */
export function useHashRoute({ update, setNotice }: Workspace): [Tab, (tab: Tab) => void] {
  const [tab, setTab] = useState(parseHash() ?? 'Play');
  const currentTab = useRef(tab);
  currentTab.current = tab;

  useLayoutEffect(() => {
    const applyHash = async (): Promise<void> => {
      const hashTab = parseHash();
      if (hashTab) return setTab(hashTab);
      let next = currentTab.current;
      try {
        const warnings: string[] = [];
        const doc = await decodeLink(location.hash.slice(1), collectWarnings(warnings, 'The link'));
        setNotice(warnings.join('\n'));
        update((work) => withDocument(work, doc));
        next = 'Play';
      } catch (error) {
        const { message } = error as Error;
        setNotice(`This link could not be opened: ${message}. Your saved work is unchanged.`);
      }
      // A reload must restore later work, and not open the link again.
      history.replaceState(null, '', toHash(next));
      setTab(next);
    };
    applyHash();
    const onHashChange = (): void => {
      if (!parseHash()) setNotice('');
      applyHash();
    };
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);

  const openTab = (next: Tab): void => {
    if (next !== tab) history.pushState(null, '', toHash(next));
    setTab(next);
  };
  return [tab, openTab];
}
