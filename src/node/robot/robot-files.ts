import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../common/input-error.js';
import { isZip } from '../../common/zip-signature.js';
import type { Card } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { type MazeSettings, parseMazeText } from '../../robot/model/parse-maze.js';
import { createFileWarner } from '../files/command-state.js';
import { annotateErrors, STDIN } from '../files/file-errors.js';
import { readBytes, readText } from '../files/files.js';

export const MAX_MAZE_MEGABYTES = 64;
export const MAX_CARD_MEGABYTES = 1;
const WORKBOOK_NAME = /\.(xls[xm]?|ods|numbers)$/i;
const FLAG_ADVICE = {
  start: 'give --start X,Y or --start bottom-left',
  goal: 'give --goal-at X,Y or --goal-at centre',
};

type WorkbookBundle = typeof import('../../robot/model/maze-workbook.js') & { InputError: typeof InputError };

/** The paths of the bundled mazes, by name. */
function listBundledMazes(): Map<string, string> {
  const root = fileURLToPath(new URL('../mazes', import.meta.url));
  const files = ['', 'hard', 'frontier', 'large']
    .flatMap((group) => readdirSync(join(root, group)).map((file) => join(root, group, file)))
    .filter((file) => file.endsWith('.maze'));
  return new Map(files.map((file) => [basename(file, '.maze'), file]));
}

/** @internal The file that a maze argument means: itself if it exists, or else the bundled maze of that name. */
export function resolveMazePath(nameOrFile: string): string {
  if (nameOrFile === STDIN || annotateErrors(nameOrFile, () => existsSync(nameOrFile))) return nameOrFile;
  const mazes = listBundledMazes();
  const name = nameOrFile.toLowerCase().replace(/^(mazes\/)?(hard\/|frontier\/|large\/)?|\.maze$/g, '');
  const bundledPath = mazes.get(name);
  if (bundledPath) return bundledPath;
  const reason = `no such file. The bundled mazes are ${[...mazes.keys()].join(', ')}`;
  throw new InputError(reason, undefined, nameOrFile);
}

/** Returns the maze in `nameOrFile`: a text, CSV or XLSX file, or a bundled maze's name. Throws InputError. */
export function loadMaze(nameOrFile: string): Maze {
  return readMazeFile(nameOrFile);
}

/** @internal `flags` are a command's, if it has `--start` and `--goal-at`. */
export function readMazeFile(nameOrFile: string, flags?: MazeSettings): Maze {
  const file = resolveMazePath(nameOrFile);
  return annotateErrors(file, () => decodeMaze(file, readBytes(file, MAX_MAZE_MEGABYTES), flags));
}

/** @internal The maze in a file's bytes, whether they are text or a workbook. */
export function decodeMaze(file: string, bytes: Uint8Array, flags?: MazeSettings): Maze {
  const settings = flags && { ...flags, advice: FLAG_ADVICE };
  if (!isZip(bytes) && !WORKBOOK_NAME.test(file))
    return parseMazeText(new TextDecoder().decode(bytes), settings, createFileWarner(file));
  const bundle: WorkbookBundle = createRequire(import.meta.url)('./maze-workbook.cjs');
  try {
    return bundle.parseMazeWorkbook(bytes, settings, createFileWarner(file));
  } catch (error) {
    // That bundle has its own copy of the class.
    throw error instanceof bundle.InputError ? new InputError(error.reason, error.line) : error;
  }
}

/** @internal */
export function loadCard(file: string): Card {
  return readText(file, MAX_CARD_MEGABYTES, (text) => parseLabelledCard(text, createFileWarner(file)).card);
}
