// One edge a line: two names, and then perhaps a length or NetworkX's dictionary of attributes.
import { Fraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { formatSkippedTitle, splitLines, type WarningHandler } from '../../common/lines.js';
import type { GraphBuilder, Measures } from './graph-builder.js';

const MAX_LINE_LENGTH = 1000;
/** The first of these that the first row holds is the file's. With none, it is white space. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SPACES = /\s+/;
const COORDINATE_PAIRS = /^-?\d+(,-?\d+)+\s+-?\d+(,-?\d+)+/;
const LETTER = /\p{L}/u;
const DASH = /^(--?|[–—]|<->)$/;
const DICTIONARY = /[\s,;|]"?\{(\}|(['"]+)[^'"]*\2:)/;
const ENDPOINT_HEADERS = /^(source target|target source|from to|to from|src dst)$/i;
const MEASURE_HEADER = /^(len|length|distance|feet|weight)\b/i;

export interface EdgeListOptions {
  /** Whether the first row is a header. Detected by default, and required if that row is ambiguous. */
  readonly header?: boolean;
  /** Whether a third column with no title holds lengths. Otherwise it may be a list of neighbours. */
  readonly lengths?: boolean;
}

interface Row {
  readonly line: number;
  /** Without the comment and the dictionary. */
  readonly text: string;
  /** The text with whatever is in quotes or brackets blanked out, as that holds no separator. */
  readonly mask: string;
  readonly dictionary?: string;
}

type Table = readonly (readonly string[])[];

export function readEdgeList(
  text: string,
  builder: GraphBuilder,
  options: EdgeListOptions,
  warn: WarningHandler,
): void {
  const rows: Row[] = [];
  for (const { number, text: rawLine } of splitLines(text)) {
    const row = parseRow(rawLine, number);
    // Two rows may be headers.
    if (row) builder.assertCapacity(rows.push(row) - 2, number);
  }
  const skipped = options.header ? rows.shift() : undefined;
  if (rows.length === 0) return;
  const { mask } = rows[0];
  const separator = SEPARATORS.find(
    (candidate) => mask.includes(candidate) && !(candidate === ',' && COORDINATE_PAIRS.test(mask)),
  );
  const table = rows.map((row) => splitCells(row, separator));
  let header = skipped && splitCells(skipped, separator);
  // Were any row skipped, a header below a title could pass for an edge.
  if (skipped && header?.length !== 2 && header?.length !== 3)
    throw new InputError(
      `${quoteText(skipped.text)} is not a header: a title must start with #`,
      skipped.line,
    );
  if (options.header !== false && hasStandardHeader(table)) {
    const { text, line } = rows.shift() as Row;
    header = table.shift();
    warn(formatSkippedTitle(text), line);
  }

  const columnName = header?.[2] ?? '';
  const hasMeasures =
    MEASURE_HEADER.test(columnName) || (options.lengths && !columnName && table[0]?.length === 3);
  const measure = /^weight/i.test(columnName) ? 'weight' : 'length';
  table.forEach((cells, i) => {
    const { line, text, dictionary } = rows[i];
    const error = findRowError(cells, hasMeasures && !dictionary ? 3 : 2);
    if (error) {
      const advice = cells.some((cell) => /^(from|source|src)$/i.test(cell))
        ? 'the columns must be from, to and perhaps length, in that order'
        : 'a title must start with #';
      const hint = i === 0 && rows.length > 1 && !header ? `; ${advice}` : '';
      throw new InputError(`${quoteText(text)} is not an edge: ${error}${hint}`, line);
    }
    const ambiguity =
      i === 0 && !header && options.header === undefined && !dictionary && findAmbiguity(table, separator);
    if (ambiguity)
      throw new InputError(
        `${quoteText(text)} may be an edge or ${ambiguity}: start it with # or give --header to skip it, or give --no-header to read it`,
        line,
      );
    const measures = dictionary ? parseMeasures(dictionary) : { [measure]: cells[2] };
    builder.addEdge(cells[0], cells[1], line, measures);
  });
}

