import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../shared/button.js';
import { CopyButton } from '../shared/copy-button.js';
import { encodeLink } from './link.js';
import type { MazeDocument } from './maze-document.js';

/** `doc` is null while the card's text does not parse. */
export function ShareButton({ doc }: { readonly doc: MazeDocument | null }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [link, setLink] = useState('');
  const isLocal = ['127.0.0.1', 'localhost', ''].includes(location.hostname);

  const openDialog = async (): Promise<void> => {
    setLink(doc ? `${location.href.split('#')[0]}#${await encodeLink(doc)}` : '');
    dialog.current?.showModal();
  };

  return (
    <div class="share">
      <Button icon="link" label="Share" onClick={openDialog}>
        Share
      </Button>
      <dialog ref={dialog} class="panel" aria-labelledby="share-title">
        <h2 id="share-title">Share this maze and card</h2>
        {link ? (
          <>
            <p class="muted">
              The link itself holds them, so nothing is uploaded.
              {isLocal &&
                ' This address is on your own computer: whoever opens it needs the simulator running on theirs.'}
            </p>
            <input
              type="text"
              class="mono"
              aria-label="Link"
              readOnly
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
          </>
        ) : (
          <p class="problem">The text in the card’s box is not a card. Correct it first, or press Undo.</p>
        )}
        <div class="row">
          {link && <CopyButton text={link}>Copy link</CopyButton>}
          <Button onClick={() => dialog.current?.close()}>Close</Button>
        </div>
      </dialog>
    </div>
  );
}
