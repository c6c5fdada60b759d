/** Weighs what a page shows against what its markup and its scripts say. */
import type { Product } from '../markup/product.ts';
import { gapBetween } from './page-text.ts';
import type { RankedPrice } from './ranking.ts';
import { NEAR } from './roles.ts';

export const SCORES = {
  /** Below this, an amount is not worth a question. */
  plausible: 2,
  /** With no markup, an amount needs this, and to be ahead of any other. */
  sure: 4,
  /** This overrules markup whose price the page does not show. */
  clear: 7,
  /** Added where the page's scripts give the same amount. */
  confirmed: 3,
};

export const isSame = (a: string | undefined, b: string | undefined) => Number(a) === Number(b);

/** The shown price that stands out, if any. `doubt` is taken from every score. */
export function leaderOf(
  ranked: readonly RankedPrice[],
  embedded: string | undefined,
  doubt: number,
): RankedPrice | undefined {
  const scoreOf = ({ score, amount }: RankedPrice) =>
    score - doubt + (isSame(amount, embedded) ? SCORES.confirmed : 0);
  const [best, ...rest] = ranked.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const rival = rest.find(({ amount }) => !isSame(amount, best?.amount));
  return best && scoreOf(best) >= SCORES.sure && (!rival || scoreOf(rival) < scoreOf(best))
    ? best
    : undefined;
}

/** Whether the page makes it clear that its leading price, and not the stated one, is charged now. */
export function overrules(leader: RankedPrice, stated: Product, ranked: readonly RankedPrice[]): boolean {
  if (isSame(leader.amount, stated.price) || leader.role !== 'price') return false;
  const shown = ranked.filter(({ amount }) => isSame(amount, stated.price));
  const beside = shown.filter((price) => gapBetween(price, leader) <= NEAR);
  if (beside.length > 0) return beside.every(({ role }) => role !== 'price' && role !== 'higher');
  // The page may show another variant than the one that is followed, or convert the price for its visitor.
  if (stated.variant || stated.is_other_variant || (stated.currency && leader.currency !== stated.currency))
    return false;
  return leader.score >= SCORES.clear && shown.every(({ signals }) => signals.includes('inCard'));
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
        !other.signals.some((signal) => /inCard|amongOtherProducts|hidden/.test(signal)),
    )
    .toSorted((a, b) => gapBetween(a, price) - gapBetween(b, price))[0]?.amount;
}
