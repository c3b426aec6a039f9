// The built pages, and writing one out as static files.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../common/input-error.js';
import { annotateErrors } from '../files/file-errors.js';
import { writeAtomically } from '../files/files.js';

export const INDEX_FILE = 'index.html';
const SIGNATURE = '<meta name="generator" content="Zoe"';

/** Contents by name. */
type PageFiles = Map<string, Buffer>;

/** `web` is the simulator. `site` has only the files in which the teams' site differs from it. */
export function readBuiltFiles(page: 'web' | 'site'): PageFiles {
  const directory = fileURLToPath(new URL(page, import.meta.url));
  return new Map(readdirSync(directory).map((name) => [name, readFileSync(join(directory, name))]));
}

/** Writes `files` into `directory`, and returns their names. It overwrites only a page that Zoe wrote. */
export function writePage(directory: string, files: PageFiles): string[] {
  const names = [...files.keys()];
  annotateErrors(directory, () => {
    if (statSync(directory, { throwIfNoEntry: false })?.isFile())
      throw new InputError('this is a file, not a directory');
    mkdirSync(directory, { recursive: true });
    const ownNames = [...readBuiltFiles('web').keys(), ...readBuiltFiles('site').keys()];
    const existing = ownNames.filter((name) => existsSync(join(directory, name)));
    const indexPath = join(directory, INDEX_FILE);
    const isOwnPage = (): boolean => existsSync(indexPath) && readFileSync(indexPath).includes(SIGNATURE);
    if (existing.length > 0 && !isOwnPage())
      throw new InputError(`it already holds another ${existing[0]}: choose a new or empty directory`);
    // A stale script would expose the solver on a site that excludes it.
    for (const name of existing) if (!files.has(name)) rmSync(join(directory, name));
  });
  // INDEX_FILE has the signature, so it is written first: an interrupted export can then be rerun.
  for (const name of new Set([INDEX_FILE, ...names]))
    writeAtomically(join(directory, name), files.get(name) as Buffer);
  return names;
}
