import type { VNode } from 'preact';
import { Button } from './button.js';
import { downloadText } from './download.js';

export interface StorageError {
  readonly message: string;
  /** Stored text that could not be parsed, offered as a download. */
  readonly rawText?: string;
}

export function Notice({ message, rawText, onDismiss }: StorageError & { onDismiss(): void }): VNode {
  return (
    <div class="notice">
      <p role="alert">{message}</p>
      {rawText && (
        <Button icon="save" onClick={() => downloadText('zoe-work.json', rawText)}>
          Save a copy
        </Button>
      )}
      <Button icon="cross" label="Dismiss" quiet onClick={onDismiss} />
    </div>
  );
}
