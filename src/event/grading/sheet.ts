// A spreadsheet or a form's export, with a row a submission.
import { formatInteger } from '../../common/counts.js';
import { formatCellAddress } from '../../common/delimited.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { formatSkippedTitle, type WarningHandler } from '../../common/lines.js';
import type { SheetRow } from '../../common/xlsx/workbook.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { type Attempt, formatContent } from './attempt.js';
import { type CardColumns, type ColumnContents, findColumns, type SheetColumns } from './headings.js';
import { hasTimeOfDay, joinDateTime } from './times.js';

const MAX_ROWS = 100_000;
const MAX_COLUMNS = 1000;
/** The headings may follow a title of a few rows. */
const MAX_HEADING_ROW = 10;
export const NO_HEADINGS = 'no row has the headings Team and Card';

const SLOT_PATTERN = '(?:[MRP]\\d|NOP|[01]{4})';
const HAS_SLOT = new RegExp(`\\b${SLOT_PATTERN}+\\b`, 'i');
const ONLY_SLOTS = new RegExp(`^(?:${SLOT_PATTERN}[\\s,;.]*){1,255}$`, 'i');

export function checkSheetSize(rows: number, columns: number): void {
  if (rows > MAX_ROWS)
    throw new InputError(`the sheet is too long: the limit is ${formatInteger(MAX_ROWS)} rows`);
  if (columns > MAX_COLUMNS)
    throw new InputError(
      `the sheet has ${formatInteger(columns)} columns: the limit is ${formatInteger(MAX_COLUMNS)} columns`,
    );
}

