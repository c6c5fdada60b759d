import { expect, test } from 'vitest';
import { currencyOfColumn } from './column-currency.ts';
import { sqlSchema } from './schema.ts';

const tables = sqlSchema([
  { name: 'price', type: 'money', tracked: true },
  { name: 'shipping', type: 'money', tracked: true },
  { name: 'rating', type: 'number', tracked: true },
]);
const EUROS = "in_currency(price, price_currency, 'EUR', day)";
const IN_EUROS = { isAmount: true, code: 'EUR' };
const BY_ROW = { isAmount: true, column: 'price_currency' };
const NO_AMOUNT = { isAmount: false, column: 'price_currency' };

test.each([
  [`${EUROS} AS y`, 'y', IN_EUROS],
  [`${EUROS} AS price`, 'price', IN_EUROS],
  [`round(avg(${EUROS}), 2) "In (all) shops"`, 'In (all) shops', IN_EUROS],
  [`y: CAST(${EUROS} AS DOUBLE)`, 'y', IN_EUROS],
  [`* REPLACE (${EUROS} AS price)`, 'price', IN_EUROS],
  [`avg(${EUROS})`, `avg(in_currency(price, price_currency, 'EUR', "day"))`, IN_EUROS],
  [`avg(t.price) AS price FROM (SELECT ${EUROS} AS price FROM daily) t`, 'price', IN_EUROS],
  ['avg(price_eur) AS y', 'y', IN_EUROS],
  ['price * 1.17 AS in_euros', 'in_euros', IN_EUROS],
  ['price / per_euro(price_currency, day) AS y', 'y', { isAmount: true }],
  [
    'in_currency(price, price_currency, shipping_currency, day) AS y',
    'y',
    { isAmount: true, column: 'shipping_currency' },
  ],
  [`price AS y, ${EUROS} AS price`, 'y', BY_ROW],
  [`price -- ${EUROS} AS price\n`, 'price', BY_ROW],
  [`avg(price) FILTER (${EUROS} > 5) AS price_all`, 'price_all', BY_ROW],
  ['sum(price) / count(*) AS y', 'y', BY_ROW],
  ['max(shipping) AS y', 'y', { isAmount: true, column: 'shipping_currency' }],
  ['count(price) AS y', 'y', NO_AMOUNT],
  ['*', 'rating', NO_AMOUNT],
  ['100 * shipping / price AS pct', 'pct', { isAmount: false, column: 'shipping_currency' }],
])('the currency of SELECT %s', (select, name, expected) => {
  const columns = [name, 'price_currency', 'shipping_currency'].map((one) => ({ name: one }));
  expect(currencyOfColumn(name, columns, { sql: `SELECT ${select} FROM daily`, tables })).toEqual(expected);
});

test('a column named currency counts for converted amounts only if the query states it', () => {
  const of = (currency) =>
    currencyOfColumn('y', [{ name: 'y' }, { name: 'currency' }], {
      sql: `SELECT ${EUROS} AS y, ${currency} AS currency FROM daily`,
      tables,
    });
  expect(of('price_currency')).toEqual(IN_EUROS);
  expect(of("'EUR'")).toEqual({ isAmount: true, column: 'currency' });
});
