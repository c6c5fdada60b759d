import { expect, test } from 'vitest';
import { plainText } from '../../core/values.ts';
import { openShop } from '../testing/harness.ts';

const HEADER = ['sku', 'name', 'price', 'stock', 'date'];
const ROWS = [
  ['007', 'Café crème mug', 24.99, true, '2024-03-01T09:30:00'],
  ['A-2', 'Oak table, large', 1299.5, true, '2024-03-01T09:30:00'],
  ['007', 'Café crème mug', 23.99, true, '2024-03-15T18:00:00'],
  ['A-2', 'Oak table, large', 1299.5, false, '2024-03-15T18:00:00'],
];
const RECORDS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));

const respelt = (change) => RECORDS.map((record) => ({ ...record, ...change(record) }));
const pricedIn = (locale) =>
  respelt(({ price }) => ({ price: price.toLocaleString(locale, { minimumFractionDigits: 2 }) }));
const dated = (spelling) =>
  respelt(({ date }) => ({ date: date.replace(/(....)-(..)-(..)T(.....).*/, spelling) }));
const serialOf = (date) => Date.parse(`${date}Z`) / 86_400_000 + 25_569;

function csv(records, separator = ',', lineEnd = '\n') {
  const quoted = (cell) => (String(cell).includes(separator) ? `"${cell}"` : cell);
  const rows = [Object.keys(records[0]), ...records.map(Object.values)];
  return rows.map((cells) => cells.map(quoted).join(separator) + lineEnd).join('');
}

const lines = (records, lineEnd = '\n') => records.map((record) => JSON.stringify(record) + lineEnd).join('');
const columns = Object.fromEntries(HEADER.map((name, at) => [name, { ...ROWS.map((row) => row[at]) }]));

const SAVINGS = {
  'plain CSV': csv(RECORDS),
  'German Excel': Buffer.from(csv(pricedIn('de'), ';', '\r\n'), 'latin1'),
  "Excel's Unicode text": Buffer.from(`\ufeff${csv(pricedIn('fr'), '\t', '\r\n')}`, 'utf16le'),
  'a title and blank rows': `Price list\n\n${csv(pricedIn('en'), ',', '\n\n')}`,
  'an appended CSV': csv(RECORDS.slice(0, 2)) + csv(RECORDS.slice(2)),
  'hashed CSS classes as headers': csv(RECORDS).replace('name,price', '_4rR01T,_30jeq3'),
  'the day first': csv(dated('$3/$2/$1 $4')),
  'the month first': csv(dated('$2/$3/$1 $4')),
  'serial dates': csv(respelt(({ date }) => ({ date: serialOf(date).toFixed(6) }))),
  'date and time apart': csv(respelt(({ date }) => ({ date: date.slice(0, 10), time: date.slice(11) }))),
  'stock in words': csv(respelt(({ stock }) => ({ stock: stock ? 'Auf Lager' : 'Nicht auf Lager' }))),
  'pretty JSON with a BOM': `\ufeff${JSON.stringify(RECORDS, null, 2)}`,
  'wrapped JSON': JSON.stringify({ products: pricedIn('de-CH') }),
  "pandas' JSON": JSON.stringify(columns),
  'JSONL with CRLF': lines(RECORDS, '\r\n'),
  'JSONL with epoch times': lines(respelt(({ date }) => ({ date: Date.parse(`${date}Z`) }))),
};

test.each(Object.keys(SAVINGS))('the same history comes from %s, with no recipe given', async (name) => {
  const shop = await openShop();
  await shop.addUnaided(new File([SAVINGS[name]], 'scrape'));
  const { history, problems } = await shop.tables();
  const rows = history.map(({ key, name, price, in_stock, observedAt }) => [
    key,
    name,
    Number(plainText(price, 'money')),
    in_stock,
    new Date(observedAt).toISOString().slice(0, 19),
  ]);
  expect(rows).toEqual([ROWS[0], ROWS[2], ROWS[1], ROWS[3]]);
  expect(problems).toEqual([]);
});

test.each([
  [csv(dated('$2/$3/$1').slice(0, 2)), '"03/01/2024" could put the day or the month first'],
  [csv(respelt(() => ({ price: '1.299' }))), '"1.299" could have a decimal mark or a thousands separator'],
])('a file that can be read two ways is refused with the cause', async (text, cause) => {
  const shop = await openShop();
  await expect(shop.addUnaided(new File([text], 'scrape'))).rejects.toThrow(cause);
});
