// A tab whose code is fetched on the first visit.
import { type FunctionComponent, render, type VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { toSentence } from './format-text.js';
import { loadScript, registerScript } from './lazy-script.js';

export interface TabProps {
  readonly active: boolean;
}

type RenderTab = (element: HTMLElement, props: TabProps) => void;

/** Called by a tab's script to export its component. */
export function registerTab(name: string, Tab: FunctionComponent<TabProps>): void {
  registerScript(name, ((element, props) => render(<Tab {...props} />, element)) satisfies RenderTab);
}

export function LazyTab({ name, active }: TabProps & { readonly name: string }): VNode {
  const container = useRef<HTMLDivElement>(null);
  const [{ renderTab, error }, setScript] = useState<{ renderTab?: RenderTab; error?: Error }>({});
  useEffect(() => {
    if (renderTab) renderTab(container.current as HTMLElement, { active });
    else if (active)
      loadScript<RenderTab>(name).then(
        (renderTab) => setScript({ renderTab }),
        (error) => setScript({ error }),
      );
  }, [renderTab, active]);

  return (
    <>
      {error && (
        <div class="notice">
          <p role="alert">{toSentence(error.message)}</p>
        </div>
      )}
      <div ref={container} />
    </>
  );
}
