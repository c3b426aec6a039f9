import type { VNode } from 'preact';
import { Editor } from './edit/editor.js';
import { PageLayout } from './page-layout.js';
import { PlayView } from './robot/play-view.js';
import { SearchPanel } from './robot/search-panel.js';
import { useSearch } from './robot/use-search.js';
import { Button } from './shared/button.js';
import { LazyTab } from './shared/lazy-tab.js';
import { Tabs } from './shared/tabs.js';
import { CATALOGUE } from './storage/catalogue.js';
import { toCardText } from './storage/maze-document.js';
import { ShareButton } from './storage/share-button.js';
import { getFileStem, useWorkspace } from './storage/use-workspace.js';
import { TABS, type Tab, useHashRoute } from './use-hash-route.js';

/** Time limit of the search for the optimum, which ranks a card that reached the goal. */
const RANKING_SECONDS = 2;

export function App(): VNode {
  const workspace = useWorkspace(CATALOGUE, 'zoe.work.v1');
  const [tab, openTab] = useHashRoute(workspace);
  const search = useSearch(workspace.maze);
  const { entry, card } = workspace;
  const { solved } = workspace.work;
  const bestCard = search.card?.join(' ');
  const markSolved = (): void => {
    if (!solved.includes(entry.id))
      workspace.update((work) => ({ ...work, solved: [...work.solved, entry.id] }));
  };

  // Every tab stays mounted, so that a run or the selected tool keeps its state.
  const panels: Record<Tab, VNode> = {
    Play: (
      <PlayView
        workspace={workspace}
        active={tab === 'Play'}
        hasHints
        optimum={search.status === 'optimal' ? search.lowerBound : undefined}
        onGoal={() => search.prefetch(RANKING_SECONDS)}
        solved={solved}
        onWin={markSolved}
      >
        <SearchPanel search={search} name={getFileStem(workspace)} isRevealed={search.isRequested}>
          {bestCard && (
            <div class="row answer">
              <code class="grow">{bestCard}</code>
              <Button onClick={() => workspace.setCard(bestCard)}>Use this card</Button>
            </div>
          )}
        </SearchPanel>
      </PlayView>
    ),
    Edit: <Editor workspace={workspace} search={search} active={tab === 'Edit'} />,
    Ant: <LazyTab name="ant" active={tab === 'Ant'} />,
    Dungeon: <LazyTab name="dungeon" active={tab === 'Dungeon'} />,
  };
  const controls = (
    <>
      <Tabs<Tab> names={TABS} current={tab} onSelect={openTab} />
      {(tab === 'Play' || tab === 'Edit') && (
        <ShareButton
          doc={workspace.isDraft ? null : { name: entry.name, maze: entry.maze, card: toCardText(card) }}
        />
      )}
    </>
  );
  return (
    <PageLayout title="Zoe" workspace={workspace} hasCard={tab === 'Play'} controls={controls}>
      {TABS.map((name) => (
        <div
          key={name}
          id={`panel-${name}`}
          role="tabpanel"
          aria-labelledby={`tab-${name}`}
          hidden={name !== tab}
        >
          {panels[name]}
        </div>
      ))}
    </PageLayout>
  );
}
