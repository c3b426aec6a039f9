// The simulator for an event's teams. Nothing here may import a search or the bundled mazes.
import { render, type VNode } from 'preact';
import type { Site } from '../../event/site.js';
import { PageLayout } from '../page-layout.js';
import { DisclosureContext } from '../robot/disclosure.js';
import { PlayView } from '../robot/play-view.js';
import { Button } from '../shared/button.js';
import { useWorkspace } from '../storage/use-workspace.js';
import { SubmissionPanel } from './submission-panel.js';
import { useTeam } from './use-team.js';

const site: Site<string> = JSON.parse(document.getElementById('site')?.textContent as string);
const catalogue = { course: site.mazes.map((maze) => ({ id: `maze ${maze.name}`, ...maze })), others: [] };

function TeamsSite(): VNode {
  const workspace = useWorkspace(catalogue, `zoe.work.v1.${site.id}`);
  const team = useTeam(workspace, `zoe.team.v1.${site.id}`);
  const { entry } = workspace;
  const controls = team.best.has(entry.id) && (
    <div class="push">
      <Button onClick={() => document.getElementById('hand-in')?.focus()}>Hand in</Button>
    </div>
  );
  return (
    <PageLayout title={site.title} workspace={workspace} hasCard controls={controls}>
      <PlayView
        workspace={workspace}
        active
        hasHints={site.hints}
        finishText={site.finish}
        solved={team.solved}
        onWin={team.saveBestCard}
        submission={<SubmissionPanel site={site} team={team} entry={entry} />}
      />
    </PageLayout>
  );
}

render(
  <DisclosureContext.Provider value={site}>
    <TeamsSite />
  </DisclosureContext.Provider>,
  document.getElementById('app') as HTMLElement,
);
