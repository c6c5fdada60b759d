import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { entriesOf, linesOf, read } from '../testing/files.ts';

const header = 'name,cost,note\n';
const [mugRow, potRow] = ['Mug,3.50,blue\n', 'Pot,12,red\n'];
const plain = header + mugRow + potRow;
const mug = { name: 'Mug', cost: '3.50', note: 'blue' };
const pot = { name: 'Pot', cost: '12', note: 'red' };

const savings = {
  semicolons: plain.replaceAll(',', ';'),
  tabs: plain.replaceAll(',', '\t'),
  pipes: plain.replaceAll(',', '|'),
  'a sep= line': `sep=~\n${plain.replaceAll(',', '~')}`,
  CR: plain.replaceAll('\n', '\r'),
  'mixed line ends': plain.replace('\n', '\r\n').trimEnd(),
  'quotes around everything': plain.replace(/[^,\n]+/g, '"$&"'),
  'a title': `Prices, March\n\n${plain}`,
  'a padded title': `Prices,,\n,,\n${plain}`,
  'export details': `Shop,Acme\nExported,2024-03-01\nURL,https://a.example\n${plain}`,
  comments: `# by me, today, at home, with care\n# v2\n${plain}`,
  'a row of groups': `Item,Item,Other\n${plain}`,
  'a repeated header': `${header}${mugRow}\ufeff${header}${potRow}`,
  'a second header in another order': `${header}${mugRow}note,name,cost\nred,Pot,12\n`,
  'blank rows': `\n${header}\n${mugRow}  \n,,\n${potRow},,,,\n`,
  'trailing separators': plain.replaceAll('\n', ',,\n'),
  'trailing separators below the header': `${header}Mug,3.50,blue,\nPot,12,red,\n`,
};

test.each(Object.keys(savings))('reads a table with %s', async (name) => {
  expect(await read(savings[name])).toEqual([mug, pot]);
});

test('keeps cells as written, and numbers rows by the line they start on', async () => {
  const text = 'id,price/value,text\r\n="007","1,299","a ""b""\r\nc"\r\n\r\n"=""08""",5" nail, "x,y"\r\n';
  expect(await entriesOf(text)).toEqual([
    { line: 2, record: { id: '007', 'price/value': '1,299', text: 'a "b"\r\nc' } },
    { line: 5, record: { id: '08', 'price/value': '5" nail', text: 'x,y' } },
  ]);
});

describe('headers', () => {
  const keysOf = async (text) => Object.keys((await read(text))[0]);

  test.each([
    [',a,a,a_2, b ,__proto__\n0,1,2,3,4,5\n', ['column_1', 'a', 'a_3', 'a_2', 'b', '__proto__']],
    ['name,2023,2024\nMug,3,4\nPot,5,6\n', ['2023', '2024', 'name']],
    ['상품명,가격\n와인,12000\n', ['상품명', '가격']],
    ['#,Ware,Preis\n1,Tasse,3\n', ['#', 'Ware', 'Preis']],
    ['Liste\nOrt,,Art\nUlm,x,Bad\nAue,y,See\n', ['Ort', 'column_2', 'Art']],
    ['Stand,2024-03-01\n\nWare,Preis\nTasse,3\nTopf,4\n', ['Ware', 'Preis']],
    ['Ware,Preis,\nTasse,3,x\nTopf,4,y\n', ['Ware', 'Preis', 'column_3']],
    ['url\nhttps://a.example/1\nhttps://a.example/2\n', ['url']],
    ['name, cost\nMug, 3\nPot, 4\n', ['name', 'cost']],
  ])('of %j', async (text, keys) => {
    expect(await keysOf(text)).toEqual(keys);
  });

  test('are made up where there are none, and decimal commas are no separators', async () => {
    expect(await read('Prices\nMug;3,50\nPot;Call us\nPan;12,00\nLid;€1,00\n')).toEqual([
      { column_1: 'Mug', column_2: '3,50' },
      { column_1: 'Pot', column_2: 'Call us' },
      { column_1: 'Pan', column_2: '12,00' },
      { column_1: 'Lid', column_2: '€1,00' },
    ]);
  });
});

describe('a faulty row', () => {
  const many = potRow.repeat(20);

  test.each([
    ['TV,1,299,black', 'More cells than the table has columns'],
    ['TV,1,299,', 'More cells than the table has columns'],
    ['TV,black', 'Fewer cells than the table has columns'],
    ['Retrying', 'Fewer cells than the table has columns'],
    ['"TV,1299,black', 'A quote is not closed'],
  ])('%s spoils no other', async (row, reason) => {
    for (const last of [mugRow, '"Mug",3.50,blue\n']) {
      expect(await read(`${header}${row}\n${many}${last}`)).toEqual([
        `2: ${reason}`,
        ...Array(20).fill(pot),
        mug,
      ]);
    }
  });

  test('with an unclosed quote does not swallow the rows up to an inch mark', async () => {
    expect(await linesOf(`${header}"TV,1,a\n${potRow.repeat(3)}TV 55",2,b\n`)).toEqual([2, 3, 4, 5, 6]);
  });

  test.each(['Sizes:\nred,green,blue\nS,M,L\nwool,silk,linen', 'Parts:\nA,1,"x"\nB,2,"y"\nC,3,"z"'])(
    'keeps a cell whose lines have as many separators as a row: %j',
    async (note) => {
      const text = `${plain}Hat,5,"${note.replaceAll('"', '""')}"\n${potRow}`;
      expect(await read(text)).toEqual([mug, pot, { name: 'Hat', cost: '5', note }, pot]);
    },
  );

  test('does not shift into the column of a trailing separator', async () => {
    expect((await read(`name,cost,\nMug,3,\nTV,1,299,\nPot,4,\n`))[1]).toMatch(/More cells/);
  });

  test.each(['Pan,4,"one\ntw', 'Pan,4,"on', 'Pan,4'])('%j at the end is a cut', async (row) => {
    expect(await read(plain + row)).toEqual([mug, pot, '4: The file is cut off']);
  });

  test('is not one that is short by habit', async () => {
    expect(await read(`${header}Mug,3.50\n${potRow}Pan,4`)).toEqual([
      { ...mug, note: '' },
      pot,
      { name: 'Pan', cost: '4', note: '' },
    ]);
  });

  test('of units is reported', async () => {
    expect(await read(`${header}-,(EUR),\n${potRow}`)).toEqual(['2: A row of units', pot]);
  });

  test('of totals is reported at the end, and a record elsewhere', async () => {
    expect(await read(`${header}Total,1,\n${potRow}Total,13,\n`)).toEqual([
      { name: 'Total', cost: '1', note: '' },
      pot,
      '4: A row of totals',
    ]);
  });
});

test.skipIf(lacksSharedData)('reads the 747 real flats', async () => {
  const flats = await read(readFileSync(sharedData('flats-pln/otodom.csv')));
  expect(flats.filter((flat) => flat.link?.startsWith('https://'))).toHaveLength(747);
  expect(flats).toHaveLength(747);
  expect(flats[0].price.replace(/\s/g, '')).toBe('485112');
  expect(flats[181].price.replace(/\s/g, '')).toBe('883552,80');
});

test('reads a row of many cells with line ends in linear time', async () => {
  const cell = `Mug\n${'x'.repeat(1000)}`;
  const names = Array.from({ length: 600 }, (_, at) => `note_${at}`);
  const [record] = await read(`${names}\n${names.map(() => `"${cell}"`)}\n`);
  expect(Object.values(record)).toEqual(names.map(() => cell));
}, 5000);
