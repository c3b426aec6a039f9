import type { ComponentChildren, VNode } from 'preact';
import { focusCard } from './robot/use-card-editor.js';
import { Notice } from './shared/notice.js';
import type { Workspace } from './storage/use-workspace.js';

interface Props {
  readonly title: string;
  readonly workspace: Workspace;
  /** Whether a card is visible. */
  readonly hasCard: boolean;
  /** Rendered beside the title. */
  readonly controls?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** The header and notices that the simulator and the teams' site share. */
export function PageLayout({ title, workspace, hasCard, controls, children }: Props): VNode {
  const { notice, storageError } = workspace;
  return (
    <>
      <header class="masthead">
        {hasCard && (
          <button type="button" class="button skip" onClick={focusCard}>
            Skip to the card
          </button>
        )}
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>{title}</span>
        </h1>
        {controls}
      </header>
      <main>
        <div class="notices">
          {storageError && <Notice {...storageError} onDismiss={workspace.dismissStorageError} />}
          {notice && <Notice message={notice} onDismiss={() => workspace.setNotice('')} />}
        </div>
        {children}
      </main>
    </>
  );
}
