import type { CellStyle } from './styles.js';
import { findChild, isTrue, type XmlElement } from './xml.js';

const DAY_SECONDS = 86_400;
/** The serial number of 1 January 1970 in each of the two date systems, and about that of the year 9999. */
const [UNIX_1900, UNIX_1904, MAX_SERIAL_DAY] = [25_569, 24_107, 2_950_000];

/** What the cells of a workbook refer to. */
export interface WorkbookContext {
  readonly strings: readonly string[];
  readonly styles: readonly CellStyle[];
  readonly date1904: boolean;
}

/** Returns the `text` of `cell`, and a `problem` if it has no usable value. */
export function readCell(cell: XmlElement, context: WorkbookContext): { text: string; problem?: string } {
  const { t: type = 'n', s: style = 0 } = cell.attributes;
  const inline = findChild(cell, 'is');
  const formula = findChild(cell, 'f');
  const value = findChild(cell, 'v')?.text.trim();
  if (inline) return { text: readRichText(inline) };
  if (type === 'e') return { text: value || '#N/A', problem: `holds the error ${value || '#N/A'}` };
  // A formula that gave empty text has a value, and is marked as text.
  if (formula && (value === undefined || (value === '' && type !== 'str'))) {
    const problem = 'has a formula with no saved value: open the file in a spreadsheet program and save it';
    return { text: `=${formula.text}`, problem };
  }
  if (!value) return { text: '' };
  if (type === 'str') return { text: unescapeText(value) };
  if (type === 'b') return { text: isTrue(value) ? 'TRUE' : 'FALSE' };
  const format: CellStyle | undefined = context.styles[+style];
  if (type === 'd') return { text: formatIsoDate(value, format) };
  const text = type === 's' ? context.strings[+value] : formatNumber(Number(value), format, context.date1904);
  return text === undefined ? { text: value, problem: 'is damaged' } : { text };
}

/** Concatenates the runs of a rich string, omitting phonetic runs. */
export function readRichText({ children }: XmlElement): string {
  const runs = children.map((part) => (part.name === 'r' ? findChild(part, 't') : part));
  return unescapeText(runs.map((run) => (run?.name === 't' ? run.text : '')).join('')).trim();
}

function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** A date is a count of days on the wall clock. Working in UTC keeps the machine's zone out of it. */
function formatNumber(value: number, style: CellStyle | undefined, date1904: boolean): string | undefined {
  if (Number.isNaN(value)) return undefined;
  if (!(style?.hasDate || style?.hasTime) || value < 0 || value > MAX_SERIAL_DAY) return String(value);
  const seconds = Math.round(value * DAY_SECONDS);
  const date = new Date(1000 * (seconds - DAY_SECONDS * (date1904 ? UNIX_1904 : UNIX_1900)));
  const [day, time] = date.toISOString().split(/[T.]/);
  // Within the calendar's first year it is a time alone, or a time elapsed, whose hours may pass 24.
  if (value <= 366) return String(Math.floor(seconds / 3600)).padStart(2, '0') + time.slice(2);
  return formatDateTime(day, time, style);
}

/** Some programs write a Z after a time that they mean as the wall clock's, and spreadsheets ignore it. */
function formatIsoDate(value: string, style: CellStyle | undefined): string {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d(?::\d\d)?)?(?:\.\d+)?Z?$/.exec(value) ?? [];
  if (!day || !time) return day ?? time ?? value;
  return day < '1905' ? time : formatDateTime(day, time, style);
}

function formatDateTime(day: string, time: string, style: CellStyle | undefined): string {
  return time === '00:00:00' && style?.hasDate && !style.hasTime ? day : `${day} ${time}`;
}
