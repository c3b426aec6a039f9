// Imports a maze from a text file, a workbook or an image.
import type { WarningHandler } from '../../common/lines.js';
import { isZip } from '../../common/zip-signature.js';
import { checkFitsPage } from '../../event/site.js';
import type { Maze } from '../../robot/model/maze.js';
import type { parseMazeWorkbook } from '../../robot/model/maze-workbook.js';
import { loadScript } from '../shared/lazy-script.js';
import { validateFileSize } from '../shared/open-button.js';
import { parsePageMaze } from '../storage/maze-document.js';
import type { Underlay } from './use-underlay.js';

const MAX_IMAGE_MEGABYTES = 30;

export interface ImportedMaze {
  readonly maze: Maze;
  readonly underlay?: Underlay;
}

export function isImage({ type }: File): boolean {
  return type.startsWith('image/');
}

/** Resolves to null if the user cancels. Throws InputError. */
export async function importMaze(file: File, warn: WarningHandler): Promise<ImportedMaze | null> {
  if (isImage(file)) {
    validateFileSize(file, MAX_IMAGE_MEGABYTES);
    return (await loadScript<(file: File) => Promise<ImportedMaze | null>>('picture'))(file);
  }
  validateFileSize(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isZip(bytes)) return { maze: parsePageMaze(new TextDecoder().decode(bytes), warn) };
  const maze = (await loadScript<typeof parseMazeWorkbook>('workbook'))(bytes, {}, warn);
  checkFitsPage(maze);
  return { maze };
}
