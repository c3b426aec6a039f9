// Where an event's answer key goes: never into the teams' site, and never over a file that Zoe did not write.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../common/input-error.js';
import { annotateErrors } from '../files/file-errors.js';
import { assertReplaceable, resolveTarget } from '../files/file-guard.js';
import { writeAtomically } from '../files/files.js';

const PDF_NAME = /\.pdf$/i;
/** On the page of an event's site, and on no other. */
const SITE_SIGNATURE = '<script id="site"';

/** `requested`, or else a path beside `pack`, or in the event's `directory` if `pack` is in a site. */
export async function resolveKeyPath(directory: string, pack: string, requested?: string): Promise<string> {
  const sibling = pack.replace(PDF_NAME, '-key$&');
  const file = requested ?? (findEnclosingSite(sibling) ? join(directory, basename(sibling)) : sibling);
  const reason = "the teams' site must not hold the answers: give --key a file outside it";
  if (findEnclosingSite(file)) throw new InputError(reason, undefined, file);
  if (requested === undefined) {
    const isExistingKey = await isKeyFile(file);
    annotateErrors(file, () =>
      assertReplaceable(file, () => isExistingKey, 'move it, or name the answer key with --key'),
    );
  }
  return file;
}

/** The directory of the teams' site that a file is in, however deep. */
export function findEnclosingSite(file: string): string | null {
  return annotateErrors(file, () => {
    for (let directory = dirname(resolveTarget(file)); ; directory = dirname(directory)) {
      const page = join(directory, 'index.html');
      if (isFile(page) && readFileSync(page, 'utf8').includes(SITE_SIGNATURE)) return directory;
      if (directory === dirname(directory)) return null;
    }
  });
}

/** Moves each answer key in `site` to `eventDirectory`, and returns a message for each. */
export async function moveKeysFromSite(site: string, eventDirectory: string): Promise<string[]> {
  if (!existsSync(site) || isFile(site)) return [];
  const messages: string[] = [];
  for (const name of annotateErrors(site, () => readdirSync(site, { recursive: true, encoding: 'utf8' }))) {
    const from = join(site, name);
    if (!PDF_NAME.test(name) || !(await isKeyFile(from))) continue;
    let to = join(eventDirectory, basename(name));
    for (let copy = 2; existsSync(to); copy++)
      to = join(eventDirectory, basename(name).replace(PDF_NAME, `-${copy}$&`));
    // The two directories may be on different disks, where a rename would fail.
    writeAtomically(to, readFileSync(from));
    annotateErrors(from, () => rmSync(from));
    messages.push(`${from} held the answers, which teams must not get, and is now ${to}.`);
  }
  return messages;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

async function isKeyFile(file: string): Promise<boolean> {
  if (!isFile(file)) return false;
  const { isAnswerKey } = await import('../../event/pack/pack.js');
  return isAnswerKey(annotateErrors(file, () => readFileSync(file)));
}
