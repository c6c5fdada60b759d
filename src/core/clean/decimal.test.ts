import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../testing/shared-data.ts';
import { inferDecimal } from './decimal.ts';

test.each([
  [['1.217', '12,50'], undefined, ','],
  [['1.217', '1.234.567'], undefined, ','],
  [['1.217', '1.234,5'], undefined, ','],
  [['1.217', '0.125'], undefined, '.'],
  [['1.459', '1.5'], undefined, '.'],
  [['1,459 €', '1,52 €'], undefined, ','],
  [['337', '899', '1.217'], undefined, ','],
  [['9,900', '12,500'], undefined, '.'],
  [['$1,299'], undefined, '.'],
  [['19.990'], 'CLP', ','],
  [['Rp 5.000'], undefined, ','],
  [['1.250', '3.500'], 'KWD', '.'],
  [['R$ 1.299'], undefined, ','],
  [['249.000 €', '1.200 €'], undefined, ','],
  [['4,5 von 5', '3,9 von 5'], undefined, ','],
  [['1,250 kg', '0,5 kg'], undefined, ','],
  [['-33.868', '-33.87'], undefined, '.'],
])('%j in %s has the decimal mark %s', (texts, currency, decimal) => {
  expect(inferDecimal(texts, { currency })).toEqual({ decimal });
});

test.each([
  [['1.459', '1.519']],
  [['1.459', '2', '1.519']],
  [['1.459 €', '1.519 €']],
  [['1,459 €', '1,519 €']],
  [['$3.459']],
  [['1.217', '1,217']],
  [['1.217', '12,50', '12.50']],
  [['1.217', '899', '1500']],
])('%j cannot tell', (texts) => expect(inferDecimal(texts)).toEqual({ ambiguous: texts[0] }));

test('a column with no separators needs no decimal mark', () => {
  expect(inferDecimal(['12', '485 112', 'Call for price', ''])).toEqual({});
});

test.skipIf(lacksSharedData)('decides the real columns that have only three-digit groups', () => {
  const column = (bytes, name) =>
    String(bytes)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)[name] ?? '');
  const phones = readFileSync(sharedData('phones-brl/data.jsonl'));
  const wines = gunzipSync(readFileSync(sharedData('wines/observations.jsonl.gz')));
  expect(inferDecimal(column(phones, 'new_price_reais'))).toEqual({ decimal: ',' });
  expect(inferDecimal(column(phones, 'old_preco_reais'))).toEqual({ decimal: ',' });
  expect(inferDecimal(column(wines.subarray(0, wines.indexOf('\n', 50_000)), '가격'))).toEqual({
    decimal: '.',
  });
});
