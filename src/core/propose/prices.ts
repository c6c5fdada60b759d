import { parseMoney } from '../clean/money.ts';
import type { Field } from '../recipe/schema.ts';
import { isCurrencyField, markedShare } from './kinds.ts';
import { kinship, says, wordsBeyond } from './labels.ts';
import type { Place } from './places.ts';
import { alternativesOf, either, type Profile } from './profile.ts';
import { bestOf, medianOf, prevailing, shareOf } from './stats.ts';

/** Endings that shops like, and that measurements have no more often than any other. */
const PRICE_ENDING = /[.,](9|90|\d9|95|\d\d9)$|^\d+(9|90|900)$/;

/** Where no field is named or marked as money, retypes the numbers that behave like prices. */
export function findUnnamedPrices(places: readonly Place[]): void {
  if (places.some(({ field }) => field.type === 'money')) return;
  for (const place of places) {
    if (place.field.type === 'number' && behavesLikePrices(place, places)) place.field.type = 'money';
  }
}

/** Joins each amount to its currency and its cents, and returns the places that this uses up. */
export function assembleAmounts(places: readonly Place[]): Set<Place> {
  const used = new Set<Place>();
  const amounts = places.filter(({ field }) => field.type === 'money');
  for (const cents of places.filter(holdsCentsAlone)) {
    const wholes = amounts.filter((whole) => whole !== cents && !holdsCentsAlone(whole) && isWhole(whole));
    const whole = nearest(
      cents,
      wholes.filter(({ field }) => field.centsFrom === undefined),
      places,
    );
    if (!whole) continue;
    whole.field.centsFrom = alternativesOf(cents.from)[0];
    used.add(cents);
  }
  const currencies = places.filter(isCurrencyField);
  for (const amount of amounts.filter((place) => !used.has(place))) {
    const currency = nearest(amount, currencies, places);
    if (currency) amount.field.currencyFrom = currency.from;
    if (currency) used.add(currency);
    const scale = amount.field.centsFrom === undefined ? scaleOf(amount, amounts, places) : undefined;
    if (scale) amount.field.scale = scale;
  }
  return used;
}

/** Names the current price `price`, and the price before a discount `regular_price`. */
export function choosePrices(places: readonly Place[]): void {
  const candidates = places.filter((place) => place.field.type === 'money' && couldBeThePrice(place));
  const [price, regular] = byLabel(candidates) ?? byValue(candidates);
  if (price) price.meaning = 'price';
  if (regular) regular.meaning = 'regular_price';
  if (price && regular && needsFallback(price, regular)) {
    price.field = { ...regular.field, ...price.field, from: either(price.from, regular.from) };
  }
}

function byLabel(candidates: readonly Place[]): [Place, Place | undefined] | undefined {
  const named = candidates.filter(({ label }) => says(label, 'price', 'current', 'regular'));
  const best = (test: (place: Place) => boolean) => bestOf(named.filter(test), plainness);
  const regular = best(({ label }) => says(label, 'regular'));
  const plain = best(({ label }) => !says(label, 'regular', 'current'));
  const current = best(
    (place) => says(place.label, 'current') && !says(place.label, 'regular') && !usesZeroForNone(place),
  );
  if (current && plain && ratioOf(current, plain) === 1 && current.filled < plain.filled)
    return [plain, regular];
  if (current) return [current, regular ?? plain];
  const price = plain ?? (candidates.length === named.length ? regular : undefined);
  if (price) return [price, price === regular ? undefined : regular];
  const other = bestOf(
    candidates.filter((place) => !named.includes(place)),
    ({ filled }) => filled,
  );
  return other && regular && [other, regular];
}

/** With nothing in the labels, two marked amounts of which one is never lower are a sale price and its regular. */
function byValue(candidates: readonly Place[]): (Place | undefined)[] {
  const fullest = Math.max(...candidates.map(({ filled }) => filled));
  const full = candidates.filter(({ filled }) => filled >= 0.9 * fullest);
  const marked = candidates.filter((place) => markedShare(place) >= 0.5);
  for (const price of full.filter((place) => marked.includes(place))) {
    const regular = marked.find((other) => isDiscountOf(price, other));
    if (regular && regular.label.length > 0 && ratioOf(price, regular) >= 0.4) return [price, regular];
  }
  return [full[0]];
}

function couldBeThePrice({ label }: Place): boolean {
  return (
    !says(label, 'notThePrice') &&
    (!says(label, 'discount') || (says(label, 'price') && says(label, 'current')))
  );
}

