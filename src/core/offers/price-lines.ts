import { dayOf } from '../days.ts';
import { percentChange } from '../history/percent-change.ts';
import type { Rates } from '../rates/rates.ts';
import { money, moneyOf } from '../values.ts';

export interface SeenPrice {
  time: number;
  /** Null where it is missing or suspect. */
  price: string | null;
}

export interface LinePoint extends SeenPrice {
  /** At that day's rate. Null with no rate. */
  converted: string | null;
  /** Since the item's first price in its latest currency, so that no exchange rate shows as a move. */
  percent: number | null;
}

/** An item's last sighting of each day, made comparable with other items'. */
export function priceLine(seen: readonly SeenPrice[], rates: Rates, currency: string | null): LinePoint[] {
  const latest = moneyOf(seen.findLast(({ price }) => price !== null)?.price);
  const first = seen.find(({ price }) => {
    const stated = moneyOf(price);
    return stated && stated.units > 0n && stated.currency === latest?.currency;
  })?.price;
  const daily = new Map(seen.map((sighting) => [dayOf(sighting.time), sighting]));
  return [...daily].map(([day, { time, price }]) => {
    const stated = moneyOf(price);
    const amount = stated && rates.convert(stated, currency, day);
    return {
      time,
      price,
      converted: amount && money(amount),
      percent: first && price ? percentChange(first, price) : null,
    };
  });
}
