import type { VNode } from 'preact';
import { Icon } from '../shared/icon.js';
import type { Workspace } from '../storage/use-workspace.js';

/** The course in order, with a tick for each maze that was solved, and a list of all the mazes. */
export function MazePicker({
  workspace,
  solved,
}: {
  workspace: Workspace;
  solved: readonly string[];
}): VNode {
  return (
    <nav class="picker" aria-label="Mazes">
      <ol class="course">
        {workspace.catalogue.course.map(({ id, name }, index) => {
          const isSolved = solved.includes(id);
          return (
            <li key={id}>
              <button
                type="button"
                aria-current={id === workspace.entry.id ? 'step' : undefined}
                aria-label={`${index + 1} ${name}${isSolved ? ', solved' : ''}`}
                onClick={() => workspace.selectMaze(id)}
              >
                <span class={isSolved ? 'badge solved' : 'badge'}>
                  {isSolved ? <Icon name="check" /> : index + 1}
                </span>{' '}
                <span class="name">{name}</span>
              </button>
            </li>
          );
        })}
      </ol>
      <MazeSelect workspace={workspace} />
    </nav>
  );
}

export function MazeSelect({ workspace }: { readonly workspace: Workspace }): VNode {
  const { catalogue, work } = workspace;
  const groups = { Course: catalogue.course, 'Your mazes': work.mazes, 'More mazes': catalogue.others };
  return (
    <select
      aria-label="Maze"
      value={workspace.entry.id}
      onChange={(event) => workspace.selectMaze(event.currentTarget.value)}
    >
      {Object.entries(groups)
        .filter(([, entries]) => entries.length > 0)
        .map(([label, entries]) => (
          <optgroup key={label} label={label}>
            {entries.map(({ id, name }) => (
              <option key={id} value={id}>
                {name || 'Untitled'}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  );
}