/** An attempt for each card under the headings. Null if there are no headings, so that it is no such sheet. */
export function readSheet(file: string, rows: readonly SheetRow[], warn: WarningHandler): Attempt[] | null {
  const width = rows.reduce((max, { cells }) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  checkSheetSize(rows.length, width);
  for (const anyHeading of [false, true])
    for (const [i, { cells, line }] of rows.slice(0, MAX_HEADING_ROW).entries()) {
      const body = rows.slice(i + 1);
      const columns = findColumns(cells, inspectContents(body), anyHeading);
      if (!columns) continue;
      for (const title of rows.slice(0, i)) warn(formatSkippedTitle(title.cells.join(' ')), title.line);
      if (body.length === 0) warn('there is no row under the headings', line);
      const reader = new RowReader(file, cells, columns, warn);
      return body.flatMap((row) => reader.readRow(row));
    }
  return null;
}

function inspectContents(rows: readonly SheetRow[]): ColumnContents {
  const getFilledCells = (column: number): string[] => rows.map(({ cells }) => cells[column]).filter(Boolean);
  return {
    isEmpty: (column) => getFilledCells(column).length === 0,
    hasCards: (column) => {
      const cells = getFilledCells(column);
      return cells.length > 0 && 2 * cells.filter((cell) => HAS_SLOT.test(cell)).length >= cells.length;
    },
    hasTeamNames: (column) =>
      getFilledCells(column).some((cell) => /\bteam\s*:/i.test(cell) && HAS_SLOT.test(cell)),
  };
}

class RowReader {
  /** The headed columns that hold no team, maze or card. */
  private readonly unusedColumns: number[];

  constructor(
    private readonly file: string,
    private readonly headings: readonly string[],
    private readonly columns: SheetColumns,
    private readonly warn: WarningHandler,
  ) {
    const used = new Set([columns.team, ...columns.cards.flatMap(({ slots, maze }) => [...slots, maze])]);
    this.unusedColumns = [...headings.keys()].filter((column) => headings[column] && !used.has(column));
  }

  readRow(row: SheetRow): Attempt[] {
    const { cells, line } = row;
    const { cards } = this.columns;
    if (row.hidden) this.warn('this row is hidden, and counts all the same', line);
    const filled = cards.filter((card) => this.getSlotColumns(card, cells).length > 0);
    const attempts = (filled.length > 0 ? filled : [cards[0]]).map((card) =>
      this.readCard(row, card, filled.length > 1),
    );
    // A card under any other heading is reported, so that it is not silently dropped.
    for (const column of this.unusedColumns) {
      const cell = cells[column] ?? '';
      const isCard = cell.length > 4 && ONLY_SLOTS.test(cell) && !/^\d+$/.test(cell);
      if (!isCard || filled.some((card) => this.findNextHeading(card) === column)) continue;
      const problem = `${quoteText(this.headings[column])} holds a card: put the word "card" in its heading`;
      const place = `cell ${formatCellAddress(column, line)}`;
      attempts.push({ file: this.file, place, row: line, card: null, problem, content: formatContent(cell) });
    }
    return attempts;
  }

  private readCard(row: SheetRow, columns: CardColumns, isOneOfSeveral: boolean): Attempt {
    const { cells, line } = row;
    const getCell = (column = -1): string | undefined => cells[column] || undefined;
    const names = { team: getCell(this.columns.team), maze: getCell(columns.maze) };
    const time = joinDateTime(getCell(this.columns.time), getCell(this.columns.date));
    const slots = this.getSlotColumns(columns, cells);
    const source: Attempt = {
      file: this.file,
      team: names.team,
      maze: names.maze,
      cells: names,
      card: null,
      place: isOneOfSeveral ? `cell ${formatCellAddress(columns.slots[0], line)}` : `row ${line}`,
      row: line,
      teamFrom: names.team ? 'sheet' : undefined,
      question: columns.question,
      time,
      timeProblem: this.findUnheadedTime(cells),
      content: formatContent(names.team, names.maze, time, slots.map(getCell).join(' ')),
    };
    try {
      this.checkCells(row, columns, slots);
      // A spreadsheet takes 0101 for a number, and drops its zero.
      const text = slots.map((column) => getCell(column)?.replace(/^1[01]{2}$/, '0$&') ?? 'NOP').join(' ');
      const { card, ...labels } = parseLabelledCard(text, (reason) => this.warn(reason, line));
      const [team, maze] = [labels.team ?? names.team, labels.maze ?? names.maze];
      if (!team) throw new InputError('the team is not filled in');
      if (team.includes('\uFFFD'))
        throw new InputError('the team is not UTF-8 text: save the sheet as CSV UTF-8');
      if (card.length === 0) throw new InputError('the card is not filled in');
      return { ...source, team, maze, teamFrom: labels.team ? 'card' : 'sheet', card };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...source, problem: error.reason };
    }
  }

  /** Up to the last filled cell. A card with a slot per cell continues under any empty headings. */
  private getSlotColumns({ slots }: CardColumns, cells: readonly string[]): number[] {
    const columns = [...slots];
    for (let next = slots[slots.length - 1] + 1; next < cells.length && !this.headings[next]; next++)
      columns.push(next);
    return columns.slice(0, columns.findLastIndex((column) => cells[column]) + 1);
  }

  private findNextHeading({ slots }: CardColumns): number {
    return this.headings.findIndex((heading, column) => heading && column > slots[slots.length - 1]);
  }

  /** Throws InputError for a bad cell, or if an unquoted comma has split a card across the next cells. */
  private checkCells({ cells, problems = [] }: SheetRow, card: CardColumns, slots: number[]): void {
    for (const column of [this.columns.team ?? -1, card.maze ?? -1, ...slots])
      if (problems[column]) throw new InputError(problems[column]);
    const advice = 'put quotes round a cell with commas';
    const last = cells.findLastIndex(Boolean);
    if (last >= this.headings.length && !(slots.includes(last) && this.columns.cards.length === 1))
      throw new InputError(`the row has more cells than there are headings: ${advice}`);
    const next = this.findNextHeading(card);
    if (slots.length > 0 && this.unusedColumns.includes(next) && ONLY_SLOTS.test(cells[next] ?? ''))
      throw new InputError(`the card seems to run on under ${quoteText(this.headings[next])}: ${advice}`);
  }

  /** Detects times under an unrecognised heading, such as a translated one, so the row is not untimed. */
  private findUnheadedTime(cells: readonly string[]): string | undefined {
    const { time, date } = this.columns;
    if (time !== undefined || hasTimeOfDay(cells[date ?? -1] ?? '')) return undefined;
    const column = this.unusedColumns.find((other) => hasTimeOfDay(cells[other] ?? ''));
    if (column === undefined) return undefined;
    return `no column is headed Time, though ${quoteText(this.headings[column])} holds times: rename the right one`;
  }
}
