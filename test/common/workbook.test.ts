import { zipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { readWorkbook } from '../../src/common/xlsx/workbook.js';
import { createXlsx, createZip, formatFillStyles, formatSheetData } from './xlsx.js';

const readFirstRow = (cells: string[], parts = {}, options = {}) =>
  readWorkbook(createXlsx({ A: formatSheetData([cells]) }, parts), options)[0].rows[0];

afterEach(() => vi.unstubAllEnvs());

test('every kind of cell comes out as its text', () => {
  const strings = '<si><r><t>Owls </t></r><r><t>&amp; &#129417;</t></r><rPh><t>aulz</t></rPh></si>';
  const cells = [
    '<c t="s"><v>0</v></c>',
    '<c t="inlineStr"><is><t> M1_x000D_M2 </t></is></c>',
    '<c><v>101.0</v></c>',
    '<c t="b"><v>1</v></c>',
    '<c t="str"><f>""</f><v></v></c>',
    '<c r="G1" t="str"><f>"R"&amp;2</f><v>R2</v></c>',
  ];
  expect(readFirstRow(cells, { strings })).toEqual({
    line: 1,
    cells: ['Owls & 🦉', 'M1\rM2', '101', 'TRUE', '', '', 'R2'],
  });
});

test.each([
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', 'cell B1 holds the error #DIV/0!'],
  ['<c><f>"R"&amp;2</f><v/></c>', 'cell B1 has a formula with no saved value'],
  ['<c t="str"><f t="shared" si="0"/></c>', 'cell B1 has a formula with no saved value'],
  ['<c t="s"><v>7</v></c>', 'cell B1 is damaged'],
])('%s is a problem, and never an empty cell', (cell, message) => {
  const { cells, problems } = readFirstRow(['Owls', cell]);
  expect([cells[1] === '', problems[0]]).toEqual([false, undefined]);
  expect(problems[1]).toContain(message);
});

test.each([
  ['<c s="1"><v>47921.66666666666</v></c>', '', '2031-03-14 16:00:00'],
  ['<c s="1"><v>46459.66666666666</v></c>', 'date1904="true"', '2031-03-14 16:00:00'],
  ['<c s="1"><v>46459.66666666666</v></c>', 'date1904="1"', '2031-03-14 16:00:00'],
  ['<c s="1" t="d"><v>2031-03-14T16:00:00</v></c>', '', '2031-03-14 16:00:00'],
  ['<c s="1" t="d"><v>2031-03-14T16:00:00.000Z</v></c>', '', '2031-03-14 16:00:00'],
  ['<c s="1"><v>47921</v></c>', '', '2031-03-14 00:00:00'],
  ['<c s="2"><v>47921</v></c>', '', '2031-03-14'],
  ['<c s="2"><v>47921.5</v></c>', '', '2031-03-14 12:00:00'],
  ['<c s="3"><v>0.25</v></c>', 'date1904="1"', '06:00:00'],
  ['<c s="3"><v>1.25</v></c>', '', '30:00:00'],
  ['<c s="4"><v>47921</v></c>', '', '47921'],
])('%s %s is %s in any zone', (cell, settings, text) => {
  const codes = ['[$-409]d\\ mmm\\ yyyy', '[h]:mm', '[Red]0 &quot;days&quot;'];
  const styles = `<numFmts>${codes.map((code, i) => `<numFmt numFmtId="${164 + i}" formatCode="${code}"/>`).join('')}</numFmts>
    <cellXfs>${[0, 22, 164, 165, 166].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`;
  for (const zone of ['America/Los_Angeles', 'Asia/Kolkata']) {
    vi.stubEnv('TZ', zone);
    expect(readFirstRow([cell], { styles, settings }).cells).toEqual([text]);
  }
});

test('hidden sheets and rows are marked, and charts and empty sheets left out', () => {
  const Live = formatSheetData([['a'], [], ['b']]).replace(/<row>(?!.*<row>)/, '<row hidden="1">');
  expect(readWorkbook(createXlsx({ Chart: '', Live, Empty: '', Hidden: formatSheetData([['c']]) }))).toEqual([
    {
      name: 'Live',
      hidden: false,
      rows: [
        { line: 1, cells: ['a'] },
        { line: 3, cells: ['b'], hidden: true },
      ],
    },
    { name: 'Hidden', hidden: true, rows: [{ line: 1, cells: ['c'] }] },
  ]);
});

test('a merged cell belongs to each of its rows, and in a drawing to each of its cells', () => {
  const A = `${formatSheetData([
    ['a', '', 'b'],
    ['', '', 'c'],
  ])}<mergeCells><mergeCell ref="A1:B3"/></mergeCells>`;
  const readRows = (drawing: boolean) =>
    readWorkbook(createXlsx({ A }), { drawing })[0].rows.map(({ cells }) => cells.join());
  expect(readRows(false)).toEqual(['a,,b', 'a,,c']);
  expect(readRows(true)).toEqual(['a,a,b', 'a,a,c', 'a,a']);
});

test.each([
  ['rgb="FF0070C0"', 0x0070c0],
  ['', 0],
  ['indexed="13"', 0xffff00],
  ['indexed="57"', 0x339966],
  ['theme="1"', 0],
  ['theme="0" tint="-0.499984740745262"', 0x808080],
  ['theme="4" tint="0.59999389629810485"', 0xb9cde5],
  ['theme="4" tint="-0.249977111117893"', 0x376092],
  ['theme="9"', Number.NaN],
])('the fill %s is the colour that Office shows', (colour, rgb) => {
  const theme = `<a:dk1><a:sysClr val="windowText" lastClr="000000"/></a:dk1>
    <a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1><a:accent1><a:srgbClr val="4F81BD"/></a:accent1>`;
  expect(
    readFirstRow(['<c s="1"/>'], { styles: formatFillStyles([colour]), theme }, { drawing: true }).styles[0]
      .fill,
  ).toBe(rgb);
});

test('a zipped CSV is a worksheet', () => {
  expect(
    readWorkbook(createZip({ 'form/a.csv': 'Team;Card\nOwls;M1', '__MACOSX/form/._a.csv': '\0' })),
  ).toEqual([
    {
      name: 'form/a.csv',
      hidden: false,
      rows: [
        { line: 1, cells: ['Team', 'Card'] },
        { line: 2, cells: ['Owls', 'M1'] },
      ],
    },
  ]);
});

function setDeclaredSize(bytes: Uint8Array, size: number) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(size, copy.indexOf('PK\x01\x02', 0, 'latin1') + 24);
  return copy;
}

test.each([
  ['a cut file', createXlsx({ A: '' }).subarray(0, 300), /not an XLSX workbook/],
  ['cut XML', createXlsx({ A: '<sheetData><row>' }), /not an XLSX workbook/],
  ['another kind of archive', createZip({ 'content.xml': '<a/>' }), /not an XLSX workbook/],
  ['a CSV zipped with a photo', createZip({ 'a.csv': 'a,b', 'b.jpg': '' }), /"b.jpg", which is not CSV/],
  [
    'a huge part',
    setDeclaredSize(zipSync({ 'a.xml': new Uint8Array(1) }, { level: 0 }), 101 << 20),
    /100 MB unpacked/,
  ],
  [
    'a huge merge',
    createXlsx({ A: `${formatSheetData([['a']])}<mergeCell ref="A1:XFD1048576"/>` }),
    /10 million cells/,
  ],
])('%s is refused with the cause', (_, bytes, message) => {
  expect(() => readWorkbook(bytes, { drawing: true })).toThrow(message);
});
