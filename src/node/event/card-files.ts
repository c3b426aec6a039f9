// Lists submitted files: text cards, sheets and images, given singly or as directories.
import { readdirSync, readSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../common/input-error.js';
import { isBoard } from '../../event/grading/board-page.js';
import { RESULTS_CSV_PREFIX } from '../../event/grading/results.js';
import { annotateErrors, STDIN } from '../files/file-errors.js';
import { runWithFile } from '../files/files.js';

/** What `zoe scan --annotate` puts at the end of a photo's name. */
export const ANNOTATION_SUFFIX = '.seen.png';

/** Skipped in a directory listing. A leading dot is not enough: a team may be `.NET Ninjas`. */
const IGNORED_NAMES = [
  /^(thumbs\.db|ehthumbs\.db|desktop\.ini|__MACOSX|@eaDir|\$RECYCLE\.BIN|Icon[\r\uF00D])$/i,
  // Resource forks, locks and backups.
  /^\._|^~\$|^\.~|^\.#|~$|[:\uF03A]Zone\.Identifier$/,
  // Drafts and unfinished downloads.
  /\.(tmp|sw[op]|crdownload|part|partial)$/i,
  // Metadata of operating systems, version control and sync programs.
  /^\.(DS_Store|localized|directory|hidden|keep|git(keep|ignore|attributes)?|hg|svn|st(folder|ignore|versions)|TemporaryItems|thumbnails|AppleDouble|fseventsd)$/,
  /^\.(dropbox|sync|syncthing|tmp|Trash|Trashes|trashed|pending|Spotlight|(own|next)cloudsync)($|[-_.])|^\.nfs[\da-f]+$|^\.[\dA-F-]{36}$/,
  /\.(maze|seen\.png)$/i,
];
export const PHOTO_NAME = /\.(jpe?g|jfif|png|webp|hei[cf]|hif|avif|gif|tiff?|bmp|pdf)$/i;

export interface Submission {
  readonly file: string;
  /** The file's name without its extension. In a directory, the subdirectories come before it. */
  readonly team: string;
  /** Why a directory gave no files. */
  readonly error?: InputError;
}

type FileFilter = (file: string) => boolean;

/** Each file in `paths`, with each directory replaced by its files that pass `fileFilter`, sorted by name. */
export function listSubmissions(paths: readonly string[], fileFilter: FileFilter): Submission[] {
  const groups = paths.map((path) => {
    if (path === STDIN) return { directory: null, submissions: [{ file: path, team: 'standard input' }] };
    const team = getStem(basename(path));
    if (!isDirectory(path)) return { directory: resolve(dirname(path)), submissions: [{ file: path, team }] };
    const submissions = listDirectory(path, fileFilter);
    if (submissions.length > 0) return { directory: resolve(path), submissions };
    const error = new InputError('the directory holds no cards', undefined, path);
    return { directory: null, submissions: [{ file: path, team: basename(path), error }] };
  });
  const all = groups.flatMap(({ submissions }) => submissions);
  const directories = [...new Set(groups.flatMap(({ directory }) => directory ?? []))];
  const areTeamNames =
    new Set(all.map(({ team }) => team)).size === all.length && all.every(({ team }) => /\D/.test(team));
  if (directories.length < 2 || areTeamNames) return all;

  // Files such as Owls/1.card and Foxes/1.card are told apart by their directories.
  let ancestor = directories[0];
  const isOutside = (directory: string): boolean => relative(ancestor, directory).split(sep)[0] === '..';
  while (ancestor !== dirname(ancestor) && directories.some(isOutside)) ancestor = dirname(ancestor);
  return groups.flatMap(({ directory, submissions }) => {
    const parts = directory === null ? [] : relative(ancestor, directory).split(sep).filter(Boolean);
    return submissions.map((submission) => ({ ...submission, team: [...parts, submission.team].join('/') }));
  });
}

/** Whether `zoe verify` wrote `file`. Its results may be in the cards directory, and are not cards. */
export function isResultsFile(file: string): boolean {
  if (!/\.(csv|json|html)$/i.test(file)) return false;
  const header = Buffer.alloc(2048);
  try {
    runWithFile(file, 'r', (handle) => readSync(handle, header));
  } catch {
    // The error is reported when the file is read as a card.
    return false;
  }
  const text = new TextDecoder().decode(header);
  return text.startsWith(RESULTS_CSV_PREFIX) || isBoard(text) || /^\[\n {2}\{\n {4}"file": /.test(text);
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // The error is reported when the file is read.
    return false;
  }
}

function getStem(name: string): string {
  return name.slice(0, name.length - extname(name).length);
}

/** Recursive. Symbolic links to directories are not followed, so a cycle of them terminates. */
export function listDirectory(directory: string, fileFilter: FileFilter, prefix = ''): Submission[] {
  try {
    return annotateErrors(directory, () => readdirSync(directory, { withFileTypes: true }))
      .filter(({ name }) => !IGNORED_NAMES.some((pattern) => pattern.test(name)))
      .map((entry) => ({ entry, name: entry.name, key: toSortKey(entry.name) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .flatMap(({ entry, name }) => {
        const file = join(directory, name);
        if (entry.isDirectory()) return listDirectory(file, fileFilter, `${prefix}${name}/`);
        // Opening a FIFO would block indefinitely.
        const isReadable = entry.isFile() || entry.isSymbolicLink();
        return isReadable && fileFilter(file) ? [{ file, team: prefix + getStem(name) }] : [];
      });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ file: directory, team: prefix || basename(directory), error }];
  }
}

/** Puts "team 2" before "team 10", in the same order in every locale. */
function toSortKey(name: string): string {
  return `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${name}`;
}
