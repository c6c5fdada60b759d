import { expect, test } from 'vitest';
import { readSourceText, tablesOf } from '../read.ts';
import { blobOf, entriesOf, read, zipOf } from '../testing/files.ts';

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\\.mm\\.yyyy hh:mm"/>
  <numFmt numFmtId="165" formatCode="[Red]0 DM &quot;a day&quot;"/>
  <numFmt numFmtId="166" formatCode="#,##0.00\\ [$€-407]"/><numFmt numFmtId="167" formatCode="[$-415]0 &quot;zł&quot;"/></numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
  <xf numFmtId="166"/><xf numFmtId="167"/></cellXfs></styleSheet>`;
const STRINGS = '<sst><si><r><t>R&amp;</t></r><r><t>D_x000D_</t></r><rPh><t>x</t></rPh></si></sst>';

async function workbook(sheets, properties = '') {
  const names = Object.keys(sheets);
  const list = names.map((name, at) => `<sheet name="${name}" r:id="r${at}"/>`);
  const links = names.map((_, at) => `<Relationship Id="r${at}" Type="a/worksheet" Target="/xl/${at}.xml"/>`);
  const parts = names.map((name, at) => [`xl/${at}.xml`, `<x:sheetData>${sheets[name]}</x:sheetData>`]);
  const zip = await zipOf({
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/>${list.join('')}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}
      <Relationship Type="a/styles" Target="styles.xml"/>
      <Relationship Type="a/sharedStrings" Target="strings.xml"/></Relationships>`,
    'xl/styles.xml': STYLES,
    'xl/strings.xml': STRINGS,
    ...Object.fromEntries(parts),
  });
  return blobOf(zip);
}

const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const row = (number, ...cells) => `<x:row r="${number}">${cells.join('')}</x:row>`;
const header = (number) => row(number, text('name'), text('price'));
const tableOf = (cell) => header(1) + row(2, text('Mug'), cell);

test.each([
  ['<c><v>1.217</v></c>', 1.217],
  ['<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>', 0.3],
  ['<c><v>12345678901234567891</v></c>', '12345678901234567891'],
  ['<c s="1"><v>45352</v></c>', '2024-03-01'],
  ['<c s="2"><v>45352.604166666664</v></c>', '2024-03-01T14:30:00'],
  ['<c s="3"><v>45352</v></c>', 45352],
  ['<c s="4"><v>1.217</v></c>', '1.2170 €'],
  ['<c s="5"><v>1217</v></c>', '1217.00 zł'],
  ['<c t="s"><v>0</v></c>', 'R&D\r'],
  ['<c t="str"><v>007</v></c>', '007'],
  ['<c t="b"><v>0</v></c>', false],
  ['<c t="e"><v>#N/A</v></c>', '#N/A'],
  ['<c s="1"/>', ''],
])('reads the cell %s', async (cell, price) => {
  expect(await read(await workbook({ A: tableOf(cell) }))).toEqual([{ name: 'Mug', price }]);
});

test('counts days from 1904 where the workbook does', async () => {
  const file = await workbook({ A: tableOf('<c s="1"><v>43890</v></c>') }, 'date1904="1"');
  expect((await read(file))[0].price).toBe('2024-03-01');
});

test('finds the header below a title, and keeps rows and columns in their places', async () => {
  const rows = [row(1, text('Prices')), header(3), row(4, text('Mug'), '<c><v>3</v></c>')];
  const file = await workbook({ A: rows.join('') + row(9, '<c r="B9"><v>4</v></c><c r="D9"><v>5</v></c>') });
  expect(await entriesOf(file)).toEqual([
    { line: 4, record: { name: 'Mug', price: 3 } },
    { line: 9, record: { name: '', price: 4, column_3: '', column_4: 5 } },
  ]);
  expect(await readSourceText(file, 4)).toBe('{"name":"Mug","price":3}');
});

test('offers the sheets that hold data, and reads the first unless told which', async () => {
  const file = await workbook({
    Empty: '',
    Cover: row(1, text('Hello')),
    A: tableOf(text('1')),
    B: tableOf(text('2')),
  });
  expect(await tablesOf(file)).toEqual(['A', 'B']);
  expect(await tablesOf(blobOf('name,price\n'))).toEqual([]);
  expect(await read(file)).toEqual([{ name: 'Mug', price: '1' }]);
  expect(await read(file, { table: 'B' })).toEqual([{ name: 'Mug', price: '2' }]);
  await expect(read(file, { table: 'C' })).rejects.toThrow('no sheet called "C"');
});

test('streams a long sheet', async () => {
  const rows = Array.from({ length: 9000 }, (_, at) => row(at + 2, text('Mug'), `<c><v>${at}</v></c>`));
  const records = await read(await workbook({ A: header(1) + rows.join('') }));
  expect(records.map(({ price }) => price)).toEqual([...rows.keys()]);
});

test('refuses other office documents', async () => {
  await expect(read(await zipOf({ '[Content_Types].xml': '' }))).rejects.toThrow('no .xlsx workbook');
});
