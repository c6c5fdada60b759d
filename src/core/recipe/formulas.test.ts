import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { plainText } from '../values.ts';
import { withFieldRenamed } from './edit.ts';
import { parseRecipe } from './parse.ts';
import { recordReader } from './reader.ts';

const FIELDS = {
  sku: { from: 'sku', type: 'text' },
  name: { from: 'name', type: 'text' },
  price: { from: 'price', type: 'money' },
  was: { from: 'was', type: 'money' },
  area: { from: 'area', type: 'number' },
  'm² (net)': { from: 'area', type: 'number' },
  posted: { from: 'posted', type: 'time' },
  none: { from: 'none', type: 'number' },
  promotion: { from: 'promotion', type: 'text' },
};
const RECORD = {
  sku: 'A-7',
  name: 'Oil 6 x 25 cl',
  price: '€3.29',
  was: '€4.70',
  area: 43.5,
  posted: '2024-03-31 00:30',
  promotion: '3 for 2',
};
const FILE = { name: 'shop.jsonl', modified: 0, fallbackSource: 'shop' };

const recipeWith = (fields, settings) => ({
  name: 'shop',
  key: ['sku'],
  zone: 'Europe/Berlin',
  fields: { ...FIELDS, ...fields },
  ...settings,
});
const read = (recipe, record = {}, file = {}) =>
  recordReader(parseRecipe(recipe))({ ...FILE, ...file })({ ...RECORD, ...record })[0];

function resultOf(formula, type, record, file) {
  const { values, flaws } = read(recipeWith({ result: { type, formula } }), record, file);
  return flaws[0]
    ? `${flaws[0].reason}: ${flaws[0].text}`
    : values.at(-1) === null
      ? null
      : plainText(values.at(-1), type);
}

test.each([
  ['price / area', 'money', '0.0756 EUR'],
  ['Price / `m² (net)`', 'money', '0.0756 EUR'],
  ['price / 3 * 3', 'money', '3.29 EUR'],
  ['price * 1.19 - 0.1 - 0.2', 'money', '3.6151 EUR'],
  ['-price / 8', 'money', '-0.4113 EUR'],
  ['0.1 + 0.2 == 0.3', 'boolean', 'true'],
  ['1 / 2 + 7 % 4', 'number', '3.5'],
  ['round(100 * (1 - price / was))', 'number', '30'],
  ['round(price, 1)', 'money', '3.3 EUR'],
  ['floor(-area) + ceil(area) + abs(-1) + round(1250, -2)', 'number', '1301'],
  ['min(none, was, price)', 'money', '3.29 EUR'],
  ['price + none', 'money', null],
  ['price + (none ?? 1)', 'money', '4.29 EUR'],
  ["none > 1 ? 'big' : 'small'", 'text', null],
  ['none > 1 or area > 1', 'boolean', 'true'],
  ['none > 1 && area > 1', 'boolean', null],
  ['none == null and not (area <> 43.5)', 'boolean', 'true'],
  ['if(area = 0, price / area)', 'money', null],
  ["join(' / ', lower(sku), none, area)", 'text', 'a-7 / 43.5'],
  ["'https://Shop.example/p/' + sku + '?utm_source=x'", 'url', 'https://shop.example/p/A-7'],
  ["replace(upper(left(name, 3)), 'I', 'i') + right(name, 2) + part(sku, '-', -1)", 'text', 'OiLcl7'],
  ["contains(name, 'OIL') && !starts_with(name, 'x') && matches(name, 'CL$')", 'boolean', 'true'],
  [String.raw`capture(name, '(\d+) cl') * capture(name, "(\\d) (x)", 1)`, 'number', '150'],
  ["capture(name, 'kg')", 'text', null],
  ["money('1.299,50 zł')", 'money', '1299.5 PLN'],
  ["money(number(price) * 2, 'usd')", 'money', '6.58 USD'],
  ['area', 'money', '43.5'],
  ["join('-', year(posted), month(posted), day(posted), weekday(posted))", 'text', '2024-3-31-7'],
  ['add_days(date(posted), 1)', 'time', '2024-03-31T22:00:00.000Z'],
  ["days_between(date(2024, 'Feb', 28), posted)", 'number', '32'],
  ["posted >= '2024-03-31'", 'boolean', 'true'],
  ['deal_price(price, promotion)', 'money', '2.1933 EUR'],
  ['price / pack_size(promotion, name)', 'money', '2.1933 EUR'],
  ['pack_unit(name)', 'text', 'l'],
  ['price / (area - 43.5)', 'money', 'the formula failed: it divides by zero'],
  ["price - money('$1')", 'money', 'the formula failed: EUR and USD are different currencies'],
  ['name * 2', 'number', 'the formula failed: "Oil 6 x 25 cl" is not a number'],
  ["price / (sku == 'x' ? '1' : '1.250 m²')", 'money', expect.stringContaining('can be read two ways')],
  ['price * 1e15', 'money', 'amount too large: 3290000000000000'],
  ['add_days(posted, area * 2e9)', 'time', 'the formula failed: a date is out of range'],
])('%s', (formula, type, expected) => {
  expect(resultOf(formula, type)).toEqual(expected);
});

