import { InputError } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import { checkFitsPage } from '../../event/site.js';
import { type Card, getCardLength } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { parseMazeText } from '../../robot/model/parse-maze.js';
import { toSentence } from '../shared/format-text.js';

export const MAX_NAME_LENGTH = 80;

/** A named maze and a card for it, as the texts of their files. A link holds one. */
export interface MazeDocument {
  readonly name: string;
  readonly maze: string;
  readonly card: string;
}

export function toCardText(card: Card): string {
  return card.slice(0, getCardLength(card)).join(' ');
}

/** Returns a handler that appends each warning to `warnings` as a sentence. */
export function collectWarnings(warnings: string[], file?: string): WarningHandler {
  return (reason, line) => {
    const { message } = new InputError(reason, line, file);
    warnings.push(file ? `${message}.` : toSentence(message));
  };
}

/** Parses `text` as a card. An InputError is returned, not thrown. */
export function tryParseCard(text: string, warn?: WarningHandler): Card | InputError {
  try {
    return parseLabelledCard(text, warn).card;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Reads a maze that the page can draw. Throws InputError. */
export function parsePageMaze(text: string, warn?: WarningHandler): Maze {
  const maze = parseMazeText(text, {}, warn);
  checkFitsPage(maze);
  return maze;
}
