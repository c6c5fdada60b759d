/** How the prices of a scrape are spread, in a form that is small and can be added up. */
import { currencyCodeOf, type Value } from '../values.ts';

export const BANDS_PER_DOUBLING = 4;

/** A prime, so that round prices spread evenly. */
const DIVISOR = 61;

export interface PriceSpread {
  prices: number;
  /** Those of zero or less that do not say "Free". */
  zeros: number;
  /** The positive ones, by the band of their logarithm. */
  bands: Record<number, number>;
  /** How many leave each remainder. Equal prices leave the same, and counting each price would take too much room. */
  remainders: Record<number, number>;
  currencies: string[];
}

export const emptySpread = (): PriceSpread => ({
  prices: 0,
  zeros: 0,
  bands: {},
  remainders: {},
  currencies: [],
});

export function addPrice(spread: PriceSpread, price: Value | undefined): void {
  if (typeof price !== 'string') return;
  spread.prices++;
  const units = Number.parseFloat(price);
  if (units <= 0) spread.zeros++;
  else if (units > 0) {
    const band = bandOf(units);
    spread.bands[band] = (spread.bands[band] ?? 0) + 1;
  }
  const remainder = (units | 0) % DIVISOR;
  spread.remainders[remainder] = (spread.remainders[remainder] ?? 0) + 1;
  const currency = currencyCodeOf(price) ?? '';
  if (!spread.currencies.includes(currency)) spread.currencies.push(currency);
}

/** Engines may differ in a logarithm's last digit, which the offset keeps away from the edges of bands. */
const bandOf = (units: number) => Math.floor(BANDS_PER_DOUBLING * Math.log2(units) + 0.001);

export interface PriceProfile {
  prices: number;
  zeroShare: number;
  /** The share that have the commonest price, and the few others that leave its remainder. */
  sameShare: number;
  /** The bands that a fifth, a half and four fifths of the positive prices lie in or below. */
  levels: number[];
  /** Their codes, in one text. */
  currencies: string;
}

export function profileOf(spreads: readonly PriceSpread[]): PriceProfile {
  const [bands, byRemainder] = [new Map<number, number>(), new Map<string, number>()];
  let [prices, zeros, positive, most] = [0, 0, 0, 0];
  for (const spread of spreads) {
    prices += spread.prices;
    zeros += spread.zeros;
    for (const [remainder, count] of Object.entries(spread.remainders)) {
      const same = (byRemainder.get(remainder) ?? 0) + count;
      byRemainder.set(remainder, same);
      most = Math.max(most, same);
    }
    for (const [band, count] of Object.entries(spread.bands)) {
      bands.set(Number(band), (bands.get(Number(band)) ?? 0) + count);
      positive += count;
    }
  }
  const inOrder = [...bands].sort(([a], [b]) => a - b);
  const levels = [0.2, 0.5, 0.8].flatMap((share) => {
    let below = 0;
    for (const [band, count] of inOrder) {
      below += count;
      if (below >= share * positive) return band;
    }
    return [];
  });
  const currencies = [...new Set(spreads.flatMap((spread) => spread.currencies))].sort().join();
  return { prices, currencies, zeroShare: zeros / prices || 0, sameShare: most / prices || 0, levels };
}
