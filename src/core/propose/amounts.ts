import { parseMoney } from '../clean/money.ts';
import { approximate, type Money } from '../values.ts';
import { currencyInName } from './currency-choice.ts';
import { isCurrencyField } from './kinds.ts';
import { type Concept, says, sharedWordCount, wordsBeyond } from './labels.ts';
import type { Place } from './places.ts';
import { alternativesOf, type Profile } from './profile.ts';
import { bestOf, shareOf } from './stats.ts';

const PAIRS_COMPARED = 100;
/** Endings that shops like, and that measurements have no more often than any other. */
const CHARM_ENDING = /[.,](\d{0,2}9|90|95)$|^\d+(9|90|900)$/;
const FORMATTED_AMOUNT = /\d[.,]\d\d$|\d[.,\s]\d{3}$/;
const STATED_SCALE =
  /(^|_)(minor_unit|fraction_digits|decimal_places|divisor|price_(precision|scale|exponent))$/;

/** Where no field is named or marked as money, retypes the numbers that behave like prices. */
export function findUnnamedAmounts(places: readonly Place[]): void {
  if (places.some(isAmount)) return;
  const numbers = places.filter(({ field }) => field.type === 'number');
  for (const place of numbers) {
    if (behavesLikePrices(place, numbers)) place.field.type = 'money';
  }
}

/** Joins each amount to its cents, currency and scale, and returns the places that this uses up. */
export function assembleAmounts(places: readonly Place[]): Set<Place> {
  const used = new Set<Place>();
  for (const cents of places.filter(holdsCentsAlone)) {
    const wholes = places.filter((whole) => isAmount(whole) && takesCents(whole, cents));
    const whole = bestOf(
      wholes,
      ({ label }) => -label.split('_').length + sharedWordCount(label, cents.label),
    );
    if (!whole) continue;
    whole.field.centsFrom = alternativesOf(cents.from)[0];
    used.add(cents);
  }
  const currencies = places.filter(isCurrencyField);
  for (const amount of places.filter((place) => isAmount(place) && !used.has(place))) {
    const currency = currencyInName(amount.field) ? undefined : currencyBeside(amount, currencies);
    if (currency) {
      amount.field.currencyFrom = currency.from;
      used.add(currency);
    }
    const scale = amount.field.centsFrom === undefined ? scaleOf(amount, places) : 0;
    if (scale > 0) amount.field.scale = scale;
  }
  return used;
}

export function isAmount({ field }: Place): boolean {
  return field.type === 'money';
}

/** One amount over another, in the records that have both. */
export function ratiosOf(a: Profile, b: Profile): number[] {
  const rows = [...a.cells.keys()].filter((row) => a.cells[row] !== null && b.cells[row] !== null);
  return rows
    .slice(0, PAIRS_COMPARED)
    .map((row) => roughly(a.cells[row]) / roughly(b.cells[row]))
    .filter((ratio) => ratio > 0 && Number.isFinite(ratio));
}

export function roughly(cell: unknown): number {
  return Number((typeof cell === 'string' ? parseMoney(cell).amount : cell) ?? Number.NaN);
}

function behavesLikePrices(place: Place, numbers: readonly Place[]): boolean {
  const { label, texts, isSerial } = place;
  if (isSerial || says(label, 'measure', 'noise', 'time')) return false;
  if (texts.some((text) => /^[-−]|[.,]\d{4}/.test(text))) return false;
  if (numbers.some((other) => isDiscounted(place, other) || isDiscounted(other, place))) return true;
  const share = (pattern: RegExp) => shareOf(texts, (text) => pattern.test(text));
  return share(FORMATTED_AMOUNT) >= 0.8 || share(CHARM_ENDING) >= 0.5;
}

/** Whether `by` is a discount on `place`, as `diesel_discount` is on `diesel`. */
function isDiscounted(place: Place, by: Place): boolean {
  return by.label.startsWith(`${place.label}_`) && says(by.label, 'discount');
}

function holdsCentsAlone({ label, texts }: Place): boolean {
  return (
    says(label, 'cents') &&
    !STATED_SCALE.test(label) &&
    texts.every((text) => /^[.,]?\d\d?(0{7})?$/.test(text))
  );
}

function takesCents(whole: Place, cents: Place): boolean {
  // Some shops call the whole part the "fraction", and the rest "cents".
  const isCentsItself =
    says(whole.label.replace('fraction', ''), 'cents') ||
    (says(whole.label, 'cents') && cents.label.includes('fraction'));
  const hasFraction = whole.texts.some((text) => /\d[.,]\d\d?(?!\d)/.test(text));
  return !isCentsItself && !hasFraction && !whole.field.centsFrom && belongsTo(whole, cents, 'cents');
}

/** A part belongs to an amount that has all the words of its label, other than those for the part itself. */
function belongsTo(amount: Place, part: Place, ...concepts: Concept[]): boolean {
  const words = amount.label.split('_');
  return wordsBeyond(part.label, ...concepts).every((word) => words.includes(word));
}

function currencyBeside(amount: Place, currencies: readonly Place[]): Place | undefined {
  return bestOf(currencies, (currency) => {
    const isCode = currency.texts.every((text) => /^[A-Z]{3}$/.test(text));
    const isOwn = belongsTo(amount, currency, 'currency', 'id');
    return 4 * sharedWordCount(amount.label, currency.label) + 2 * Number(isOwn) + Number(isCode);
  });
}

/** How many decimal places an amount leaves out, where it is evidently in minor units. */
function scaleOf(amount: Place, places: readonly Place[]): number {
  if (!amount.texts.every((text) => /^-?\d+(\.0+)?$/.test(text))) return 0;
  const stated = statedScaleOf(amount, places);
  if (stated !== undefined) return stated;
  if (says(amount.label, 'micros')) return 6;
  if (says(amount.label.replace(/fraction|decimal/g, ''), 'cents')) return 2;
  // Shopify's storefront scripts, known by this flag, give every price in cents.
  if (places.some(({ label }) => label === 'price_varies')) return 2;
  return says(amount.label, 'price') && !says(amount.label, 'formatted') && isAlsoInUnits(places) ? 2 : 0;
}

function statedScaleOf({ label }: Place, places: readonly Place[]): number | undefined {
  const scales = places.filter((place) => STATED_SCALE.test(place.label));
  const stated = bestOf(scales, (place) => sharedWordCount(label, place.label));
  const number = Number(stated?.texts[0]);
  const digits = stated?.label.endsWith('divisor') ? Math.log10(number) : number;
  return Number.isInteger(digits) && digits >= 0 && digits <= 9 ? digits : undefined;
}

/** Whether an amount also appears in whole units, as `2499` does in a `price_formatted` of `$24.99`. */
function isAlsoInUnits(places: readonly Place[]): boolean {
  const amounts = places.filter((place) => isAmount(place) && !says(place.label, 'cents'));
  const isHundredfold = (ratio: number) => Math.abs(ratio - 100) < 1e-6;
  return amounts
    .filter(({ label }) => says(label, 'formatted'))
    .some((twin) => amounts.some((amount) => shareOf(ratiosOf(amount, twin), isHundredfold) >= 0.9));
}

/** One amount over another, if both are positive and in one currency. An amount with no currency may be in any. */
export function ratioOf(a: Money | null | undefined, b: Money | null | undefined): number | undefined {
  if (!a || !b || a.units <= 0n || b.units <= 0n) return undefined;
  return a.currency && b.currency && a.currency !== b.currency ? undefined : approximate(a) / approximate(b);
}
