// Loads user modules.
import { Console } from 'node:console';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../common/input-error.js';
import { annotateErrors } from '../files/file-errors.js';

/** Time after its limit in which a search may return a partial result, before it is terminated. */
export const GRACE_MS = 2000;

export function isModule(file: string): boolean {
  return /\.[cm]?[jt]s$/i.test(file);
}

/** Imports the JavaScript or TypeScript `file`, and returns its default export or else its namespace. */
export async function loadModule(file: string, description: string): Promise<Record<string, unknown>> {
  annotateErrors(file, () => statSync(file));
  // Redirect the module's logging, so that it cannot corrupt JSON output.
  globalThis.console = new Console(process.stderr);
  const module = await (/ts$/i.test(file) ? importTypeScript(file) : import(pathToFileURL(file).href)).catch(
    (error) => {
      throw new InputError(`the ${description} does not load: ${error}`, undefined, file);
    },
  );
  return module.default ?? module;
}

async function importTypeScript(file: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  // Interop would put a proxy between a hot loop and whatever it imports.
  return createJiti(import.meta.url, { fsCache: false, interopDefault: false }).import(resolve(file));
}
