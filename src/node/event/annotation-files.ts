// Where `zoe scan --annotate` saves its images. A photo may be the only copy of a card, so none is overwritten.
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../common/input-error.js';
import { declareOutput } from '../files/command-state.js';
import { annotateErrors, STDIN } from '../files/file-errors.js';
import { assertReplaceable } from '../files/file-guard.js';
import { writeAtomically } from '../files/files.js';
import { inferFileFormat } from '../images/encode.js';
import { ANNOTATION_SUFFIX, PHOTO_NAME, type Submission } from './card-files.js';
import type { ScannedPage } from './photos.js';

/** In an annotation's metadata, to tell it from a photo. */
const SIGNATURE = 'zoe scan --annotate';

/** A file for each photo. `target` is a PNG file, a directory, or empty for beside each photo. */
export function prepareAnnotationPaths(photos: readonly Submission[], target: string): string[] {
  const names = photos.map(({ file }) => (file === STDIN ? 'stdin' : file));
  if (PHOTO_NAME.test(target)) {
    inferFileFormat(target, ['png']);
    if (photos.length > 1) {
      const reason = `one picture cannot show ${photos.length} photos: give --annotate a directory`;
      throw new InputError(reason, undefined, target);
    }
    declareOutput(target);
    checkIsAnnotation(target);
    return [target];
  }
  if (target === '') return names.map((name) => name + ANNOTATION_SUFFIX);

  annotateErrors(target, () => mkdirSync(target, { recursive: true }));
  const nameCounts = new Map<string, number>();
  return names.map((path) => {
    const name = basename(path);
    const count = (nameCounts.get(name.toLowerCase()) ?? 0) + 1;
    nameCounts.set(name.toLowerCase(), count);
    return join(target, `${name}${count > 1 ? `.${count}` : ''}${ANNOTATION_SUFFIX}`);
  });
}

/** Saves the image of `page` as `file`, with the page number if there are several. Returns the path. */
export async function saveAnnotation(file: string, page: ScannedPage): Promise<string | undefined> {
  const { cards, pageCount, annotate } = page;
  if (!annotate) return undefined;
  const name = pageCount > 1 ? file.replace(/(\.seen)?\.png$/i, `.page-${cards[0].page}$&`) : file;
  checkIsAnnotation(name);
  writeAtomically(name, await annotate(SIGNATURE));
  return name;
}

function checkIsAnnotation(file: string): void {
  annotateErrors(file, () =>
    assertReplaceable(file, (bytes) => bytes.includes(SIGNATURE), 'give --annotate another name'),
  );
}
