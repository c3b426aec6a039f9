import { strToU8, zipSync } from 'fflate';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const createZip = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), {
    level: 1,
  });

/** The XML of rows with no addresses. A cell is its text, or its XML if that starts with `<c`. */
export const formatSheetData = (rows: string[][]) =>
  `<sheetData>${rows
    .map((cells) => cells.map((cell) => (cell.startsWith('<c') ? cell : `<c t="str"><v>${cell}</v></c>`)))
    .map((cells) => `<row>${cells.join('')}</row>`)
    .join('')}</sheetData>`;

/** An XLSX file from the XML inside its parts. A sheet named `Hidden` or `Chart` is one. */
export function createXlsx(
  sheets: Record<string, string>,
  { styles = '', strings = '', theme = '', settings = '' } = {},
) {
  const parts = [
    ...Object.entries(sheets).map(([name, xml]) => [
      name,
      name === 'Chart' ? 'chartsheet' : 'worksheet',
      xml,
    ]),
    ['styles', 'styles', styles],
    ['strings', 'sharedStrings', strings],
    ['theme', 'theme', `<a:themeElements><a:clrScheme>${theme}</a:clrScheme></a:themeElements>`],
  ];
  const sheetElements = Object.keys(sheets).map(
    (name) => `<sheet name="${name}" r:id="${name}"${name === 'Hidden' ? ' state="veryHidden"' : ''}/>`,
  );
  const relationships = parts.map(
    ([id, type]) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${id}.xml"/>`,
  );
  return createZip({
    'xl/workbook.xml': `<workbook><workbookPr ${settings}/><sheets>${sheetElements.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relationships.join('')}</Relationships>`,
    ...Object.fromEntries(parts.map(([id, type, xml]) => [`xl/${id}.xml`, `<${type}>${xml}</${type}>`])),
  });
}

/** Styles 1 and up have these fills, each as the attributes of its colour. */
export const formatFillStyles = (colours: string[]) =>
  `<fills><fill><patternFill/></fill>${colours
    .map((colour) => `<fill><patternFill patternType="solid"><fgColor ${colour}/></patternFill></fill>`)
    .join('')}</fills><cellXfs><xf/>${colours.map((_, i) => `<xf fillId="${i + 1}"/>`).join('')}</cellXfs>`;
