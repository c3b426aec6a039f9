import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.js';

interface Props {
  readonly text: string;
  readonly disabled?: boolean;
  readonly children: string;
}

/** `text` should also be in a nearby field, since a browser may deny clipboard access. */
export function CopyButton({ text, disabled, children }: Props): VNode {
  const [lastCopy, setLastCopy] = useState({ text: '', outcome: '' });
  const copyText = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLastCopy({ text, outcome: 'Copied.' });
    } catch {
      setLastCopy({ text, outcome: 'The browser refused. Copy it from the box.' });
    }
  };
  return (
    <>
      <Button icon="copy" primary disabled={disabled} onClick={copyText}>
        {children}
      </Button>
      <span class="grow muted" role="status">
        {lastCopy.text === text && lastCopy.outcome}
      </span>
    </>
  );
}
