import { parseMoney } from '../clean/money.ts';
import { isAmount, ratiosOf, roughly } from './amounts.ts';
import { labelOf, says, wordsBeyond } from './labels.ts';
import { holdsTallies, type Place, readsAlike } from './places.ts';
import { holdsPromotions } from './price-marks.ts';
import { either, type Profile } from './profile.ts';
import { bestOf, medianOf, shareOf } from './stats.ts';

/** An amount below this share of another is a fee or a saving, and not its sale price. */
const DEEPEST_USUAL_SALE = 0.35;
/** No ordinary sale takes off more than four fifths, and no price is several times its regular price. */
export const MAX_PRICE_RATIO = 5;
const PER_UNIT = /\/ ?\d{0,4} ?\p{L}|\b(per|pro|por) \S/iu;

interface Choice {
  price?: Place;
  regular?: Place;
  /** What there is to pay where `price` is empty, as a sale price is while there is no sale. */
  otherwise?: Place;
}

/** Names the current price `price`, and the price before a discount `regular_price`. */
export function choosePrices(places: readonly Place[]): void {
  retypeFalseAmounts(places);
  const possible = places.filter((place) => isAmount(place) && !isSomethingElse(place));
  const likely = possible.filter((place) => !isQualified(place));
  const { price, regular, otherwise } = choose(likely.length > 0 ? likely : possible);
  if (!price) return;
  price.meaning = 'price';
  if (regular) regular.meaning = 'regular_price';
  if (otherwise && readsAlike(price.field, otherwise.field))
    price.field.from = either(price.from, otherwise.from);
}

/** Deals and counts have numbers in them, and are kept as text wherever a real price stands beside them. */
function retypeFalseAmounts(places: readonly Place[]): void {
  const amounts = places.filter(isAmount);
  const falseAmounts = amounts.filter((place) => holdsPromotions(place) || holdsTallies(place));
  if (!amounts.some((place) => !falseAmounts.includes(place) && !isSomethingElse(place))) return;
  for (const place of falseAmounts) place.field = { from: place.from, type: 'text' };
}

function choose(candidates: readonly Place[]): Choice {
  const best = (test: (label: string) => boolean) =>
    bestOf(
      candidates.filter(({ label }) => test(label)),
      plainness,
    );
  const regular = best((label) => says(label, 'regular'));
  const plain = best((label) => !says(label, 'regular', 'current'));
  const currents = candidates.filter(({ label }) => says(label, 'current') && !says(label, 'regular'));
  // An "actual price" is the current one, except beside a "discount price".
  const beaten = currents.find((place) => currents.some((other) => isSaleOf(other, place)));
  const current = bestOf(
    currents.filter((place) => place !== beaten),
    plainness,
  );
  const isUsual = plain && (says(plain.label, 'price') || (current && isSaleOf(current, plain)));
  const usual = isUsual ? plain : beaten;

  if (current && !(usual ?? regular)) return { price: current };
  if (current && (!usual || undercuts(current, usual))) {
    const hasGaps = current.cells.some((cell, row) => !(roughly(cell) > 0) && regular?.cells[row] !== null);
    const otherwise = usual ?? (hasGaps ? regular : undefined);
    if (
      !usesZeroForNone(current) ||
      (otherwise && isSaleOf(current, otherwise) && readsAlike(current.field, otherwise.field))
    )
      return { price: current, regular: regular ?? usual, otherwise };
  }
  if (!plain) return { price: regular };
  return regular ? { price: plain, regular } : byValue(plain, candidates);
}

/** Of two amounts that their labels do not tell apart, one that is never higher is the other's sale price. */
function byValue(plain: Place, candidates: readonly Place[]): Choice {
  const stemOf = ({ label }: Place) => (says(label, 'price', 'money') ? label.replace(/[_\d]+/g, '') : '');
  const currencyOf = ({ texts }: Place) => parseMoney(texts[0] ?? '').currency;
  const peers = candidates.filter(
    (other) => stemOf(other) === stemOf(plain) && currencyOf(other) === currencyOf(plain),
  );
  // Bare numbers under names of their own, such as petrol and diesel, are the prices of different things.
  if (stemOf(plain) === '' && currencyOf(plain) === null) return { price: plain };
  const higher = peers.find((other) => isSaleOf(plain, other));
  if (higher) return { price: plain, regular: higher };
  const lower = peers.find((other) => other.filled >= 0.9 * plain.filled && isSaleOf(other, plain));
  return lower ? { price: lower, regular: plain } : { price: plain };
}

/** Shipping, a saving, a tax or another product's price. */
export function isSomethingElse({ label, path }: Profile): boolean {
  const own = labelOf(path.slice(path.lastIndexOf('.') + 1));
  if (says(own, 'tax') && wordsBeyond(own, 'tax', 'money').length === 0) return true;
  return says(label, 'charge', 'elsewhere') || (says(label, 'discount', 'tax') && !says(label, 'price'));
}

/** A price per unit, for members, before tax or the like, which will do only if there is no other. */
export function isQualified({ label, texts }: Profile): boolean {
  return says(label, 'qualified') || shareOf(texts, (text) => PER_UNIT.test(text)) >= 0.5;
}

/** Prefers a variant's own, then the best filled, then the one whose label says least besides "price". */
function plainness({ label, filled, field, ofVariant }: Place): number {
  const extras = wordsBeyond(label, 'price', 'money', 'current', 'regular', 'product').filter(
    (word) => word !== 'value' && word !== 'unit',
  );
  const labelled = says(label, 'price') ? 3 - Math.min(extras.length, 2) : Number(says(label, 'money')) / 2;
  return (ofVariant ? 8 : 0) + (4 * Math.round(10 * filled)) / 10 + labelled - (field.scale ? 0.25 : 0);
}

function undercuts(current: Place, usual: Place): boolean {
  const ratio = medianOf(ratiosOf(current, usual)) ?? 1;
  const mayBeTheSaving = says(current.label, 'discount') && ratio < DEEPEST_USUAL_SALE;
  return ratio <= 1 && !mayBeTheSaving && (current.ofVariant || !usual.ofVariant);
}

function isSaleOf(price: Place, regular: Place): boolean {
  const ratios = ratiosOf(price, regular);
  const isLower = ratios.some((ratio) => ratio < 1) && shareOf(ratios, (ratio) => ratio <= 1) >= 0.95;
  return isLower && (medianOf(ratios) ?? 0) >= DEEPEST_USUAL_SALE;
}

function usesZeroForNone({ texts }: Place): boolean {
  return shareOf(texts, (text) => !(roughly(text) > 0)) > 0.25;
}
