import { type Figure, followedBy, isCount, sizeOf } from './figures.ts';
import { ASIDE_AFTER, RANGE } from './price-words.ts';

/** The figures with each range replaced by its low end. */
export function lowEnds(figures: readonly Figure[]): Figure[] {
  const kept: Figure[] = [];
  for (const figure of figures) {
    const from = kept.at(-1);
    if (from && isRange(from, figure)) kept.splice(-1, 1, ...lowEndOf(from, figure));
    else kept.push(figure);
  }
  return kept;
}

function isRange(from: Figure, to: Figure): boolean {
  if (!RANGE.test(from.after.replace(/^[.,]-?/, '').trim())) return false;
  const rises = sizeOf(from) <= sizeOf(to);
  // In "50 - $2.00" the first is a quantity.
  if (from.signs.length === 0) return !to.prefixed && (rises || to.signs.length === 0);
  // In "$20 -15%", "$20 -$5" and "$20 - $5 off" the second is a discount.
  if (to.signs.length === 0) return rises && !isCount(to);
  return rises || (!(to.negative && from.after.startsWith(' ')) && !followedBy(ASIDE_AFTER, to.after));
}

/** The ends share what only one of them states, as in `10-15k €`. Bare numbers that fall are no price at all. */
function lowEndOf(from: Figure, to: Figure): Figure[] {
  const [{ numeral, power }] = from.terms;
  const scaled: Figure = { ...from, terms: [{ numeral, power: to.terms[0].power }] };
  const start = power === 0 && sizeOf(scaled) <= sizeOf(to) ? scaled : from;
  const signs = [...from.signs, ...to.signs];
  const falls = sizeOf(start) > sizeOf(to);
  if (falls && signs.length === 0) return [];
  return [{ ...start, terms: falls ? to.terms : start.terms, signs, after: to.after }];
}
