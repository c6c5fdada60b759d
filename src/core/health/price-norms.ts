/** Tells when the amounts of one money field are such as no shop would give. */
import type { PriceFault } from './faults.ts';
import { BANDS_PER_DOUBLING, type PriceProfile, type PriceSpread, profileOf } from './price-spread.ts';
import { Usual } from './usual.ts';

export const NEARLY_ALL = 0.8;
/** With fewer items, all may change alike by chance. */
export const LEAST_ITEMS = 5;
/** About five times, as for a suspect price. */
const FAR_BANDS = 9;

export class PriceNorms {
  readonly #zeros = new Usual();
  readonly #same = new Usual();
  #levels: Usual[] = [];
  /** Those that the levels are in. */
  #currencies: string | undefined;

  /** `spreads` are those of each of a day's files. */
  faultOf(
    spreads: readonly PriceSpread[],
    items: number,
    isPartial: boolean,
    isShort: boolean,
  ): PriceFault | undefined {
    const all = profileOf(spreads);
    // One of a day's several scrapes may be broken, and the sum of them look sound.
    const scrapes = spreads.filter(({ prices }) => prices >= NEARLY_ALL * items && prices < all.prices);
    return [all, ...scrapes.map((spread) => profileOf([spread]))].flatMap((profile) =>
      this.#faults(profile, isPartial, isShort),
    )[0];
  }

  /** Call only for a healthy day. */
  learnFrom(spreads: readonly PriceSpread[], isPartial: boolean): void {
    const prices = profileOf(spreads);
    if (prices.prices < LEAST_ITEMS) return;
    this.#zeros.add(prices.zeroShare);
    if (isPartial) return;
    this.#same.add(prices.sameShare);
    if (prices.currencies !== this.#currencies) this.#levels = [new Usual(), new Usual(), new Usual()];
    this.#currencies = prices.currencies;
    for (const [index, level] of prices.levels.entries()) this.#levels[index]?.add(level);
  }

  #faults(
    { prices, zeroShare, sameShare, levels, currencies }: PriceProfile,
    isPartial: boolean,
    isShort: boolean,
  ): PriceFault[] {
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
}

/** Bands are too coarse to tell 90 from 100, and a lost decimal mark is the likelier. */
function factorOf(bands: number): number {
  const factor = 2 ** (bands / BANDS_PER_DOUBLING);
  const powerOfTen = 10 ** Math.round(Math.log10(factor));
  return Math.abs(Math.log2(factor / powerOfTen)) * BANDS_PER_DOUBLING <= 1 ? powerOfTen : factor;
}
