import { readStock } from '../../clean/stock.ts';
import { isMissing } from '../../clean/text.ts';
import { DAY } from '../../days.ts';
import type { RawRecord } from '../../values.ts';
import {
  amountIn,
  distanceFromPrice,
  holdsDates,
  isAmount,
  keySays,
  mostly,
  namesAPrice,
  valuesAt,
  wordsOf,
} from './columns.ts';
import { isDate, roughTime } from './dates.ts';
import { keysIn, pathsIn, valueAt } from './paths.ts';
import type { Parent, Path } from './shape.ts';

const SUMMARY =
  /^(?:min(?:imum)?|max(?:imum)?|low(?:est)?|high(?:est)?|avg|average|mean|median|total|sum|trend|delta|change|diff(?:erence)?|)$/;
const OF_THE_MOMENT = /(?:^|_)(?:promo[^_]*|deal|coupon|on_sale|is_sale|status|active)(?:_|$)/;

/** A record without its past prices, and the newest of those. */
export interface Example {
  rest: RawRecord;
  newest: { time: number; price: unknown } | undefined;
}

/** Divides the fields beside past prices into those that are always true and those that are true only now. */
export function guessParent(examples: readonly Example[], name: string): Parent {
  const records = examples.map(({ rest }) => rest);
  const paths = pathsIn(records, 3);
  const price = ownPrice(examples, paths);
  const time = price && ownTime(examples);
  const present = paths.filter(
    (path) => path !== price && path.join() !== time && isOfThePresent(path, records),
  );
  const isNamed = paths.some(
    (path) =>
      path !== price &&
      path.join() !== time &&
      !present.includes(path) &&
      !keySays(path.join('.'), 'currency') &&
      valuesAt(records, path).length > 0,
  );
  return { ...(!isNamed && { name }), ...(price && { price }), ...(time && { time }), present };
}

function ownPrice(examples: readonly Example[], paths: readonly Path[]): Path | undefined {
  const records = examples.map(({ rest }) => rest);
  const agreement = (path: Path) =>
    examples.filter(({ rest, newest }) => newest && amountIn(valueAt(rest, path)) === amountIn(newest.price));
  const candidates = paths
    .map((path) => ({ path, key: path.join('.'), values: valuesAt(records, path) }))
    .filter(({ key }) => namesAPrice(key) && !keySays(key, 'regular', 'qualified', 'time', 'measure'))
    .filter(({ key }) => !/(?:^|_)(?:min|low|lowest|target|alert|first|start)(?:_|$)/.test(wordsOf(key)))
    .filter(({ values }) => mostly(values, (value) => isAmount(value) || isPriceText(value), 0.5));
  const merits = candidates.map(
    ({ path, key, values }) =>
      (values.length + agreement(path).length) / examples.length - distanceFromPrice(key) / 10,
  );
  return candidates[merits.indexOf(Math.max(...merits))]?.path;
}

const isPriceText = (value: unknown) =>
  typeof value === 'string' && /\d/.test(value) && /\p{Sc}/u.test(value);

/**
 * The key of the record's scrape time, which is no earlier than its newest listed price, unlike a first-listed date.
 */
function ownTime(examples: readonly Example[]): string | undefined {
  const records = examples.map(({ rest }) => rest);
  const times = keysIn(records).filter(
    (key) =>
      keySays(key, 'scraped', 'time', 'written') &&
      !keySays(key, 'otherTime') &&
      !/first|creat|added|insert|low|high/.test(wordsOf(key)) &&
      holdsDates(records, key),
  );
  const isLatest = (key: string) =>
    mostly(
      examples.filter(({ rest }) => !isMissing(rest[key])),
      ({ rest, newest }) => (roughTime(rest[key]) ?? 0) > (newest?.time ?? 0) - DAY,
    );
  return times.find((key) => keySays(key, 'scraped')) ?? times.find(isLatest);
}

function isOfThePresent(path: Path, records: readonly RawRecord[]): boolean {
  const key = path.join('.');
  if (key === '' || keySays(key, 'currency', 'name', 'sku', 'url', 'gtin', 'id')) return false;
  if (keySays(key, 'discount') || OF_THE_MOMENT.test(wordsOf(key))) return true;
  // The values count too: "Stock" may hold tickers, and "Price type" may tell two rows apart.
  const values = valuesAt(records, path);
  const hold = (test: (value: unknown) => boolean) => values.length === 0 || mostly(values, test, 0.5);
  if (keySays(key, 'stock', 'soldOut') && hold((value) => isFigure(value) || readStock(value) !== undefined))
    return true;
  if (keySays(key, 'scraped', 'written') && hold(isDate)) return true;
  if (keySays(key, 'price') && hold((value) => isFigure(value) || /\d/.test(String(value)))) return true;
  return (
    (keySays(key, 'money', 'charge', 'noise', 'regular', 'elsewhere') || SUMMARY.test(wordsOf(key))) &&
    hold(isFigure)
  );
}

const isFigure = (value: unknown) =>
  typeof value !== 'string' || (/\d/.test(value) && !/\p{L}{4}/u.test(value));
