/** What the first release made of these files, mistakes included. Stored imports depend on it. */
import { expect, test } from 'vitest';
import { entriesOf } from './testing/files.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');
const linesAndRecords = async (content) =>
  (await entriesOf(content, { format: undefined })).map(({ line, record, reason }) => [
    line,
    record ?? reason,
  ]);

test.each([
  ['UTF-16 with no mark', Buffer.from('{"a":"é"}\n', 'utf16le'), [[1, { a: 'é' }]]],
  ['Windows-1252', latin1('name,price\nMug,\xa34\n'), [[2, { name: 'Mug', price: '£4' }]]],
  [
    'UTF-8 above Latin-1',
    latin1('name,price\nCr\xc3\xa8me,1\nCaf\xe9,2\nP\xe2t\xe9,3\n'),
    [
      [2, { name: 'CrĂ¨me', price: '1' }],
      [3, { name: 'Café', price: '2' }],
      [4, { name: 'Pâté', price: '3' }],
    ],
  ],
  [
    'one line with a list',
    '{"title":"Welder","locations":[{"city":"Ulm"},{"city":"Aue"}]}\n',
    [
      [1, { title: 'Welder', city: 'Ulm' }],
      [2, { title: 'Welder', city: 'Aue' }],
    ],
  ],
  [
    'records and a page in one list',
    '[{"a":1},{"items":[{"a":2},{"a":3}]}]',
    [
      [1, { a: 1 }],
      [2, { a: 2 }],
      [3, { a: 3 }],
    ],
  ],
  [
    'records by id',
    '{"shop":"a","items":{"1":{"p":5},"2":{"p":7}}}',
    [
      [1, { shop: 'a', key: '1', p: 5 }],
      [2, { shop: 'a', key: '2', p: 7 }],
    ],
  ],
  [
    'a header of dates',
    'Ware,2023-05-01\nCup,5\n',
    [
      [1, { column_1: 'Ware', column_2: '2023-05-01' }],
      [2, { column_1: 'Cup', column_2: '5' }],
    ],
  ],
  [
    'a header with blank cells',
    'flat,rent,\nLoft,ask,Ulm\nAttic,7,Aue\n',
    [[3, { Loft: 'Attic', ask: '7', Ulm: 'Aue' }]],
  ],
  [
    'odd quotes',
    'name,price\n"Best" mug, "1,5"\n"Jug,2\nPan,3\n',
    [
      [2, { name: '"Best" mug', price: '1,5' }],
      [3, 'A quote is not closed'],
      [4, { name: 'Pan', price: '3' }],
    ],
  ],
])('%s', async (_, content, expected) => expect(await linesAndRecords(content)).toEqual(expected));

test('each block of text has its own encoding', async () => {
  const file = new Blob([latin1('name,price\nCaf\xe9,1\n'), 'Mug,1\n'.repeat(30_000), 'Crème,2\n']);
  const entries = await linesAndRecords(file);
  expect([entries[0][1].name, entries.at(-1)[1].name]).toEqual(['Café', 'Crème']);
});
