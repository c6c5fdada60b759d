import { DAY } from '../days.ts';
import { type Money, money, moneyOf, type Value } from '../values.ts';
import { percentChange } from './percent-change.ts';
import { believedPriceOf, type HistoryRow } from './rows.ts';

const LEAST_DAYS_FOR_VERDICT = 14;
const LEAST_SIGHTINGS_FOR_VERDICT = 3;
const TYPICAL_WITHIN_PERCENT = 5;

/** What an item's history says of its price. Suspect prices, and those in an earlier currency, do not count. */
export interface PriceFigures {
  sinceFirstPct: number | null;
  /** Packed money. Each price weighs as long as it stood, in the days up to the item's last sighting. */
  average30: string | null;
  average90: string | null;
  /** Of the time for which its stock is known, from 0 to 1. */
  soldOutShare: number | null;
  /** The current price against the 90-day average. Null if the history is too short, or no price is believed now. */
  verdict: 'low' | 'typical' | 'high' | null;
}

interface Period {
  from: number;
  to: number;
  price: Money | null;
  inStock: unknown;
  held: number;
}

export function figuresOf(
  rows: readonly HistoryRow[],
  lastSeen: number,
  priceColumn: number,
  stockColumn: number,
  unitColumn = -1,
): PriceFigures {
  const periods = ofLatestProduct(rows, priceColumn, unitColumn).map(
    ({ time, validTo, values, doubt, held }): Period => ({
      from: time,
      to: validTo ?? lastSeen,
      held,
      price: doubt === null ? moneyOf(values[priceColumn]) : null,
      inStock: values[stockColumn],
    }),
  );
  const now = periods.at(-1);
  const currency = periods.findLast(({ price }) => price)?.price?.currency;
  const priced = periods.filter(({ price }) => price && price.currency === currency);
  const [average30, average90] = [30, 90].map((days) => averageSince((now?.to ?? 0) - days * DAY, priced));
  const changeFrom = (price?: Money | null) =>
    price && now?.price ? percentChange(money(price), money(now.price)) : null;
  const isLongEnough =
    priced.reduce((sum, { held }) => sum + held, 0) >= LEAST_SIGHTINGS_FOR_VERDICT &&
    durationOf(priced) >= LEAST_DAYS_FOR_VERDICT * DAY;
  return {
    sinceFirstPct: changeFrom(priced[0]?.price),
    average30: average30 ? money(average30) : null,
    average90: average90 ? money(average90) : null,
    soldOutShare: soldOutShareOf(periods),
    verdict: isLongEnough ? verdictOn(changeFrom(average90)) : null,
  };
}

/** The rows since the last step to another unit, or to another product with the same key. Neither is a move. */
export function ofLatestProduct<Row extends HistoryRow>(
  rows: readonly Row[],
  priceColumn: number,
  unitColumn = -1,
): Row[] {
  let start = 0;
  let before: Money | null = null;
  let unit: Value | undefined;
  rows.forEach((row, index) => {
    const price = row.isNewPrice && moneyOf(believedPriceOf(row, priceColumn));
    if (!price) return;
    if (row.oldPrice === null && before?.currency === price.currency && before.units !== price.units)
      start = index;
    if (before && row.values[unitColumn] !== unit) start = index;
    [before, unit] = [price, row.values[unitColumn]];
  });
  return rows.slice(start);
}

function averageSince(start: number, priced: readonly Period[]): Money | null {
  const last = priced.at(-1);
  if (!last?.price || last.to < start) return null;
  let [sum, total] = [0n, 0n];
  for (const { from, to, price } of priced) {
    if (to <= start || !price) continue;
    const weight = BigInt(Math.round(to - Math.max(from, start)));
    sum += weight * price.units;
    total += weight;
  }
  return total === 0n ? last.price : { units: (sum + total / 2n) / total, currency: last.price.currency };
}

function soldOutShareOf(periods: readonly Period[]): number | null {
  const known = periods.filter(({ inStock }) => typeof inStock === 'boolean');
  const total = durationOf(known);
  if (total > 0) return durationOf(known.filter(({ inStock }) => !inStock)) / total;
  return known[0] ? Number(!known[0].inStock) : null;
}

function verdictOn(percent: number | null): PriceFigures['verdict'] {
  if (percent === null) return null;
  if (Math.abs(percent) < TYPICAL_WITHIN_PERCENT) return 'typical';
  return percent < 0 ? 'low' : 'high';
}

const durationOf = (periods: readonly Period[]) => periods.reduce((sum, { from, to }) => sum + to - from, 0);
