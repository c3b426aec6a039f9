import { useLayoutEffect } from 'preact/hooks';

/** Listens on the document while `active`, except when the focus is in a text field or a dialog. */
export function usePageEvent<Type extends 'keydown' | 'paste' | 'pointerdown'>(
  type: Type,
  active: boolean,
  handler: (event: DocumentEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    if (!active) return;
    const handleEvent = (event: DocumentEventMap[Type]): void => {
      if (!document.activeElement?.closest('textarea, input[type=text], dialog')) handler(event);
    };
    document.addEventListener(type, handleEvent);
    return () => document.removeEventListener(type, handleEvent);
  });
}
