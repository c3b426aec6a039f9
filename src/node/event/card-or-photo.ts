import { InputError } from '../../common/input-error.js';
import { type Card, MAX_SLOTS } from '../../robot/model/card.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { MEGABYTE } from '../../search/limits.js';
import { createFileWarner } from '../files/command-state.js';
import { addFileToError } from '../files/file-errors.js';
import { readBytes } from '../files/files.js';
import { detectImageFormat } from '../images/open.js';
import { MAX_CARD_MEGABYTES } from '../robot/robot-files.js';
import { PHOTO_NAME } from './card-files.js';
import { MAX_PHOTO_MEGABYTES, scanPhoto } from './photos.js';

const CARD_LIMITS = { slots: MAX_SLOTS, megabytes: MAX_CARD_MEGABYTES };

/** The extension counts too, so that a zero-length photo is not parsed as an empty card. */
export function isImageFile(file: string, bytes: Uint8Array): boolean {
  return PHOTO_NAME.test(file) || detectImageFormat(bytes) !== undefined;
}

/** One card, from text or a photo. A photo that shows no single certain card is bad input. */
export async function loadCardOrPhoto(file: string, { slots, megabytes } = CARD_LIMITS): Promise<Card> {
  try {
    const bytes = readBytes(file, MAX_PHOTO_MEGABYTES);
    if (isImageFile(file, bytes)) {
      const { card, problem } = await scanPhoto(bytes);
      if (!card) throw new InputError(problem ?? '');
      return card;
    }
    if (bytes.length > megabytes * MEGABYTE)
      throw new InputError(`the file is too large for a text card: the limit is ${megabytes} MB`);
    return parseLabelledCard(new TextDecoder().decode(bytes), createFileWarner(file), slots).card;
  } catch (error) {
    throw addFileToError(error, file);
  }
}
