import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../testing/shared-data.ts';
import { ratesFrom, spanOf } from './quotes.ts';
import { readQuotes } from './read.ts';
import { dayAt, rowsOf, tableOf } from './testing/tables.ts';

const read = (text) => readQuotes(new Blob([text]));
const rowsOn = (date, rates = {}) => rowsOf({ [date]: rates });
const inLocale = (locale) =>
  rowsOn('2024-03-15').map((cells) => cells.map((cell) => cell.toLocaleString(locale)));

const SAVINGS = {
  'the history': tableOf(rowsOn('2024-03-15')),
  'the daily file': tableOf(rowsOn('15 March 2024'), ', '),
  'German Excel': tableOf(inLocale('de'), ';').replace('2024-03-15', '15.03.2024'),
  'French Excel': tableOf(inLocale('fr'), ';').replace('2024-03-15', '15/03/2024'),
  'American Excel': tableOf(inLocale('en'), '\t').replace('2024-03-15', '15-Mar-24'),
  exponents: tableOf(rowsOn('2024-03-15', { IDR: '1.70005E+04' })),
  'a serial date': tableOf(rowsOn('45366')),
  'a title and a note': `Reference rates\n\n${tableOf(rowsOn('2024-03-15'))}\nSource: ECB\n`,
};

test.each(Object.keys(SAVINGS))('the same rates come from %s', async (name) => {
  const [codes, rates] = rowsOn('2024-03-15').map((cells) => cells.slice(1));
  expect([...(await read(SAVINGS[name]))]).toEqual(
    codes.map((code, at) => [code, { days: [dayAt('2024-03-15')], perEuro: [rates[at]] }]),
  );
});

test('a day on which a currency was not quoted gives it no rate', async () => {
  const quotes = await read(tableOf(rowsOf({ '2024-03-15': { USD: 'N/A', GBP: '' }, '2024-03-14': {} })));
  expect(['USD', 'GBP', 'JPY'].map((code) => quotes.get(code).days.length)).toEqual([1, 1, 2]);
});

test.each([
  [tableOf(rowsOn('03/04/2024')), '"03/04/2024" could put the day or the month first'],
  [tableOf(rowsOn('2024-02-30')), '"2024-02-30" on line 2 is not a date'],
  [tableOf(rowsOn('2024-03-15', { USD: '01. Jan' })), '"01. Jan" on line 2 is not a rate in USD'],
  [tableOf(rowsOn('2024-03-15', { USD: 0 })), '"0" on line 2 is not a rate in USD'],
  [tableOf(rowsOn('2024-03-15', { DKK: 74.727 })), '"74.727" on line 2 is not a rate in DKK per euro'],
  [`${tableOf(rowsOn('2024-03-15'))}2024-03-14,1.2`, 'Line 3 cannot be read'],
  ['Date,USD\n2024-03-15,"1,170"\n', '"1,170" could have a decimal mark or a thousands separator'],
  ['Date,EUR,GBP\n2024-03-15,0.9,0.8\n', 'It is not a table of rates'],
  ['Date,SKU,QTY\n2024-03-15,12,3\n', 'It is not a table of rates'],
  ['{"base":"USD","rates":{"2024-03-15":{"GBP":0.8}}}', 'It is not a list of daily rates per euro'],
])('a file that cannot be trusted is refused with the cause (%#)', (text, cause) =>
  expect(read(text)).rejects.toThrow(cause),
);

test.skipIf(lacksSharedData)('the bank’s two files agree on their last day', async () => {
  const history = await read(await readFile(sharedData('ecb/eurofxref-hist.csv')));
  const daily = await read(await readFile(sharedData('ecb/eurofxref.csv')));
  const lastDay = dayAt('2026-04-13');
  expect(spanOf(history)).toEqual({ firstDay: dayAt('1999-01-04'), lastDay });
  expect([history.size, daily.size]).toEqual([41, 29]);
  const rates = ratesFrom([history], []);
  for (const [code, series] of daily)
    expect(series).toEqual({ days: [lastDay], perEuro: [rates.factor('EUR', code, lastDay)] });
  expect(rates.factor('EUR', 'USD', dayAt('2026-04-12'))).toBe(1.1711);
});