/** Prefers the best filled, then a variant's own, then the one whose label says least besides "price". */
function plainness({ label, filled, field, ofVariant }: Place): number {
  const extras = wordsBeyond(label, 'price', 'current', 'regular', 'product').filter(
    (word) => !/^(value|amount)$/.test(word),
  );
  const demerits = extras.length + (says(label, 'unit') ? 2 : 0) + (field.scale ? 0.5 : 0);
  return 4 * filled + (ofVariant ? 8 : 0) + (says(label, 'price') ? 2 : 0) - demerits;
}

/** A sale price is empty while there is no sale, and the regular price is then the one to pay. */
function needsFallback(price: Place, regular: Place): boolean {
  const readAlike = (['scale', 'centsFrom'] as const).every(
    (setting) => price.field[setting] === regular.field[setting],
  );
  const gaps = price.cells.some((cell, row) => cell === null && regular.cells[row] !== null);
  return readAlike && says(price.label, 'current') && (gaps || !says(regular.label, 'regular'));
}

function usesZeroForNone({ texts }: Profile): boolean {
  return shareOf(texts, (text) => amountOf(text) === 0 || !/[\d\p{L}]/u.test(text)) > 0.1;
}

function behavesLikePrices({ label, texts }: Place, places: readonly Place[]): boolean {
  if (says(label, 'measure', 'noise', 'time') || texts.some((text) => /^[-−]|[.,]\d{4}/.test(text)))
    return false;
  const discounted = places.some(
    (other) => other.label.startsWith(`${label}_`) && says(other.label, 'discount'),
  );
  if (discounted || (says(label, 'discount') && places.some((other) => label.startsWith(`${other.label}_`))))
    return true;
  return (
    shareOf(texts, (text) => /\d[.,]\d\d$|\d[.,\s]\d{3}$/.test(text)) >= 0.8 ||
    shareOf(texts, (text) => PRICE_ENDING.test(text)) >= 0.5
  );
}

function holdsCentsAlone({ label, texts }: Place): boolean {
  return (
    says(label, 'cents') &&
    !/digits|places|unit$/.test(label) &&
    shareOf(texts, (text) => /^[.,]?\d\d?$/.test(text)) === 1
  );
}

function isWhole({ texts }: Profile): boolean {
  return !texts.some((text) => /\d[.,]\d\d?(?!\d)/.test(text));
}

/** The candidate whose label is most akin, and of those the closest column. */
function nearest(place: Place, candidates: readonly Place[], places: readonly Place[]): Place | undefined {
  const distance = (other: Place) => Math.abs(places.indexOf(other) - places.indexOf(place));
  return bestOf(candidates, (other) => kinship(place.label, other.label) - distance(other) / places.length);
}

/** How many decimal places an amount written in minor units leaves out. */
function scaleOf(amount: Place, amounts: readonly Place[], places: readonly Place[]): Field['scale'] {
  if (!amount.texts.every((text) => /^-?\d+(\.0+)?$/.test(text))) return undefined;
  const stated = places.find(({ label }) => /(minor_unit|fraction_digits|decimal_places)$/.test(label));
  const digits = Number(prevailing(stated?.texts ?? [], 0.9));
  if (digits >= 0 && digits <= 6) return digits;
  if (says(amount.label, 'micros')) return 6;
  if (says(amount.label.replace(/fraction|decimal/g, ''), 'cents')) return 2;
  // A twin spelt "$24.99" beside 2499 gives it away, for its fellow integers too.
  const isTwinned = (place: Place) => amounts.some((twin) => Math.abs(ratioOf(place, twin) - 100) < 1e-6);
  const twinned = amounts.some((place) => isTwinned(place) && !says(place.label, 'cents', 'micros'));
  return twinned && !amounts.some((place) => Math.abs(ratioOf(place, amount) - 100) < 1e-6) ? 2 : undefined;
}

function isDiscountOf(price: Profile, regular: Profile): boolean {
  const ratios = ratiosOf(price, regular);
  return ratios.some((ratio) => ratio < 1) && shareOf(ratios, (ratio) => ratio <= 1) >= 0.95;
}

function ratioOf(a: Profile, b: Profile): number {
  return medianOf(ratiosOf(a, b)) ?? Number.NaN;
}

function ratiosOf(a: Profile, b: Profile): number[] {
  return a.cells
    .slice(0, 100)
    .map((cell, row) => amountOf(cell) / amountOf(b.cells[row]))
    .filter((ratio) => ratio > 0 && Number.isFinite(ratio));
}

function amountOf(cell: unknown): number {
  if (typeof cell === 'number') return cell;
  return Number((typeof cell === 'string' ? parseMoney(cell, {}).amount : null) ?? Number.NaN);
}