function parseRow(rawLine: string, line: number): Row | null {
  // A spreadsheet pads rows with empty cells, quotes a comment, and may name its separator.
  if (/^\s*#(?!\d)|^("?sep=."?|"#[^"]*"[\s,;"]*|[\s,;"]*)$/.test(rawLine)) return null;
  const [edge, dictionary] = splitAt(rawLine, rawLine.search(DICTIONARY));
  const mask = maskGroups(edge.slice(0, MAX_LINE_LENGTH + 1));
  const [content, comment] = splitAt(mask, mask.indexOf('#'));
  if (content.length > MAX_LINE_LENGTH) throw new InputError('the line is too long to be an edge', line);
  if (content.includes('"')) throw new InputError('a quotation mark is not closed', line);
  const isSpacedComment = /\s$/.test(content) && /^#+(\s|$)/.test(comment);
  if (comment && !isSpacedComment && (/^#\d/.test(comment) || /[\t;,|]|\S$/.test(content)))
    throw new InputError(
      'this # may be part of a name: quote the name, or put a space on each side of a comment',
      line,
    );
  const [start, end] = [content.search(/\S/), content.search(/(?<![\s,;])[\s,;]*$/)];
  if (end <= start) return null;
  const text = edge.slice(start, end);
  return { line, text, mask: mask.slice(start, end), dictionary: comment ? undefined : dictionary };
}

function splitAt(text: string, index: number): [string, string] {
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

function maskGroups(text: string): string {
  const mask = text.replace(/"[^"]*"|\([^"()]*\)|\[[^"[\]]*\]/g, (group) => '_'.repeat(group.length));
  return mask === text ? text : maskGroups(mask);
}

function splitCells({ text, mask }: Row, separator?: string): string[] {
  const cells: string[] = [];
  let offset = 0;
  for (const maskedCell of mask.split(separator ?? SPACES)) {
    offset = mask.indexOf(maskedCell, offset);
    const cell = text.slice(offset, offset + maskedCell.length).trim();
    offset += maskedCell.length;
    // Tabs may be doubled to align the columns.
    if (cell === '' && separator === '\t') continue;
    cells.push(/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell);
  }
  while (cells.at(-1) === '') cells.pop();
  return cells.length > 2 && DASH.test(cells[1]) ? cells.toSpliced(1, 1) : cells;
}

function isFirstRowDisjoint([first, ...rest]: Table): boolean {
  return !rest.some(([from, to]) => first.includes(from) || first.includes(to));
}

function hasStandardHeader(table: Table): boolean {
  const [first] = table;
  return first.length === 3
    ? MEASURE_HEADER.test(first[2])
    : ENDPOINT_HEADERS.test(first.join(' ')) && isFirstRowDisjoint(table);
}

/** Describes what the first row could be other than an edge, or returns null. */
function findAmbiguity(table: Table, separator?: string): string | null {
  const [first, ...rest] = table;
  if (first.length !== 2 || rest.length === 0) return null;
  if (first[1] === `${rest.length}` && Number(first[0]) >= new Set(rest.flat()).size)
    return 'a count of vertices and edges';
  const pair = first.join(' ');
  const matchesRest = (pattern: RegExp): boolean =>
    first.every((name) => pattern.test(name)) && rest.some(([name]) => pattern.test(name));
  const hasVertexLabels =
    matchesRest(/^\P{L}+$/u) || (!separator && matchesRest(/^\p{L}\d*$/u) && !/^(u v|V1 V2)$/.test(pair));
  const isOnlyTextRow = LETTER.test(pair) && !rest.some((cells) => cells.some((name) => LETTER.test(name)));
  if (ENDPOINT_HEADERS.test(pair) || isOnlyTextRow) return 'a header';
  return !hasVertexLabels && isFirstRowDisjoint(table) ? 'a header' : null;
}

function findRowError(cells: readonly string[], columnCount: number): string | null {
  const names = cells.slice(0, 2);
  const endsInNumber = cells.length === 3 && Fraction.parse(cells[2]) !== null;
  if (names.some((name) => name === '' || DASH.test(name))) return 'a name is missing';
  if (/^(-+>|<-+|→)$/.test(cells[1])) return 'edges have no direction, so drop the arrow';
  if (cells.length !== columnCount) {
    const hint = endsInNumber ? ' (a column of lengths needs a row of titles, such as "from to length")' : '';
    return `expected two names${columnCount === 3 ? ' and a length' : ''}, found ${cells.length} with the file's separator${hint}`;
  }
  if (columnCount === 3 && !endsInNumber) return 'its length must be a decimal such as 37.5, or a fraction';
  if (names.some((name) => /^[,;]|[,;:]$/.test(name))) return 'a name starts or ends with a separator';
  if (names.some((name) => /^[([{][^)\]}]*$|^[^([{]*[)\]}]$/.test(name)))
    return 'a name has half a pair of brackets';
  return null;
}

/** The length and weight among the top-level entries of a dictionary as Python prints it. */
function parseMeasures(dictionary: string): Measures {
  // A CSV writer quotes a dictionary that holds a comma.
  const text = dictionary[1] === '"' ? dictionary.slice(2).replaceAll('""', '"') : dictionary.slice(1);
  const measures: Measures = {};
  let depth = 0;
  const pieces = /('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")(?=(?::\s*(?:np\.\w+\()?['"]?([^,'")}]*))?)|[{}]/g;
  for (const [token, key, value] of text.matchAll(pieces)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) break;
    if (depth > 1 || value === undefined || !MEASURE_HEADER.test(key.slice(1))) continue;
    const measure = /^.weight/i.test(key) ? 'weight' : 'length';
    // Two lengths that differ make a text that is no number, and so is refused if it is used.
    measures[measure] = [...new Set([measures[measure] ?? value, value])].join(' or ');
  }
  return measures;
}
