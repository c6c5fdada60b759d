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
const MOST_FLIPPED_DAYS = 7;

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
  #levels: Usual[] = [];
  /** Those that the levels are in. */
  #currencies: string | undefined;
  /** Some sources' stock turns over every day, so this learns from unhealthy days too. */
  readonly #flips = new Usual();
  /** Set from the day on which nearly all stock flipped, until it is back. */
  #flipped:
    | { fault: Fault; flips: number; inStockShare: number; flipsSince: number; days: number }
    | undefined;
  #healthyDays = 0;

  /** A part of a source may well be more alike than the whole, and a short scrape may have only the cheap items. */
  faultsOf(facts: ValueFacts, isPartial: boolean, isShort: boolean): Fault[] {
    if (facts.items < LEAST_ITEMS) return [];
    const duplicates = facts.duplicates / facts.records;
    const hasDuplicates =
      facts.duplicates >= LEAST_ITEMS && duplicates - this.#duplicates.median() >= UNUSUAL_DUPLICATES;
    return [
      ...this.#priceFaults(facts.prices, isPartial, isShort),
      ...(isPartial ? [] : this.#stockFaults(facts)),
      ...(hasDuplicates ? [{ kind: 'duplicates' as const, share: duplicates }] : []),
    ];
  }

  /** Call only for a healthy day. */
  learnFrom({ prices, duplicates, records }: ValueFacts, isPartial: boolean): void {
    this.#healthyDays++;
    this.#duplicates.add(duplicates / records || 0);
    if (prices.prices < LEAST_ITEMS) return;
    this.#zeros.add(prices.zeroShare);
    if (isPartial) return;
    this.#same.add(prices.sameShare);
    if (prices.currencies !== this.#currencies) this.#levels = [new Usual(), new Usual(), new Usual()];
    this.#currencies = prices.currencies;
    for (const [index, level] of prices.levels.entries()) this.#levels[index]?.add(level);
  }

  #priceFaults(
    { prices, zeroShare, sameShare, levels, currencies }: PriceProfile,
    isPartial: boolean,
    isShort: boolean,
  ): Fault[] {
    if (prices < LEAST_ITEMS) return [];
    if (zeroShare >= NEARLY_ALL)
      return this.#zeros.median() < 0.5 ? [{ kind: 'zero', share: zeroShare }] : [];
    if (isPartial) return [];
    if (sameShare >= NEARLY_ALL && this.#same.median() < 2 / 3) return [{ kind: 'same', share: sameShare }];
    if (isShort || currencies !== this.#currencies) return [];
    const shifts = levels.map((level, index) => level - (this.#levels[index]?.median() ?? Number.NaN));
    const [, middle = 0] = shifts;
    const isFarOff = shifts.length > 0 && shifts.every((shift) => shift * Math.sign(middle) >= FAR_BANDS);
    return isFarOff ? [{ kind: 'factor', factor: 2 ** (middle / BANDS_PER_DOUBLING) }] : [];
  }

  #stockFaults({ items, inStock, stockFlips }: ValueFacts): Fault[] {
    if (this.#flipped) {
      const { fault, flips, inStockShare } = this.#flipped;
      this.#flipped.flipsSince += stockFlips;
      const isAsBroken =
        this.#flipped.flipsSince < flips / 2 && Math.abs(inStock / items - inStockShare) < 0.5;
      // A shop with nothing at all in stock is more likely misread, however long that lasts.
      if (isAsBroken && (++this.#flipped.days < MOST_FLIPPED_DAYS || inStock === 0)) return [fault];
      this.#flipped = undefined;
      return [];
    }
    const usual = this.#flips.median();
    const share = stockFlips / items || 0;
    this.#flips.add(share);
    const isAllSoldOut = inStock === 0 && share >= 0.5;
    if (usual >= LIVELY_STOCK || stockFlips < LEAST_ITEMS || (share < NEARLY_ALL && !isAllSoldOut)) return [];
    const fault: Fault = { kind: 'stock', share: Math.min(1, share) };
    // With several scrapes a day, it may have flipped back already. After one earlier day, that may be the broken one.
    if (share < 1.5 && (this.#healthyDays > 1 || inStock === 0))
      this.#flipped = { fault, flips: stockFlips, inStockShare: inStock / items, flipsSince: 0, days: 0 };
    return [fault];
  }
}
