/** Tells when a scrape has its usual items, but values that no shop would give them. */
import type { Fault } from './faults.ts';
import { BANDS_PER_DOUBLING, type PriceProfile } from './price-spread.ts';
import { Usual } from './usual.ts';

const NEARLY_ALL = 0.8;
/** With fewer items, all may change alike by chance. */
const LEAST_ITEMS = 5;
/** About five times, as for a suspect price. */
const FAR_BANDS = 9;
const UNUSUAL_DUPLICATES = 0.25;
const LIVELY_STOCK = 0.3;

export interface ValueFacts {
  items: number;
  records: number;
  prices: PriceProfile;
  inStock: number;
  /** How often an item's stock turned from in to out, or back. */
  stockFlips: number;
  /** Records that repeat the item and time of another in their file. */
  duplicates: number;
}

export class ValueNorms {
  readonly #zeros = new Usual();
  readonly #same = new Usual();
  readonly #duplicates = new Usual();
  readonly #levels = [new Usual(), new Usual(), new Usual()];
  /** Some sources' stock turns over every day, so this learns from unhealthy days too. */
  readonly #flips = new Usual();
  /** The day on which nearly all stock flipped, and how many items have yet to flip back. */
  #flipped: { fault: Fault; left: number } | undefined;

  /** A part of a source may well be cheaper or more alike than the whole. */
  faultsOf(facts: ValueFacts, isPartial: boolean): Fault[] {
    if (facts.items < LEAST_ITEMS) return [];
    const duplicates = facts.duplicates / facts.records;
    const hasDuplicates =
      facts.duplicates >= LEAST_ITEMS && duplicates - this.#duplicates.median() >= UNUSUAL_DUPLICATES;
    return [
      ...this.#priceFaults(facts.prices, isPartial),
      ...(isPartial ? [] : this.#stockFaults(facts)),
      ...(hasDuplicates ? [{ kind: 'duplicates' as const, share: duplicates }] : []),
    ];
  }

  /** Call only for a healthy day. */
  learnFrom({ prices, duplicates, records }: ValueFacts, isPartial: boolean): void {
    this.#duplicates.add(duplicates / records || 0);
    if (prices.prices < LEAST_ITEMS) return;
    this.#zeros.add(prices.zeroShare);
    if (isPartial) return;
    this.#same.add(prices.sameShare);
    for (const [index, level] of prices.levels.entries()) this.#levels[index]?.add(level);
  }

  #priceFaults({ prices, zeroShare, sameShare, levels }: PriceProfile, isPartial: boolean): Fault[] {
    if (prices < LEAST_ITEMS) return [];
    if (zeroShare >= NEARLY_ALL)
      return this.#zeros.median() < 0.5 ? [{ kind: 'zero', share: zeroShare }] : [];
    if (isPartial) return [];
    if (sameShare >= NEARLY_ALL && this.#same.median() < 2 / 3) return [{ kind: 'same', share: sameShare }];
    const shifts = levels.map((level, index) => level - (this.#levels[index]?.median() ?? Number.NaN));
    const [, middle = 0] = shifts;
    const isFarOff = shifts.length > 0 && shifts.every((shift) => shift * Math.sign(middle) >= FAR_BANDS);
    return isFarOff ? [{ kind: 'factor', factor: 2 ** (middle / BANDS_PER_DOUBLING) }] : [];
  }

  #stockFaults({ items, inStock, stockFlips }: ValueFacts): Fault[] {
    const share = stockFlips / items || 0;
    const isLively = this.#flips.median() >= LIVELY_STOCK;
    if (this.#flipped) {
      this.#flipped.left -= stockFlips;
      if (this.#flipped.left > (1 - NEARLY_ALL) * items) return [this.#flipped.fault];
      this.#flipped = undefined;
      return [];
    }
    this.#flips.add(share);
    const isAllSoldOut = inStock === 0 && share >= 0.5;
    if (isLively || stockFlips < LEAST_ITEMS || (share < NEARLY_ALL && !isAllSoldOut)) return [];
    const fault: Fault = { kind: 'stock', share: Math.min(1, share) };
    // With several scrapes a day, it may have flipped back already.
    if (share < 1.5) this.#flipped = { fault, left: stockFlips };
    return [fault];
  }
}
