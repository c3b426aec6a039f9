// Digests that invalidate the saved runs of an experiment.
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]*)['"]/g;
const IMPORT_SUFFIXES = ['.ts', '.js', '/index.ts', '/index.js'];

export function computeDigest(value: unknown): string {
  const replaceBigInt = (_: string, item: unknown): unknown =>
    typeof item === 'bigint' ? String(item) : item;
  return createHash('sha256').update(JSON.stringify(value, replaceBigInt)).digest('hex');
}

/** Returns the source text of `file` and of its transitive relative imports, by path. */
export function readModuleFiles(file: string): Map<string, string> {
  const texts = new Map<string, string>();
  const visitModule = (path: string): void => {
    // TypeScript lets an import leave out the extension, or give that of the compiled file.
    const candidates = [path, path.replace(/js$/, 'ts'), ...IMPORT_SUFFIXES.map((suffix) => path + suffix)];
    const filePath = candidates.find(isReadable);
    if (filePath === undefined || texts.has(filePath)) return;
    const text = readFileSync(filePath, 'utf8');
    texts.set(filePath, text);
    for (const [, imported] of text.matchAll(RELATIVE_IMPORT))
      visitModule(resolve(dirname(filePath), imported));
  };
  visitModule(resolve(file));
  return texts;
}

export function digestModule(file: string): string {
  return computeDigest([...readModuleFiles(file).values()]);
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
