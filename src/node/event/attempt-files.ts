// The cards in a file, whatever its kind: text, a sheet, a workbook or an image.
import { createHash } from 'node:crypto';
import { detectDelimiter, parseDelimited, type Row } from '../../common/delimited.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { normalizeNewlines } from '../../common/lines.js';
import { isZip } from '../../common/zip-signature.js';
import { type Attempt, formatContent } from '../../event/grading/attempt.js';
import { checkSheetSize, NO_HEADINGS, readSheet } from '../../event/grading/sheet.js';
import { describeLocation } from '../../event/punchcard/scan.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { MEGABYTE } from '../../search/limits.js';
import { createFileWarner } from '../files/command-state.js';
import { readBytes } from '../files/files.js';
import { MAX_CARD_MEGABYTES } from '../robot/robot-files.js';
import type { Submission } from './card-files.js';
import { isImageFile } from './card-or-photo.js';
import { MAX_PHOTO_MEGABYTES, scanPages } from './photos.js';

const MAX_SHEET_MEGABYTES = 20;
const WORKBOOK_NAME = /\.(xls[xm]?|ods|numbers)$/i;
const SHEET_NAME = /\.[ct]sv$/i;
/** A card in a quoted cell may take a line a slot. */
const LINES_PER_ROW = 24;
const MAX_BAD_QUOTES = 20;

/** An image gives a page's cards at a time. What cannot be read gives an attempt with a `problem`. */
export async function* readAttempts({ file, error }: Submission): AsyncGenerator<Attempt[]> {
  let bytes: Uint8Array | undefined;
  try {
    if (error) throw error;
    bytes = readBytes(file, MAX_PHOTO_MEGABYTES);
    if (isImageFile(file, bytes)) return yield* readImageAttempts(file, bytes);
    const isWorkbook = WORKBOOK_NAME.test(file) || isZip(bytes);
    if (isWorkbook || SHEET_NAME.test(file)) checkSize(bytes, 'sheet', MAX_SHEET_MEGABYTES);
    else checkSize(bytes, 'text card', MAX_CARD_MEGABYTES);
    yield isWorkbook
      ? await readWorkbookAttempts(file, bytes)
      : readTextAttempts(file, new TextDecoder().decode(bytes));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const content = bytes && computeDigest(bytes);
    yield [{ file, card: null, problem: error.reason, line: error.line, content }];
  }
}

function computeDigest(bytes: Uint8Array): string {
  return `sha256 ${createHash('sha256').update(bytes).digest('hex')}`;
}

function checkSize(bytes: Uint8Array, kind: string, megabytes: number): void {
  if (bytes.length > megabytes * MEGABYTE)
    throw new InputError(`the file is too large for a ${kind}: the limit is ${megabytes} MB`);
}

async function* readImageAttempts(file: string, bytes: Uint8Array): AsyncGenerator<Attempt[]> {
  const content = computeDigest(bytes);
  for await (const { cards, pageCount } of scanPages(bytes))
    yield cards.map((scanned) => ({
      ...{ file, page: scanned.page, card: scanned.card, doubtful: scanned.doubtful, content },
      place: describeLocation(scanned, cards.length, pageCount) || undefined,
      team: scanned.team ?? undefined,
      teamFrom: scanned.team ? 'code' : undefined,
      code: scanned.code ?? undefined,
      holes: scanned.holes ?? undefined,
      problem: scanned.problem ?? undefined,
    }));
}

/** A card's title can parse as headings, and a sheet as a card, so the extension's format is tried first. */
function readTextAttempts(file: string, text: string): Attempt[] {
  const isNamedSheet = SHEET_NAME.test(file);
  let rows = isNamedSheet ? readCsv(file, text) : null;
  if (rows && (rows.length === 0 || rows.some(({ card }) => card))) return rows;
  try {
    const { card, team, maze } = parseLabelledCard(text, createFileWarner(file));
    const content = formatContent(team, maze, card.join(' ') || 'NOP');
    return [{ file, card, team, maze, teamFrom: team ? 'card' : undefined, content }];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!isNamedSheet) rows = readCsv(file, text);
    if (rows) return rows;
    throw isNamedSheet
      ? new InputError(`${error.reason}. If this is a sheet, ${NO_HEADINGS}`, error.line)
      : error;
  }
}

/** An unmatched quote would consume the later rows, so its line is reported and the rest are parsed again. */
function readCsv(file: string, text: string): Attempt[] | null {
  const lines = normalizeNewlines(text).split('\n');
  checkSheetSize(lines.length / LINES_PER_ROW, 0);
  const delimiter = detectDelimiter(text) ?? ',';
  const badRows: Attempt[] = [];
  for (;;) {
    let rows: Row[];
    try {
      rows = parseDelimited(lines.join('\n'), delimiter);
    } catch (error) {
      if (!(error instanceof InputError && error.line) || badRows.length === MAX_BAD_QUOTES) throw error;
      const { line: row, reason: problem } = error;
      const content = formatContent(lines[row - 1]);
      badRows.push({ file, place: `row ${row}`, row, card: null, problem, content });
      lines[row - 1] = '';
      continue;
    }
    const attempts = readSheet(file, rows, createFileWarner(file));
    return attempts && [...attempts, ...badRows].sort((a, b) => Number(a.row) - Number(b.row));
  }
}

async function readWorkbookAttempts(file: string, bytes: Uint8Array): Promise<Attempt[]> {
  const sheets = (await import('../../common/xlsx/workbook.js')).readWorkbook(bytes);
  const warn = createFileWarner(file);
  const parsedSheets = sheets.map(({ name, rows, hidden }) => {
    const sheet = `sheet ${quoteText(name)}`;
    const warnInSheet: typeof warn =
      sheets.length > 1 ? (reason, line) => warn(`in ${sheet}, ${reason}`, line) : warn;
    return { sheet, hidden, attempts: hidden ? null : readSheet(file, rows, warnInSheet) };
  });
  for (const { sheet, hidden } of parsedSheets) if (hidden) warn(`left out ${sheet}, which is hidden`, 1);
  const visible = parsedSheets.filter(({ hidden }) => !hidden);
  if (!visible.some(({ attempts }) => attempts)) throw new InputError(NO_HEADINGS);
  return visible.flatMap(({ sheet, attempts }) => {
    if (!attempts) warn(`skipped ${sheet}: ${NO_HEADINGS}`, 1);
    return (attempts ?? []).map((attempt) =>
      visible.length > 1 ? { ...attempt, place: `${sheet}, ${attempt.place}` } : attempt,
    );
  });
}
