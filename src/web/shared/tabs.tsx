import type { VNode } from 'preact';

interface Props<Name> {
  readonly names: readonly Name[];
  readonly current: Name;
  onSelect(name: Name): void;
}

export function Tabs<Name extends string>({ names, current, onSelect }: Props<Name>): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = names.indexOf(current);
    const nextIndex = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (nextIndex === undefined) return;
    event.preventDefault();
    const name = names.at(nextIndex % names.length) as Name;
    onSelect(name);
    document.getElementById(`tab-${name}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-controls={`panel-${name}`}
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
