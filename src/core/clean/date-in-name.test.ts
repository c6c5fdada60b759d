import { describe, expect, test } from 'vitest';
import { dateInName, format1DateIn, spellDate } from './date-in-name.ts';
import { rows } from './testing/rows.ts';
import { readTime } from './time.ts';

const utc = (time) => Date.parse(`${time}Z`);
const dateIn = (name) => dateInName(name, Date.UTC(2025, 5, 1));

describe.each([
  ['format 1', (name, options) => readTime(format1DateIn(name), options)],
  [
    'today',
    (name, options) => readTime(dateIn(name)?.isGuess === false ? spellDate(dateIn(name)) : null, options),
  ],
])('a full date, as %s reads it', (_, timeInName) => {
  test.each(
    rows(`
    shop-2024-05-01.jsonl.gz => 2024-05-01T00:00
    shop_2024_5_1.csv => 2024-05-01T00:00
    shop20240501.csv => 2024-05-01T00:00
    2024-05-01/shop.jsonl => 2024-05-01T00:00
    2024/05/01/x.csv => 2024-05-01T00:00
    2024/05/01/1430.csv => 2024-05-01T14:30
    year=2024/month=05/day=01/hour=14/part-0.parquet => 2024-05-01T14:00
    backup-2025-01-01/shop-2024-05-01.csv => 2024-05-01T00:00
    2024-05-01T14-30-15+00-00.jl => 2024-05-01T14:30:15
    2024-05-01T14:30:15+02:00.jl => 2024-05-01T12:30:15
    dataset_shop_2024-05-01_14-30-15-123.json => 2024-05-01T14:30:15.123
    shop_20240501_143015.csv => 2024-05-01T14:30:15
    20240501143015.csv => 2024-05-01T14:30:15
    20240501T1430Z.csv => 2024-05-01T14:30
    2024-05-01T14.jsonl => 2024-05-01T14:00
    shop_2024-05-01_14.jsonl => 2024-05-01T00:00
    Export 2024-05-01 at 2.30.15 PM.csv => 2024-05-01T14:30:15
    shop-2024-05-01 (1).csv => 2024-05-01T00:00
    20240501143015123.csv => 2024-05-01T14:30:15.123
    2024-05-01_2024-05-07.csv => 2024-05-01T00:00
    shop 31.05.2024.csv => 2024-05-31T00:00
    shop_05-31-2024.csv => 2024-05-31T00:00
    shop_31052024.csv => 2024-05-31T00:00
    shop-1-May-2024.csv => 2024-05-01T00:00
    May 1, 2024.csv => 2024-05-01T00:00
    2024年5月1日.csv => 2024-05-01T00:00
    shop-1714573815.json => 2024-05-01T14:30:15
    shop-1714573815123.json => 2024-05-01T14:30:15.123`),
  )('%s is %s', (name, time) => expect(timeInName(name)).toBe(utc(time)));

  test.each(
    rows(`
    products.jsonl
    000000001.json
    top-2024.csv
    shop-v1.2.3.csv
    item-1714573815.json
    4006381333931.json
    9920240501.json
    20240501999999.json
    sku20240501.json
    a3f20240501bc9e7d1.json
    20240501-aaaa-4bbb-8ccc-123456789abc.json
    2024-13-45.csv`),
  )('%s has no date', (name) => expect(timeInName(name)).toBeNull());

  test('an ambiguous date needs the order, and a time takes the zone', () => {
    expect(timeInName('shop-01-05-2024.csv')).toBeUndefined();
    expect(timeInName('shop-01-05-2024.csv', { order: 'dmy', zone: 'Asia/Tokyo' })).toBe(
      utc('2024-04-30T15:00'),
    );
  });
});

test.each(
  rows(`
  flats_2023_08.csv => 2023-08-01
  202308.csv => 2023-08-01
  listings_03_2024.csv => 2024-03-01
  preise_märz_2024.xlsx => 2024-03-01
  ceny_sierpień_2023.csv => 2023-08-01
  2024/March/offers.csv => 2024-03-01
  2024/03/offers.csv => 2024-03-01
  year=2024/month=3/x.csv => 2024-03-01
  2024-W12.csv => 2024-03-18
  Q2 2024.csv => 2024-04-01
  Preise 27.03.24.csv => 2024-03-27
  p_240327.csv => 2024-03-27
  27Mar24.csv => 2024-03-27
  preise27032024.csv => 2024-03-27
  27032024_1430.csv => 2024-03-27 14:30:00
  27-03-2024_10-12.csv => 2024-03-27 10:12:00
  2024-03/27.03.csv => 2024-03-27
  backup-2025-01-01/Preise 27.03.24.csv => 2024-03-27
  2024-04-02/report-2024-03.csv => 2024-04-02
  Preise 03.04.24.csv => 03/04/24
  p_03042024.csv => 03/04/2024`),
)('%s is surely dated %s', (name, text) => {
  expect([spellDate(dateIn(name)), dateIn(name).isGuess]).toEqual([text, false]);
});

test.each(
  rows(`
  p_0327.csv => 2025-03-27
  march.csv => 2025-03-01
  october.csv => 2024-10-01
  kw12.csv => 2025-03-17
  listings_2024.csv => 2024-01-01`),
)('%s may be dated %s', (name, text) => {
  expect([spellDate(dateIn(name)), dateIn(name).isGuess]).toEqual([text, true]);
});

test.each(['part-0101.csv', 'decathlon.csv', 'v1.10.22.csv', 'rtx_3080.csv', 'shop_12.csv', 'out (12).csv'])(
  '%s has nothing like a date',
  (name) => expect(dateIn(name)).toBeUndefined(),
);

test('format 1 found no date in a month or a short year', () => {
  expect(['flats_2023_08.csv', 'Preise 27.03.24.csv'].map(format1DateIn)).toEqual([undefined, undefined]);
});
