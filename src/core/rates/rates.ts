import { countUpTo } from '../sorted.ts';
import type { Money } from '../values.ts';

/** One currency's price in units per euro, from each day on. Days count from 1 January 1970, and rise. */
export interface RateSeries {
  days: number[];
  perEuro: number[];
}

/** Exchange rates. An amount converts at its day's rate, or the last one before it. */
export class Rates {
  constructor(readonly series: ReadonlyMap<string, RateSeries> = new Map()) {}

  /** What one unit of `from` is worth in `to`. Null where a rate is lacking, or only one currency is known. */
  factor(from: string | null, to: string | null, day: number): number | null {
    if (from === to) return 1;
    const [sold, bought] = [this.#perEuro(from, day), this.#perEuro(to, day)];
    return sold && bought ? bought / sold : null;
  }

  convert(amount: Money, currency: string | null, day: number): Money | null {
    if (amount.currency === currency) return amount;
    const factor = this.factor(amount.currency, currency, day);
    return factor === null ? null : { units: BigInt(Math.round(Number(amount.units) * factor)), currency };
  }

  #perEuro(currency: string | null, day: number): number | undefined {
    if (currency === 'EUR') return 1;
    const series = this.series.get(currency ?? '');
    return series?.perEuro[countUpTo(series.days, day) - 1];
  }
}
