/** How the prices of a scrape are spread, in a form that is small and can be added up. */
import type { Value } from '../values.ts';

export const BANDS_PER_DOUBLING = 4;

export interface PriceSpread {
  prices: number;
  /** Those of zero or less that do not say "Free". */
  zeros: number;
  /** The positive ones, by the band of their logarithm. */
  bands: Record<number, number>;
  /** The price that most have, if any does, and by how many it outnumbers all others. */
  leader: string;
  lead: number;
}

export const emptySpread = (): PriceSpread => ({ prices: 0, zeros: 0, bands: {}, leader: '', lead: 0 });

export function addPrice(spread: PriceSpread, price: Value | undefined): void {
  if (typeof price !== 'string') return;
  spread.prices++;
  const units = Number.parseFloat(price);
  if (units <= 0) spread.zeros++;
  else if (units > 0) {
    const band = bandOf(units);
    spread.bands[band] = (spread.bands[band] ?? 0) + 1;
  }
  // Boyer and Moore's majority vote, which needs no count for each price.
  if (spread.lead === 0) spread.leader = price;
  spread.lead += price === spread.leader ? 1 : -1;
}

/** Engines may differ in a logarithm's last digit, which the offset keeps away from the edges of bands. */
const bandOf = (units: number) => Math.floor(BANDS_PER_DOUBLING * Math.log2(units) + 0.001);

export interface PriceProfile {
  prices: number;
  zeroShare: number;
  /** At least this share has one price, where it is over a half. */
  sameShare: number;
  /** The bands that a fifth, a half and four fifths of the positive prices lie in or below. */
  levels: number[];
}

export function profileOf(spreads: readonly PriceSpread[]): PriceProfile {
  const [bands, byLeader] = [new Map<number, number>(), new Map<string, number>()];
  let [prices, zeros, positive, most] = [0, 0, 0, 0];
  for (const spread of spreads) {
    prices += spread.prices;
    zeros += spread.zeros;
    const same = (byLeader.get(spread.leader) ?? 0) + (spread.prices + spread.lead) / 2;
    byLeader.set(spread.leader, same);
    most = Math.max(most, same);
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
  return { prices, zeroShare: zeros / prices || 0, sameShare: most / prices || 0, levels };
}
