/** Keys that are items' names: `{"Tea": 1.5, "Milk": 0.99}`, or `date,Tea,Milk` with a row per date. */
import { readStock } from '../../clean/stock.ts';
import { isMissing } from '../../clean/text.ts';
import type { Concept } from '../../propose/labels.ts';
import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import {
  areSecondsApart,
  holdsDates,
  isAmount,
  isOnlyAPrice,
  keyIsOnly,
  keySays,
  mostly,
  namesACurrency,
  valuesAt,
  wordsOf,
} from './columns.ts';
import { elementsOf } from './dated-list.ts';
import { readable } from './dates.ts';
import { countsRows } from './one-item.ts';
import { keysIn } from './paths.ts';
import { type Piece, Unusable } from './piece.ts';
import { elementKeys, readPriceList } from './price-list.ts';
import type { ShapeOf } from './shape.ts';

type PricePerName = ShapeOf<'price-per-name'>;

const CELLS_CHECKED = 300;
const FIGURES: Concept[] = [
  'price',
  'money',
  'current',
  'regular',
  'charge',
  'tax',
  'qualified',
  'discount',
  'cents',
  'measure',
  'noise',
  'stock',
  'id',
  'digits',
  'product',
];
const MEASUREMENT =
  /^(?:column_\d+|[a-z]|open|close|low|min|mean|median|total|sum|value|temp(?:erature)?|humidity|pressure|wind|rain|clicks|impressions|visitors|users|sessions|revenue|profit|errors|time|timestamp|day|month|week|weekday|hour|bid|ask)$/;

export function guessPricePerName(records: readonly RawRecord[]): PricePerName | undefined {
  const keys = keysIn(records);
  // An ordinary record has a name or a price of its own.
  if (keys.some((key) => key !== 'key' && keyIsOnly(key, 'name', 'sku', 'gtin'))) return undefined;
  const time = keys
    .slice(0, 3)
    .concat(keys.slice(3).filter((key) => keyIsOnly(key, 'time', 'scraped', 'written')))
    .find((key) => !keySays(key, 'otherTime') && holdsDates(records, key));
  if (records.length > 1 && keys.some((key) => key !== time && tellsRowsApart(records, key, time)))
    return undefined;
  const shared = keys.filter((key) => key !== time && isShared(records, key));
  const rest = keys.filter((key) => key !== time && !shared.includes(key));
  const [only = ''] = rest;
  const isWrapped =
    rest.length === 1 &&
    /price|product|item|data|menu/i.test(only) &&
    records.every((record) => isObject(record[only]));
  const outer = isWrapped ? records.map((record) => record[only]).filter(isObject) : records;
  const labels = isWrapped ? keysIn(outer) : rest;
  const groups = records.length === 1 ? labels.map((label) => outer[0]?.[label]) : [];
  const grouped =
    groups.length > 1 && groups.every((group) => isObject(group) && !datedKeys(group)) && areNames(labels);
  const maps = grouped ? groups.filter(isObject) : outer;
  const names = grouped ? keysIn(maps) : labels;
  if (names.length < (time === undefined ? 2 : 1) || !areNames(names)) return undefined;

  if (time !== undefined) {
    const moments = records.map((record) => JSON.stringify([time, ...shared].map((key) => record[key])));
    if (new Set(moments).size <= records.length / 2) return undefined;
  } else if (records.length > 1 && maps.flatMap(Object.keys).length > 1.5 * names.length) {
    // Undated rows that repeat their keys are a table of something else.
    return undefined;
  }
  const columns = names.slice(0, CELLS_CHECKED).map((name) => valuesAt(maps.slice(0, 20), [name]));
  const filled = columns.filter((values) => values.length > 0);
  const holdsPrices = (values: unknown[]) =>
    mostly(values, (value) => isAmount(value) || !!datedKeys(value) || isSoldOut(value), 0.5);
  // One text among a few numbers is rather the name of a record.
  if (!mostly(filled, holdsPrices, records.length > 1 && !isWrapped ? 1 : 0.75)) return undefined;
  // Settings and statistics are whole numbers under a program's names.
  const amounts = filled.flat().filter(isAmount);
  const areCounts =
    time === undefined && amounts.length > 0 && amounts.every((value) => /^\d+$/.test(String(value)));

  if (areCounts && mostly(names, (name) => /^[a-z]{2,}(?:[_/][a-z_/\d]+|[A-Z]\w+)$/.test(name), 0.3))
    return undefined;
  return {
    kind: 'price-per-name',
    ...(isWrapped && { within: only }),
    ...(time !== undefined && { time }),
    ...(grouped && { grouped }),
    shared,
  };
}

export function readPricePerName(
  record: RawRecord,
  { within, time, shared, grouped }: PricePerName,
): Piece[] {
  const map = within === undefined ? record : record[within];
  if (!isObject(map)) return [new Unusable('No names and prices', record)];
  const common = {
    ...Object.fromEntries(
      shared
        .filter((key) => !/^(?:column_1|Unnamed: 0|index|key|id|)$/.test(key))
        .map((key) => [key, record[key]]),
    ),
    ...(time !== undefined && { observed_at: readable(record[time]) }),
  };
  const pieces = Object.entries(map).flatMap(([name, price]): Piece[] => {
    if (map === record && (name === time || shared.includes(name))) return [];
    if (grouped && isObject(price))
      return Object.entries(price).map(([inner, amount]) => ({
        name: inner,
        group: name,
        price: amount,
        ...common,
      }));
    // A blank in a table is no sighting, but a name in a map is listed even with no price.
    if (isMissing(price) && time !== undefined) return [];
    const keys = datedKeys(price);
    if (keys)
      return readPriceList(
        { name, ...common, price },
        { kind: 'price-list', parent: { present: [] }, list: ['price'], ...keys },
      );
    return [{ name, price, ...common }];
  });
  return pieces.length > 0 ? pieces : [new Unusable('No price for any item', record)];
}

const isSoldOut = (value: unknown) =>
  typeof value === 'string' && value.length > 5 && readStock(value) === false;

/** A name may stand for a whole history. */
function datedKeys(value: unknown) {
  return typeof value === 'object' ? elementKeys(elementsOf(value)?.slice(0, 10) ?? [], '') : undefined;
}

/** Whether a column holds each row's own address or code, so that the rows are the items. */
function tellsRowsApart(records: readonly RawRecord[], key: string, time: string | undefined): boolean {
  const values = valuesAt(records, [key]);
  if (new Set(values).size <= records.length / 2) return false;
  if (keyIsOnly(key, 'url') || /._id$/.test(wordsOf(key))) return true;
  const areWhole = values.every((value) => /^\d+$/.test(String(value)));
  return areWhole && time !== undefined && areSecondsApart(records, time);
}

function isShared(records: readonly RawRecord[], key: string): boolean {
  if (countsRows(records, key)) return true;
  return (
    keyIsOnly(key, 'currency', 'source', 'time', 'scraped', 'url') &&
    mostly(valuesAt(records, [key]), (value) => typeof value === 'string' && !isAmount(value))
  );
}

/** A product may be called "Star" or "Logo", but few of a shop's are. */
function areNames(keys: readonly string[]): boolean {
  const some = keys.slice(0, CELLS_CHECKED);
  if (some.some(isOnlyAPrice)) return false;
  const isField = (key: string) =>
    MEASUREMENT.test(wordsOf(key)) || namesACurrency(key) || keyIsOnly(key, ...FIGURES);
  return mostly(some, (key) => !isField(key), 0.7);
}
