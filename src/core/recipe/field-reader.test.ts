import { describe, expect, test } from 'vitest';
import { fieldReader } from './field-reader.ts';
import { REASONS } from './flaws.ts';

const read = (type, raw, settings = {}, others = {}) =>
  fieldReader('x', { from: 'x', type, ...settings }, {})({ x: raw, ...others });
const flaw = (reason, value = null) => ({ value, flaw: expect.objectContaining({ field: 'x', reason }) });

describe('money', () => {
  test.each([
    ['$24.9', {}, '249000 USD'],
    ['24.90', { currency: 'USD' }, '249000 USD'],
    [1.217, { decimal: ',' }, '12170'],
    [{ $numberDecimal: '1.217' }, { decimal: ',' }, '12170'],
    [0.1 + 0.2, {}, '3000'],
    [0.1 + 0.2 - 0.3, {}, '0'],
    [19.990000000000002, {}, '199900'],
    ['3.333333', {}, '33333'],
    ['0.0002', {}, '2'],
    [0.0001 + 0.0002, {}, '3'],
    ['0.012345', {}, '123'],
    ['$0.00014', {}, flaw(REASONS.tooSmall)],
    ['-0.00125', {}, flaw(REASONS.tooSmall)],
    [1e-7, {}, flaw(REASONS.tooSmall)],
    ['1.00005', {}, '10001'],
    ['-1.000049', {}, '-10000'],
    ['99999999999999.9999', {}, '999999999999999999'],
    ['24,99', { decimal: '.' }, '249900'],
    ['$5', { currency: 'CAD' }, '50000 CAD'],
    ['$5', { currency: 'EUR' }, '50000 USD'],
    ['5 kr', { currency: 'ISK' }, '50000 ISK'],
    ['¥5', { currency: 'EUR' }, '50000'],
    ['5 €', { currency: 'PLN' }, '50000 EUR'],
    ['Free', { currency: 'EUR' }, 'free EUR'],
    [{ value: 5, currency: '$' }, { currency: 'AUD' }, '50000 AUD'],
    [{ amount: '5,50', currencyCode: 'eur' }, { currency: 'AUD' }, '55000 EUR'],
    [{ centAmount: 1999, currencyCode: 'EUR', fractionDigits: 2 }, {}, '199900 EUR'],
    [['$', '12', '.99'], {}, '129900 USD'],
    [['12.99', '15.99'], {}, '129900'],
    [['12', '150'], {}, '120000'],
    [{ value: null, currency: 'EUR' }, {}, null],
    ['N/A', {}, null],
    ['Call for price', {}, flaw(REASONS.money)],
    [true, {}, flaw(REASONS.money)],
    [{ amount: 1999, divisor: 100 }, {}, '199900'],
    [{ amount: 1999, divisor: 3 }, {}, flaw(REASONS.money)],
    [{ amount: 1999, precision: 2 }, {}, flaw(REASONS.money)],
    ["{'value': 32.0, 'currency': 'EUR', 'note': None}", {}, '320000 EUR'],
    ['You save $5', {}, '50000 USD'],
    ['99999999999999.99995', {}, flaw(REASONS.tooLarge)],
    [1e21, {}, flaw(REASONS.tooLarge)],
    ['$28.00 $12.61', {}, flaw(REASONS.severalPrices, '280000 USD')],
    ['$12.61 $28.00', {}, '126100 USD'],
  ])('%j with %j', (raw, settings, value) => expect(read('money', raw, settings)).toEqual(value));

  test.each([
    ['5', 'GBP', '50000 GBP'],
    ['5 €', 'GBP', '50000 EUR'],
    ['$5', 'MXN', '50000 MXN'],
    ['5', '$', '50000 CAD'],
    ['5', '', '50000 CAD'],
    ['5', 'points', flaw(REASONS.currency, '50000')],
  ])('%s with the currency cell %j', (raw, unit, value) => {
    expect(read('money', raw, { currency: 'CAD', currencyFrom: 'unit' }, { unit })).toEqual(value);
  });

  test.each([
    ['1.217', '90', '12179000'],
    ['1,299.', '99', '12999900'],
    [12, 5, '120500'],
    ['12', ',5', '125000'],
    ['12', null, '120000'],
    ['12', ',-', '120000'],
    [null, '99', null],
    ['12', '999', flaw(REASONS.money)],
    ['12.50', '99', flaw(REASONS.money)],
  ])('%j with the cents %j', (raw, cents, value) => {
    expect(read('money', raw, { centsFrom: 'cents' }, { cents })).toEqual(value);
  });
});

test.each([
  ['text', ' 007 ', '007'],
  ['text', 'N/A', 'N/A'],
  ['text', ' ', null],
  ['text', 12.5, '12.5'],
  ['text', false, 'false'],
  ['text', ['Home', ' ', 'Mugs '], 'Home, Mugs'],
  ['json', { b: [{ d: 1, c: 2 }], a: null }, '{"a":null,"b":[{"c":2,"d":1}]}'],
  ['json', undefined, null],
  ['url', ['', 'https://a.example/1#x'], 'https://a.example/1'],
  ['url', 'no link', flaw(REASONS.url)],
  ['number', '9007199254740993', flaw(REASONS.number)],
  ['time', 'soon', flaw(REASONS.time)],
])('%s from %j', (type, raw, value) => expect(read(type, raw)).toEqual(value));

test('invert flips what is known', () => {
  const inverted = (raw) => read('stock', raw, { invert: true });
  expect([true, 'no', null].map(inverted)).toEqual([false, true, null]);
});

test('a flaw shows the start of a long value', () => {
  expect(read('money', 'x'.repeat(5000)).flaw.text).toBe(`${'x'.repeat(200)}…`);
});

describe('a code that a spreadsheet rounded', () => {
  const code = (name, raw, key = []) => fieldReader(name, { from: 'x', type: 'text' }, { key })({ x: raw });
  const rounded = (value) => ({ value, flaw: expect.objectContaining({ reason: REASONS.rounded }) });

  test.each(['5.90123E+12', '5,9E+12', '5901230000000'])('is no barcode: %s', (raw) => {
    expect(code('gtin', raw)).toEqual(rounded(null));
  });

  test('is a problem, but stays, in a key or an ordinary field', () => {
    expect(code('gtin', '5.90123E+12', ['gtin'])).toEqual(rounded('5.90123E+12'));
    expect(code('order', '1.2e+11')).toEqual(rounded('1.2e+11'));
  });

  test.each(['5901234123457', '12E45', 'E+12', '5.901234123457E+12'])('is not %s', (raw) => {
    expect(code('gtin', raw)).toBe(raw);
  });
});

test('an amount too small to keep is a problem, but stays rounded in a key', () => {
  const fee = (key) => fieldReader('fee', { from: 'x', type: 'money' }, { key })({ x: '$0.00014' });
  expect(fee([])).toMatchObject({ value: null, flaw: { reason: REASONS.tooSmall } });
  expect(fee(['fee'])).toMatchObject({ value: read('money', '$0.0001'), flaw: { reason: REASONS.tooSmall } });
});
