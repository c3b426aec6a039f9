import { strToU8, zipSync } from 'fflate';

const MAIN_NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONSHIPS_URI = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function formatCell(value, address: string) {
  if (value === null) return '';
  if (value instanceof Date) return `<c r="${address}" s="1"><v>${value.getTime() / 864e5 + 25569}</v></c>`;
  if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** An XLSX file with these worksheets, each as rows of cells or as the XML of its rows. */
export function buildWorkbook(sheets: Record<string, unknown[][] | string>, hiddenSheet?: string) {
  const names = Object.keys(sheets);
  const formatSheets = (format) => names.map((name, i) => format(name, i + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook ${MAIN_NAMESPACE} xmlns:r="${RELATIONSHIPS_URI}"><sheets>${formatSheets((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"${name === hiddenSheet ? ' state="hidden"' : ''}/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${formatSheets((_, n) => `<Relationship Id="r${n}" Type="${RELATIONSHIPS_URI}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${RELATIONSHIPS_URI}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN_NAMESPACE}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
  };
  for (const [i, rows] of Object.values(sheets).entries()) {
    const formatRow = (cells, y) =>
      `<row r="${y + 1}">${cells.map((value, x) => formatCell(value, `${String.fromCharCode(65 + x)}${y + 1}`)).join('')}</row>`;
    const data = typeof rows === 'string' ? rows : rows.map(formatRow).join('');
    parts[`xl/worksheets/sheet${i + 1}.xml`] =
      `<worksheet ${MAIN_NAMESPACE}><sheetData>${data}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
