/** Tells when a scrape has its usual items, but values that no shop would give them. */
import type { Fault } from './faults.ts';
import { BANDS_PER_DOUBLING, type PriceProfile, type PriceSpread, profileOf } from './price-spread.ts';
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
  /** The prices of each of the day's files. */
  spreads: readonly PriceSpread[];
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
    // One of a day's several scrapes may be broken, and the sum of them look sound.
    const scrapes = facts.spreads.filter(
      ({ prices }) => prices >= NEARLY_ALL * facts.items && prices < facts.prices.prices,
    );
    const priceFaults = [facts.prices, ...scrapes.map((spread) => profileOf([spread]))].flatMap((profile) =>
      this.#priceFaults(profile, isPartial, isShort),
    );
    return [
      ...priceFaults.slice(0, 1),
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
    return isFarOff ? [{ kind: 'factor', factor: factorOf(middle) }] : [];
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

/** Bands are too coarse to tell 90 from 100, and a lost decimal mark is the likelier. */
function factorOf(bands: number): number {
  const factor = 2 ** (bands / BANDS_PER_DOUBLING);
  const powerOfTen = 10 ** Math.round(Math.log10(factor));
  return Math.abs(Math.log2(factor / powerOfTen)) * BANDS_PER_DOUBLING <= 1 ? powerOfTen : factor;
}
