import { expect, test } from 'vitest';
import { readProposed } from '../../propose/testing/samples.ts';
import { blobOf, zipOf } from '../testing/files.ts';
import { openZip } from '../zip.ts';
import { NOT_COMPUTED } from './formulas.ts';
import { rowsOf } from './rows.ts';
import { openWorkbook } from './workbook.ts';

function cell(value) {
  if (value === '') return '<c/>';
  if (typeof value === 'number') return `<c><v>${value}</v></c>`;
  return value.startsWith('<') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
}

async function read(rows, { merges = [], links = {}, calculation = '', expand = true } = {}) {
  const data = rows.map((cells, at) => `<row r="${at + 1}">${cells.map(cell).join('')}</row>`);
  const linked = Object.entries(links);
  const zip = await zipOf({
    'xl/workbook.xml': `<workbook><calcPr ${calculation}/></workbook>`,
    'xl/sheets/1.xml': `<worksheet><sheetData>${data.join('')}</sheetData>
      <mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>
      <hyperlinks>${linked.map(([ref]) => `<hyperlink ref="${ref}" r:id="${ref}"/>`).join('')}</hyperlinks></worksheet>`,
    'xl/sheets/_rels/1.xml.rels': linked
      .map(([id, to]) => `<Relationship Id="${id}" Target="${to}"/>`)
      .join(''),
  });
  const found = [];
  const workbook = await openWorkbook(await openZip(blobOf(zip)));
  for await (const batch of rowsOf(workbook, 'xl/sheets/1.xml', { expand })) found.push(...batch);
  return found.map(({ cells }) => cells).filter((cells) => cells.length > 0);
}

const recordsOf = ([header, ...rows]) =>
  rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));

const MERGED = [
  ['Price list'],
  [],
  ['category', 'name', 'price'],
  ['Dairy', 'Milk', 1],
  ['', 'Butter', 2],
  ['', 'Salt', 3],
];

test('applies a merged cell to each of its rows, and leaves a merged title alone', async () => {
  expect(await read(MERGED, { merges: ['A4:A5', 'A1:C2'] })).toEqual([
    ['Price list'],
    ['category', 'name', 'price'],
    ['Dairy', 'Milk', 1],
    ['Dairy', 'Butter', 2],
    ['', 'Salt', 3],
  ]);
});

test('reads only what is written unless told to expand', async () => {
  const options = { merges: ['A4:A5'], links: { B4: 'https://shop.example/milk' }, expand: false };
  expect(await read(MERGED, options)).toEqual(MERGED.filter((cells) => cells.length > 0));
});

test('gives a heading that spans the table to the rows below it', async () => {
  const rows = [
    ['name', 'price'],
    ['Dairy'],
    ['Milk', 1],
    ['Butter', 2],
    ['Spices'],
    ['Salt', 3],
    ['Mace', 4],
  ];
  expect(await read(rows, { merges: ['A2:B2', 'A5:B5'] })).toEqual([
    ['name', 'price', 'section'],
    ['Milk', 1, 'Dairy'],
    ['Butter', 2, 'Dairy'],
    ['Salt', 3, 'Spices'],
    ['Mace', 4, 'Spices'],
  ]);
});

test('adds the address of a link as a column, and keeps its text', async () => {
  const rows = [
    ['Our shop'],
    ['name', 'sku', 'price'],
    ['Oats', 'o', 4],
    ['Milk', 'm', 1],
    ['<c t="str"><f>HYPERLINK("https://shop.example/b","Butter")</f><v>Butter</v></c>', 'b', 2],
    ['<c><f>HYPERLINK("https://shop.example/"&amp;B6, "Salt, ""fine""")</f><v/></c>', 's', 3],
  ];
  const links = {
    A1: 'https://shop.example',
    A3: 'mailto:a@shop.example',
    A4: 'https://shop.example/m?a=1&amp;b=2',
  };
  const [title, ...table] = await read(rows, { links });
  expect(title).toEqual(['Our shop']);
  expect(readProposed(recordsOf(table))).toEqual([
    { name: 'Oats', sku: 'o', price: '4', url: null },
    { name: 'Milk', sku: 'm', price: '1', url: 'https://shop.example/m?a=1&b=2' },
    { name: 'Butter', sku: 'b', price: '2', url: 'https://shop.example/b' },
    { name: 'Salt, "fine"', sku: 's', price: '3', url: 'https://shop.example/s' },
  ]);
});

test('adds no column for a link that shows its address', async () => {
  const rows = [
    ['url', 'price'],
    ['https://shop.example/m', 1],
  ];
  expect(await read(rows, { links: { A2: 'https://shop.example/m' } })).toEqual(rows);
});

test('applies merges and links far down a long sheet', async () => {
  const rows = [['name', 'price'], ...Array.from({ length: 5000 }, (_, at) => [`Tea ${at}`, at]), ['', 7]];
  const found = await read(rows, { merges: ['A5001:A5002'], links: { A5001: 'https://shop.example/t' } });
  expect([found[0], found[1], found.at(-1)]).toEqual([
    ['name', 'price', 'name url'],
    ['Tea 0', 0, ''],
    ['Tea 4999', 7, 'https://shop.example/t'],
  ]);
});

test.each([
  ['<c><f>B2*1.2</f><v/></c>', '', NOT_COMPUTED],
  ['<c t="str"><f>B2*1.2</f></c>', '', NOT_COMPUTED],
  ['<c><f t="shared" si="0"/></c>', '', NOT_COMPUTED],
  ['<c><f>B2*1.2</f><v>0</v></c>', 'fullCalcOnLoad="1"', NOT_COMPUTED],
  ['<c><f>B2*1.2</f><v>6</v></c>', 'fullCalcOnLoad="1"', 6],
  ['<c><v>0</v></c>', 'fullCalcOnLoad="1"', 0],
  ['<c><f>B2-5</f><v>0</v></c>', '', 0],
  ['<c t="str"><f>""</f><v></v></c>', '', undefined],
])('reads the formula %s %s', async (formula, calculation, value) => {
  const [, row] = await read(
    [
      ['name', 'net', 'price'],
      ['Mug', 5, formula],
    ],
    { calculation },
  );
  expect(row[2]).toBe(value);
});

test('keeps a label that is merged downwards out of the row of units', async () => {
  const rows = [
    ['name', 'price', 'stock'],
    ['', '', 'pcs'],
    ['Mug', 1, 2],
    ['Pot', 2, 3],
  ];
  expect(await read(rows, { merges: ['A1:A2', 'B1:B2'] })).toEqual(rows);
});
