/** One item's dates and prices, with no column that names it: `date,price`. */
import type { RawRecord } from '../../values.ts';
import {
  areSecondsApart,
  distanceFromPrice,
  holdsAmounts,
  holdsDates,
  isOnlyAPrice,
  keyIsOnly,
  keySays,
  mayNameAPrice,
  namesACurrency,
  namesAPrice,
  valuesAt,
  wordsOf,
} from './columns.ts';
import { readable } from './dates.ts';
import { keysIn } from './paths.ts';
import type { ShapeOf } from './shape.ts';

type OneItem = ShapeOf<'one-item'>;

const MAX_KEYS = 12;
const CLOCK = /^\d\d?:\d\d(?::\d\d)?$/;
const YEAR = /^(?:year|jahr|ano|anno|annee|rok|jaar)$/;
const MONTH = /^(?:month|monat|mes|mese|mois|miesiac|maand)$/;
const DETAIL =
  /^(?:notes?|comments?|remarks?|promo(?:tion)?|deal|status|on_sale|seller|weekday|day_of_week|open|high|low|adj_close|volume)$/;
/** A data frame's index, or a column of a file with no header. */
const UNNAMED = /^(?:column_\d+|unnamed_\d+|index|key|)$/;

export function guessOneItem(records: readonly RawRecord[], name: string): OneItem | undefined {
  const keys = keysIn(records);
  if (keys.length > MAX_KEYS || keys.some(namesTheItem)) return undefined;
  const date = keys.find((key) => !keySays(key, 'otherTime') && holdsDates(records, key));
  const month = date === undefined ? keys.find((key) => MONTH.test(wordsOf(key))) : undefined;
  const time = month === undefined ? date : keys.find((key) => YEAR.test(wordsOf(key)));
  if (time === undefined) return undefined;
  // Records that are seconds apart are one scrape, so their ids are of different items, even if they count from 1.
  if (keys.includes('id') && areSecondsApart(records, time)) return undefined;
  const others = keys.filter(
    (key) =>
      key !== time && key !== month && !countsRows(records, key) && valuesAt(records, [key]).length > 0,
  );
  const amounts = others.filter((key) => holdsAmounts(records, [key]));
  const isLone = (key: string) => amounts.length === 1 && (UNNAMED.test(wordsOf(key)) || namesACurrency(key));
  const [price] = amounts
    .filter((key) => namesAPrice(key) || mayNameAPrice(key) || isLone(key))
    .sort((a, b) => distanceFromPrice(a) - distanceFromPrice(b));
  if (price === undefined) return undefined;
  const isConstant = (key: string) => records.length > 2 && new Set(valuesAt(records, [key])).size === 1;
  const isClock = (key: string) => valuesAt(records, [key]).every((value) => CLOCK.test(String(value)));
  const details = others.filter((key) => key !== price);
  if (
    !details.every(
      (key) =>
        isDetail(key) ||
        isClock(key) ||
        (isConstant(key) && keySays(key, 'otherThing', 'measure', 'qualified')),
    )
  )
    return undefined;
  // Several rows of one time and shop are several items.
  const moments = [
    time,
    month ?? time,
    ...details.filter((key) => keySays(key, 'source', 'time') || isClock(key)),
  ];
  const distinct = new Set(records.map((record) => JSON.stringify(moments.map((key) => record[key])))).size;
  return distinct > records.length / 2
    ? { kind: 'one-item', name, time, price, ...(month && { month }) }
    : undefined;
}

export function readOneItem(record: RawRecord, shape: OneItem): RawRecord[] {
  const { [shape.time]: date, [shape.month ?? shape.time]: month, [shape.price]: price, ...others } = record;
  const time = shape.month === undefined ? date : `${date}-${month}`;
  const label = wordsOf(shape.price);
  // A label such as `price_cents` or `Price (EUR)` tells the recipe more than `price` would.
  const key = namesACurrency(shape.price)
    ? `price ${shape.price}`
    : UNNAMED.test(label) || mayNameAPrice(label)
      ? 'price'
      : shape.price;
  const details = Object.entries(others).filter(([other]) => !UNNAMED.test(wordsOf(other)) && other !== 'id');
  return [{ name: shape.name, [key]: price, ...Object.fromEntries(details), observed_at: readable(time) }];
}

const namesTheItem = (key: string) => keyIsOnly(key, 'name', 'product', 'sku', 'gtin', 'url');

function isDetail(key: string): boolean {
  return (
    keySays(key, 'currency', 'stock', 'soldOut', 'discount', 'charge') ||
    isOnlyAPrice(key) ||
    keyIsOnly(key, 'current', 'regular', 'qualified', 'tax') ||
    keyIsOnly(key, 'source', 'name') ||
    keyIsOnly(key, 'time', 'scraped', 'noise') ||
    DETAIL.test(wordsOf(key))
  );
}

export function countsRows(records: readonly RawRecord[], key: string): boolean {
  const first = Number(records[0]?.[key]);
  const mayCount = UNNAMED.test(wordsOf(key)) || (key === 'id' && records.length > 2);
  return (
    mayCount &&
    (first === 0 || first === 1) &&
    records.every((record, row) => Number(record[key]) === first + row)
  );
}
