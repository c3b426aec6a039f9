// Separates a maze file's titles, comments and goal statement from the rows of its drawing.
import { InputError } from '../../common/input-error.js';
import type { Line } from '../../common/lines.js';
import { isSquareSymbol } from './maze-builder.js';
import { parseReading, READINGS, type Reading } from './reading.js';
import { isColumnHeader } from './table-numbers.js';

const READING_PATTERN = `(?:${READINGS.join('|')})\\b`;
/** `goal: touch`, or `goal touch`, perhaps in cells. A remark may follow a full stop. */
const GOAL_STATEMENT = new RegExp(
  `^[\\s,;"]*goal(?:\\s*[:=：]|(?=[\\s,;"]+${READING_PATTERN}))[\\s,;"]*([^.,;"]*)`,
  'i',
);
const GOAL_IN_TITLE = new RegExp(`\\bgoal\\s*[:=：][\\s,;"]*${READING_PATTERN}`, 'i');
const SQUARE_CELL = /(^|[,;\t])[#x.bygs^>v<]([,;\t]|$)/i;
const SEP_LINE = /^sep=.?$/i;

export interface MazeLine extends Line {
  /** True for a table row that starts with `;` but is not a comment. */
  readonly isRow?: boolean;
  /** True if the row has squares that are given by fill alone. */
  readonly hasColour?: boolean;
}

export interface Sections<T extends MazeLine = MazeLine> {
  readonly titles: Line[];
  readonly comments: string[];
  /** The drawing, with any empty rows around it. */
  readonly rows: T[];
  goal?: Reading;
}

/** Whether a line has more than a spreadsheet's empty cells. */
export function hasContent({ text }: Line): boolean {
  return /[^\s,;"]/.test(text);
}

export function splitSections<T extends MazeLine>(lines: T[]): Sections<T> {
  const sections: Sections<T> = { titles: [], comments: [], rows: [] };
  const { titles, comments, rows } = sections;
  let isPreamble = true;
  for (const line of lines) {
    const text = line.isRow || line.hasColour ? '' : line.text.trim();
    if (text.startsWith(';')) comments.push(text.slice(1).trim());
    else if (!line.hasColour && GOAL_STATEMENT.test(line.text))
      sections.goal = parseGoalStatement(line, sections.goal);
    else if (SEP_LINE.test(text)) continue;
    else if (isPreamble && isTitle(text)) {
      if (GOAL_IN_TITLE.test(text)) throw new InputError('"goal:" must start a line of its own', line.number);
      comments.push(text);
      titles.push(line);
      rows.length = 0;
    } else {
      rows.push(line);
      isPreamble &&= !hasContent(line) && !line.hasColour;
    }
  }
  return sections;
}

function parseGoalStatement({ text, number }: Line, previous: Reading | undefined): Reading {
  const goal = parseReading(GOAL_STATEMENT.exec(text)?.[1].trim().toLowerCase(), number);
  if (!previous || previous === goal) return goal;
  throw new InputError(`the goal is already stated as ${previous}`, number);
}

/** A title is mostly letters that are not square symbols. A row with a typo is not, so its error is reported. */
function isTitle(text: string): boolean {
  const characters = [...text.slice(0, 200).replace(/[\s\d,;]/g, '')];
  const nonSymbols = characters.filter((character) => /\p{L}/u.test(character) && !isSquareSymbol(character));
  const hasWord = /\p{L}{3}|\p{Lo}{2}/u.test(text);
  const hasSquares = /.#(?!\d)/.test(text.replace(/^#+ /, '')) || SQUARE_CELL.test(text);
  const isMostlyText = new Set(nonSymbols).size >= 2 && nonSymbols.length * 2 >= characters.length;
  return hasWord && !hasSquares && isMostlyText && !isColumnHeader(text);
}
