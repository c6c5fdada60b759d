/** Weighs what a page shows against what its markup and its scripts say. */

import { currencyIn } from '../../clean/currency.ts';
import { shifted } from '../../clean/numeral.ts';
import type { Product } from '../markup/product.ts';
import { shapeOf } from './elements.ts';
import { isUnqualified, NEAR } from './labels.ts';
import { gapBetween } from './page-text.ts';
import type { RankedPrice } from './ranking.ts';

export const SCORES = {
  /** Below this, an amount is not worth a question. */
  plausible: 2,
  /** With no markup, an amount needs this, and to be ahead of any other. */
  sure: 4,
  /** This overrules markup whose price the page does not show. */
  clear: 8,
  /** Added where the page's scripts give the same amount. */
  confirmed: 3,
};

/** No price is stale by a greater factor. */
const MAX_CHANGE = 3;
/** Common rates of VAT, in percent. */
const TAX_RATES = [5, 5.5, 7, 7.7, 8, 9, 10, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 27];

export const isSame = (a: string | undefined, b: string | undefined) => Number(a) === Number(b);

export const isAnothers = ({ signals }: RankedPrice) =>
  signals.includes('inCard') || signals.includes('amongOtherProducts');

/** The shown price that stands out, if any. `doubt` is taken from every score. */
export function leaderOf(
  ranked: readonly RankedPrice[],
  embedded: string | undefined,
  doubt: number,
): RankedPrice | undefined {
  const scoreOf = ({ score, amount }: RankedPrice) =>
    score - doubt + (isSame(amount, embedded) ? SCORES.confirmed : 0);
  const [best, ...rest] = ranked.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  if (!best || scoreOf(best) < SCORES.sure) return undefined;
  const rivals = rest.filter(({ amount }) => !isSame(amount, best.amount));
  const isConfirmed = isSame(best.amount, embedded);
  return rivals.some(
    (rival) => scoreOf(rival) === scoreOf(best) || (!isConfirmed && differOnlyInOrder(best, rival)),
  )
    ? undefined
    : best;
}

/** Such as the prices of two sizes, printed alike. */
function differOnlyInOrder(a: RankedPrice, b: RankedPrice): boolean {
  const lookOf = ({ element, signals, followsWords }: RankedPrice) =>
    [
      shapeOf(element, 3),
      followsWords,
      ...signals.filter((signal) => signal !== 'firstAfterTitle' && signal !== 'nearestToBuyButton'),
    ].join();
  return a.currency === b.currency && lookOf(a) === lookOf(b);
}

/**
 * Whether the page makes it clear that its leading price, and not the stated one, is charged now.
 * `local` is the currency of the shop's domain.
 */
export function overrules(
  leader: RankedPrice,
  stated: Product,
  ranked: readonly RankedPrice[],
  local: string | null,
): boolean {
  if (isSame(leader.amount, stated.price) || leader.role !== 'price') return false;
  // A threshold for free delivery, or a menu's "Under $25", may have the stated amount by chance.
  const shown = ranked.filter(
    ({ amount, role, signals }) =>
      isSame(amount, stated.price) &&
      !(signals.includes('inFrame') && !signals.includes('calledPrice')) &&
      !(role === 'aside' && !signals.includes('inTitlesBlock')),
  );
  const beside = shown.filter((price) => gapBetween(price, leader) <= NEAR && !isAnothers(price));
  if (beside.length > 0)
    return (
      beside.every((price) => replaces(leader, price)) ||
      (isClear(leader, ranked) &&
        beside.every(({ role, isForMany }) => role === 'rate' || role === 'aside' || isForMany))
    );
  // Some templates leave a price in cents, or do not round it.
  const [amount, marked] = [Number(leader.amount), Number(stated.price)];
  const isUnrounded = /\.\d{3}/.test(stated.price ?? '') && Math.abs(amount - marked) < 0.01;
  if (shown.length === 0 && (isUnrounded || isSame(shifted(leader.amount, 2), stated.price))) return true;
  // The page may show another variant than the one that is followed, or convert the price for its visitor.
  if (stated.variant || stated.is_other_variant) return false;
  if (stated.currency && currencyOf(leader, stated) !== stated.currency)
    return isClear(leader, ranked) && shown.length === 0 && leader.currency === local;
  // Round prices often differ by a rate of tax, so the amount must stand where a price does.
  const isInPlace =
    isUnqualified(leader) && leader.signals.includes('closeToTitle') && !leader.isCalledFormer;
  if (shown.length === 0 && isInPlace && derivesFrom(marked, amount)) return true;
  if (!isClear(leader, ranked)) return false;
  if (shown.length > 0) return shown.every(isAnothers);
  // A shop that must state a price in its markup may put 1 there.
  if (marked === 1 && isInPlace) return true;
  // Where a script fills the price in, the best that the page shows may be a fee or a bundle's price.
  return amount > marked / MAX_CHANGE && amount < marked * MAX_CHANGE;
}

/** Whether a template could have made one amount of the other, by cutting it at a separator, misreading one, or leaving out the tax. */
function derivesFrom(marked: number, shown: number): boolean {
  const isCut = [1, 1000].some((unit) => Math.floor(shown / unit) === marked);
  const isMisread = [100, 1000].some((factor) => Math.abs(marked * factor - shown) < 0.001);
  return isCut || isMisread || TAX_RATES.some((rate) => Math.abs(marked * (1 + rate / 100) - shown) < 0.015);
}

/** A lower amount and a percentage prove no sale: an offer for members or for three looks the same. */
function replaces(leader: RankedPrice, stated: RankedPrice): boolean {
  if (stated.role !== 'former') return stated.role === 'net';
  const isCalledSo = stated.isCalledFormer || leader.isLabelledCurrent;
  return (
    Number(stated.amount) > Number(leader.amount) &&
    (stated.isReplaced || (isCalledSo && isUnqualified(leader)))
  );
}

/** The only amount right below the title needs a point less. */
function isClear(leader: RankedPrice, ranked: readonly RankedPrice[]): boolean {
  const { label, score, signals } = leader;
  if (!isUnqualified(leader)) return false;
  const isOnly = ranked.every(
    (other) => isSame(other.amount, leader.amount) || other.score < SCORES.plausible,
  );
  return score + Number(isOnly && !label && signals.includes('firstAfterTitle')) >= SCORES.clear;
}

/** A shared sign, such as `$`, is the stated currency if that fits. */
export function currencyOf(shown: RankedPrice, { currency }: Product): string | undefined {
  return currency && (!shown.hasSign || currencyIn(shown.text, currency) === currency)
    ? currency
    : shown.currency;
}

/** The nearest former price above a shown one. */
export function formerPriceOf(price: RankedPrice, ranked: readonly RankedPrice[]): string | undefined {
  return ranked
    .filter(
      (other) =>
        other.role === 'former' &&
        other.currency === price.currency &&
        Number(other.amount) > Number(price.amount) &&
        gapBetween(other, price) <= NEAR &&
        !isAnothers(other) &&
        !other.signals.includes('hidden'),
    )
    .toSorted((a, b) => gapBetween(a, price) - gapBetween(b, price))[0]?.amount;
}