test.each([
  ['price / aera', 'at character 9, the recipe has no field "aera"'],
  ['price / (area', 'at character 14, unclosed ('],
  ['price * 1,5', 'at character 11, an operator such as'],
  ['price + now()', 'at character 9, there is no function "now"'],
  ['constructor(1)', 'there is no function'],
  ['name.length', 'at character 1, only fields'],
  ['sku + area', '+ takes a number and a number, or text and text, and is given text and a number'],
  ['area ? 1 : 2', 'at character 1, a condition is needed'],
  ["area > 1 ? 1 : 'a'", 'at character 16, this is text'],
  ["capture(name, '(a')", 'at character 15, the pattern cannot be read'],
  ['capture(name, sku)', 'a pattern in quotes'],
  ["matches(name, '(a|b){1000}')", 'the pattern is too large'],
  ['price * (1 / 0)', 'it divides by zero'],
  ['price * result', 'at character 9, "result" cannot be worked out from itself'],
  ['posted', 'gives a time, so its type cannot be money'],
  [`${'('.repeat(600)}1${')'.repeat(600)}`, 'limit of 1000 characters'],
])('%s is refused', (formula, message) => {
  expect(() => resultOf(formula, 'money')).toThrow(message);
});

test('a pattern that would backtrack, and a text that would grow, both end', () => {
  const name = `${'a'.repeat(5000)}!`;
  expect(resultOf("capture(name, '^(a+)+$')", 'text', { name })).toBe(null);
  expect(resultOf("replace(name, 'a', name)", 'text', { name })).toMatch('longer than');
});

test('money is exact', () => {
  const recipe = parseRecipe(
    recipeWith({ result: { type: 'money', formula: '(price * area + was) / area - was / area' } }),
  );
  const readOne = recordReader(recipe)(FILE);
  const amount = fc.bigInt(101n, 10n ** 17n).map((units) => plainText(`${units}`, 'money'));
  const property = fc.property(
    amount,
    amount,
    fc.double({ min: 1e-6, max: 1e9, noNaN: true }),
    (price, was, area) => {
      const [{ values }] = readOne({ ...RECORD, price, was, area });
      expect(values.at(-1)).toBe(values[2]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

describe('a computed field', () => {
  test("has the source's currency, and a mended decimal mark, where the price does", () => {
    const file = { currencyFor: () => 'PLN', shifts: { price: 2 } };
    expect(resultOf('price / 2', 'money', { price: '500' }, file)).toBe('2.5 PLN');
  });

  test('stays free where the price is', () => {
    expect(
      read(recipeWith({ half: { type: 'money', formula: 'price / 2' } }), { price: 'Free' }).values.at(-1),
    ).toBe('free');
  });

  test('may use one that comes after it, but not in a circle', () => {
    const fields = (formula) => ({ a: { type: 'number', formula: 'b * 2' }, b: { type: 'number', formula } });
    expect(read(recipeWith(fields('area + 1'))).values.slice(-2)).toEqual([89, 44.5]);
    expect(() => read(recipeWith(fields('a')))).toThrow('from itself');
  });

  const identity = recipeWith(
    {
      code: { type: 'text', formula: "part(sku, '-', 2)" },
      url: { type: 'url', formula: "'https://www.shop.example/' + code" },
      at: { type: 'time', formula: 'add_days(posted, 1 / area)' },
    },
    { key: ['code'], time: 'at' },
  );

  test('serves as the key, the time and the address that gives the source', () => {
    expect(read(identity, { area: 1 })).toMatchObject({
      key: '7',
      source: 'shop.example',
      time: Date.parse('2024-03-31T22:30Z'),
    });
    expect(read(identity, { area: 0 }).rejected).toMatchObject({ field: 'at', text: 'it divides by zero' });
  });

  test('follows a new name of a field', () => {
    const renamed = [
      ['posted', 'when posted'],
      ['at', 'scraped'],
      ['sku', 'part'],
    ].reduce((recipe, names) => withFieldRenamed(recipe, ...names), identity);
    expect(read(renamed, { area: 1 })).toEqual(read(identity, { area: 1 }));
  });

  test('rejects a record if it is required and empty', () => {
    expect(read(recipeWith({ x: { type: 'number', formula: 'none', required: true } })).rejected.field).toBe(
      'x',
    );
  });

  test('fails on each record if a merge has taken away what it uses', () => {
    const [{ flaws }] = recordReader(recipeWith({ x: { type: 'number', formula: 'gone' } }))(FILE)(RECORD);
    expect(flaws).toMatchObject([{ field: 'x', text: expect.stringContaining('no field "gone"') }]);
  });
});
