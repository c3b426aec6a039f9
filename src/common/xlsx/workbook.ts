// XLSX files, and CSV files in a ZIP archive. Load this on demand, for the sake of start-up.
// The parts are read here since `loadMaze` is synchronous, and the libraries that show colours, errors and
// hidden rows are not.
import { unzipSync } from 'fflate';
import { parseDelimited } from '../delimited.js';
import { InputError, quoteText } from '../input-error.js';
import { readRichText } from './cell-text.js';
import { readStyles } from './styles.js';
import { readRows, type SheetOptions, type SheetRow } from './worksheet.js';
import { type ElementHandler, findChild, isTrue, parseXml, type XmlElement } from './xml.js';

export type { SheetRow };

export interface Worksheet {
  readonly name: string;
  readonly hidden: boolean;
  readonly rows: SheetRow[];
}

const MAX_UNPACKED_MEGABYTES = 100;
/** The limit on a sheet's file that is not zipped. */
const MAX_CSV_MEGABYTES = 20;
const MAX_CELLS = 10_000_000;
const WORKBOOK_PART = /^(.*\/|)(workbook\d*\.xml)$/;
const CSV_PART = /\.[ct]sv$/i;
/** Directories, and macOS metadata. */
const IGNORED_ENTRY = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

/**
 * The worksheets that are not empty, with every cell as text. A date reads `2031-03-14 16:00:00`, or either
 * half alone, and has no zone. Throws InputError.
 */
export function readWorkbook(bytes: Uint8Array, options: SheetOptions = {}): Worksheet[] {
  try {
    const chargeUnpacked = createQuota(MAX_UNPACKED_MEGABYTES << 20, `${MAX_UNPACKED_MEGABYTES} MB unpacked`);
    const names: string[] = [];
    const parts = unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        chargeUnpacked(Math.max(size, originalSize));
        if (!IGNORED_ENTRY.test(name)) names.push(name);
        return /\.(xml|rels)$/i.test(name) || CSV_PART.test(name);
      },
    });
    const isCsv =
      names.some((name) => CSV_PART.test(name)) && !names.some((name) => WORKBOOK_PART.test(name));
    const sheets = isCsv ? readCsvs(parts, names) : readXlsx(parts, options);
    return sheets.filter(({ rows }) => rows.length > 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      'this is not an XLSX workbook, or it is damaged or locked: save it again as XLSX or CSV',
    );
  }
}

/** Returns a function that accumulates `amount`, and throws InputError once the total exceeds `maxTotal`. */
function createQuota(maxTotal: number, limitText: string): (amount: number) => void {
  let total = 0;
  return (amount) => {
    total += amount;
    if (!(total <= maxTotal)) throw new InputError(`the workbook is too large: the limit is ${limitText}`);
  };
}

function readCsvs(parts: Record<string, Uint8Array>, names: string[]): Worksheet[] {
  const chargeBytes = createQuota(MAX_CSV_MEGABYTES << 20, `${MAX_CSV_MEGABYTES} MB of CSV`);
  return names.map((name) => {
    if (!CSV_PART.test(name))
      throw new InputError(`the archive holds ${quoteText(name)}, which is not CSV: unpack it`);
    chargeBytes(parts[name].length);
    return { name, hidden: false, rows: parseDelimited(new TextDecoder().decode(parts[name])) };
  });
}

function readXlsx(parts: Record<string, Uint8Array>, options: SheetOptions): Worksheet[] {
  const [path, directory, file] = Object.keys(parts).flatMap((name) => WORKBOOK_PART.exec(name) ?? []);
  if (!path) throw new SyntaxError('there is no workbook part');
  const relationships = parseXml(parts[`${directory}_rels/${file}.rels`]).children.map(({ attributes }) => {
    const { Id: id, Type = '', Target = '' } = attributes;
    const xml = parts[Target[0] === '/' ? Target.slice(1) : directory + Target];
    return { id, type: Type.split('/').at(-1), xml };
  });
  const parsePart = (type: string, handlers?: Map<string, ElementHandler>): XmlElement | undefined => {
    const xml = relationships.find((relationship) => relationship.type === type)?.xml;
    return xml && parseXml(xml, handlers);
  };
  const workbook = parseXml(parts[path]);
  const strings: string[] = [];
  parsePart('sharedStrings', new Map([['si', (string) => strings.push(readRichText(string))]]));
  const styles = readStyles(parsePart('styles'), options.drawing ? parsePart('theme') : undefined);
  const date1904 = isTrue(findChild(workbook, 'workbookPr')?.attributes.date1904);
  const context = { strings, styles, date1904 };

  const chargeCells = createQuota(MAX_CELLS, `${MAX_CELLS / 1e6} million cells`);
  // Many sheets could name one part, which would be read for each.
  const chargeBytes = createQuota(MAX_UNPACKED_MEGABYTES << 20, `${MAX_UNPACKED_MEGABYTES} MB unpacked`);
  const relationshipById = new Map(relationships.map((relationship) => [relationship.id, relationship]));
  return (findChild(workbook, 'sheets')?.children ?? []).flatMap(({ attributes }) => {
    const { name = '', state = 'visible' } = attributes;
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    const relationship = relationshipById.get(id);
    if (relationship && relationship.type !== 'worksheet') return [];
    if (!relationship?.xml) throw new SyntaxError(`the sheet ${name} has no part`);
    chargeBytes(relationship.xml.length);
    const rows = readRows(relationship.xml, context, options, chargeCells);
    return { name, hidden: state !== 'visible', rows };
  });
}
