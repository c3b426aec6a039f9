import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { InputError } from '../../common/input-error.js';
import { MEGABYTE } from '../../search/limits.js';
import { Button } from './button.js';

export function validateFileSize({ size }: File, maxMegabytes = 2): void {
  if (size > maxMegabytes * MEGABYTE)
    throw new InputError(`the file is too large: it has ${size} bytes, and the limit is ${maxMegabytes} MB`);
}

/** Why a file could not be opened, as a sentence. */
export function describeFileError(error: unknown, file: File): string {
  const { message, reason = message, line } = error as InputError;
  return `${new InputError(reason, line, file.name).message}.`;
}

/** Opens a file chooser for any file type. */
export function FileButton({ children, onFile }: { children: string; onFile(file: File): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="open" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onFile(currentTarget.files[0]);
          // Otherwise choosing the same file again fires no change event.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

interface Props {
  readonly children: string;
  /** May throw InputError. */
  onOpen(text: string, fileName: string): void;
  onError(message: string): void;
}

/** Opens a file chooser, and reads the file as text. */
export function OpenButton({ children, onOpen, onError }: Props): VNode {
  const openFile = async (file: File): Promise<void> => {
    try {
      validateFileSize(file);
      onOpen(await file.text(), file.name);
    } catch (error) {
      onError(describeFileError(error, file));
    }
  };
  return <FileButton onFile={openFile}>{children}</FileButton>;
}
