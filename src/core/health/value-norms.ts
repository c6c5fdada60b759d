/** Tells when a scrape has its usual items, but values that no shop would give them. */
import type { Fault } from './faults.ts';
import { LEAST_ITEMS, NEARLY_ALL, PriceNorms } from './price-norms.ts';
import type { PriceSpread } from './price-spread.ts';
import { Usual } from './usual.ts';

const UNUSUAL_DUPLICATES = 0.25;
const LIVELY_STOCK = 0.3;
const MOST_FLIPPED_DAYS = 7;

export interface ValueFacts {
  items: number;
  records: number;
  /** The shelf prices of each of the day's files, and their amounts in the followed field if that is another. */
  spreads: readonly PriceSpread[];
  followedSpreads: readonly PriceSpread[];
  inStock: number;
  /** How often an item's stock turned from in to out, or back. */
  stockFlips: number;
  /** Records that repeat the item and time of another in their file. */
  duplicates: number;
}

export class ValueNorms {
  readonly #prices = new PriceNorms();
  readonly #followed = new PriceNorms();
  readonly #duplicates = new Usual();
  /** Some sources' stock turns over every day, so this learns from unhealthy days too. */
  readonly #flips = new Usual();
  /** Set from the day on which nearly all stock flipped, until it is back. */
  #flipped:
    | { fault: Fault; flips: number; inStockShare: number; flipsSince: number; days: number }
    | undefined;
  #healthyDays = 0;

  /** A part of a source may well be more alike than the whole, and a short scrape may have only the cheap items. */
  faultsOf(facts: ValueFacts, isPartial: boolean, isShort: boolean, followed?: string): Fault[] {
    if (facts.items < LEAST_ITEMS) return [];
    const duplicates = facts.duplicates / facts.records;
    const hasDuplicates =
      facts.duplicates >= LEAST_ITEMS && duplicates - this.#duplicates.median() >= UNUSUAL_DUPLICATES;
    const ofPrices = this.#prices.faultOf(facts.spreads, facts.items, isPartial, isShort);
    const ofFollowed = this.#followed.faultOf(facts.followedSpreads, facts.items, isPartial, isShort);
    return [
      // What is worked out from broken prices is broken too, which is no second fault.
      ...(ofPrices ? [ofPrices] : ofFollowed && followed ? [{ ...ofFollowed, field: followed }] : []),
      ...(isPartial ? [] : this.#stockFaults(facts)),
      ...(hasDuplicates ? [{ kind: 'duplicates' as const, share: duplicates }] : []),
    ];
  }

  /** Call only for a healthy day. */
  learnFrom({ spreads, followedSpreads, duplicates, records }: ValueFacts, isPartial: boolean): void {
    this.#healthyDays++;
    this.#duplicates.add(duplicates / records || 0);
    this.#prices.learnFrom(spreads, isPartial);
    this.#followed.learnFrom(followedSpreads, isPartial);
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
