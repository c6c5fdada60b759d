import { isPromotion } from '../clean/promotion.ts';
import { fieldReader, readText } from '../recipe/field-reader.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import { decimalOf, type Money, moneyOf, type RawRecord } from '../values.ts';
import { examplesOf, listed } from '../wording.ts';
import { assembleAmounts, isAmount, ratioOf } from './amounts.ts';
import type { RecipeDoubt } from './doubt.ts';
import { withFieldFrom } from './field-from.ts';
import { labelOf, says, wordsBeyond } from './labels.ts';
import { holdsTallies, type Place, placesIn } from './places.ts';
import { holdsPromotions, priceMarksOf, SOME_DEALS } from './price-marks.ts';
import { isQualified, isSomethingElse, MAX_PRICE_RATIO } from './prices.ts';
import { alternativesOf, type Profile, profilesOf, recordsOf } from './profile.ts';
import { pathsOf, shapePathOf } from './shape.ts';
import { medianOf, prevailing, shareOf, spreadOf } from './stats.ts';

const RECORDS_READ = 600;
const MAX_ALTERNATIVES = 3;
const MOST = 0.6;
/** Fewer records than this disagree by chance. */
const ENOUGH_PAIRS = 3;

/** A column as a price, over the records that are read. */
interface PriceColumn extends Profile {
  amounts: (Money | null)[];
}

type Rivals = () => PriceColumn[];

interface Finding {
  reason: string;
  /** The columns that look more like the price. */
  better: PriceColumn[];
  /** Picks the cells that show the fault. */
  shows?: (text: string) => boolean;
}

/** Why the recipe's `price` may be something else than the price, if there is a reason. */
export function priceDoubt(recipe: Recipe, samples: readonly Sample[]): RecipeDoubt | undefined {
  const { price } = recipe.fields;
  if (!price) return undefined;
  const few = samples.map(({ file, records }) => ({
    file,
    records: [...spreadOf(records, Math.ceil(RECORDS_READ / samples.length))],
  }));
  const records = recordsOf(few, recipe.variants);
  const paths = alternativesOf(price.from);
  const path = shapePathOf(paths[0] ?? '');
  const [profile] = profilesOf([{ path, from: paths }], records);
  if (!profile || profile.values.length === 0) return undefined;
  const own = { ...profile, amounts: amountsOf(price, records) };
  // Most prices are beyond doubt on their own, and reading every other column would take most of the time.
  let found: PriceColumn[] | undefined;
  const others = () => {
    found ??= amountsIn(records, recipe).filter(({ from }) => String(from) !== String(price.from));
    return found;
  };
  const rivals = () => others().filter((other) => !isSomethingElse(other) && !isQualified(other));
  const hasOtherPrice = pathsOf(records).some((other) => other !== path && isPlainPrice(labelOf(other)));
  const finding =
    promotions(own, rivals, records) ??
    counts(own, rivals, others) ??
    unmarked(own, rivals) ??
    (hasOtherPrice ? disagreement(own, rivals()) : undefined);
  if (!finding) return undefined;

  const alternatives = finding.better.slice(0, MAX_ALTERNATIVES).map(({ from }) => {
    const other = withFieldFrom(recipe, 'price', from, samples);
    const effect = rangeOf(amountsOf(other.fields.price ?? price, records));
    return { recipe: other, choice: alternativesOf(from)[0] ?? '', effect };
  });
  const examples = cellsOf(own, finding, records);
  return { reason: finding.reason, examples, keptEffect: rangeOf(own.amounts), alternatives };
}

/** The columns of amounts, those with the most marks of a price first. */
function amountsIn(records: readonly RawRecord[], { variants, fields }: Recipe): PriceColumn[] {
  const places = placesIn(records, variants);
  const parts = assembleAmounts(places);
  const couldBePrice = (place: Place) =>
    isAmount(place) && !parts.has(place) && !holdsPromotions(place) && !holdsTallies(place);
  const markCount = (place: Profile) => Object.values(priceMarksOf(place)).filter(Boolean).length;
  return places
    .filter(couldBePrice)
    .map((place) => {
      const known = Object.values(fields).find(({ from }) => String(from) === String(place.from));
      const field = known?.type === 'money' ? known : { ...place.field, decimal: fields.price?.decimal };
      return { ...place, amounts: amountsOf(field, records), rank: markCount(place) + place.filled };
    })
    .filter(({ amounts }) => amounts.some(Boolean))
    .sort((a, b) => b.rank - a.rank);
}

function promotions(own: PriceColumn, rivals: Rivals, records: readonly RawRecord[]): Finding | undefined {
  const leaves = alternativesOf(own.from).map((from) => ({ path: shapePathOf(from), from }));
  const column = profilesOf(leaves, records).find(
    (one) =>
      shareOf(one.texts, isPromotion) >= SOME_DEALS &&
      (leaves.length > 1 ? one.path === own.path : holdsPromotions(one)),
  );
  if (!column || (rivals().length === 0 && shareOf(own.texts, isPromotion) < 0.5)) return undefined;
  return {
    reason: `The price is read from ${nameOf(column)}, which describes deals. A number in a deal is often not what one piece costs.`,
    better: rivals().filter(({ path }) => path !== column.path),
    shows: isPromotion,
  };
}

function counts(own: PriceColumn, rivals: Rivals, others: Rivals): Finding | undefined {
  if (!holdsTallies(own)) return undefined;
  return {
    reason: `The price is read from ${nameOf(own)}, whose values look like counts or ratings.`,
    // The headings are evidently mixed up, so the price may be under any of them.
    better: rivals().length > 0 ? rivals() : others(),
  };
}

/** The column has no sign of a price, or only its label, while another is written as prices are. */
function unmarked(own: PriceColumn, rivals: Rivals): Finding | undefined {
  const marks = priceMarksOf(own);
  const isUnreadable = shareOf(own.amounts, Boolean) < 0.2 * own.filled && own.texts.length >= ENOUGH_PAIRS;
  const isTally = !marks.label && says(own.label, 'noise', 'measure', 'stock', 'id');
  if (marks.currency || (marks.decimals && !isTally && !isUnreadable)) return undefined;
  const better = rivals().filter((rival) => {
    const { currency, label } = priceMarksOf(rival);
    if (rival.filled < MOST * own.filled) return false;
    if (isTally) return label || currency;
    if (!currency || says(rival.label, 'turnover')) return false;
    const ratios = ratiosOf(own, rival);
    if (isUnreadable) return true;
    if (ratios.length < ENOUGH_PAIRS || goTogether(ratios)) return false;
    if (!marks.label) return true;
    // Whole prices are common beside small, round amounts, such as a coupon's.
    const hasCents = shareOf(rival.amounts, (money) => money && money.units % 10_000n !== 0n) >= MOST;
    const isVaried = rival.distinct >= Math.min(own.distinct, rival.texts.length) / 2;
    const isMoreVaried = rival.distinct > 2 * own.distinct;
    return (
      (medianOf(ratios) ?? 1) < 1 / MAX_PRICE_RATIO ||
      ((!label || isMoreVaried) && hasCents && isVaried && !isBelow(ratios))
    );
  });
  const [best] = better;
  if (!best) return undefined;
  return {
    reason: `The price is read from ${nameOf(own)}, whose values do not look like prices. Those of ${nameOf(best)} do.`,
    better,
  };
}

/** Most records have another plain price that no sale could explain. */
function disagreement(own: PriceColumn, rivals: PriceColumn[]): Finding | undefined {
  // A price per kilo or a delivery charge is only ever the price by the user's own choice.
  if (says(own.label, 'qualified', 'charge')) return undefined;
  const isFarOff = (ratio: number) => ratio > MAX_PRICE_RATIO || ratio < 1 / MAX_PRICE_RATIO;
  const compared = rivals
    .filter((rival) => isPlainPrice(rival.label))
    .map((rival) => ({ rival, ratios: ratiosOf(own, rival) }))
    .filter(({ ratios }) => ratios.length >= Math.max(ENOUGH_PAIRS, 0.1 * own.amounts.length));
  const better = compared.filter(({ ratios }) => shareOf(ratios, isFarOff) >= MOST).map(({ rival }) => rival);
  const [best] = better;
  // A price that a third column agrees with is not the wrong one.
  const isBorneOut = compared.some(
    ({ rival }) => !better.includes(rival) && !alternativesOf(own.from).includes(String(rival.from)),
  );
  if (!best || isBorneOut) return undefined;
  return {
    reason: `In most records, the price from ${nameOf(own)} is more than five times off the one in ${nameOf(best)}.`,
    better,
  };
}

function isPlainPrice(label: string): boolean {
  const extras = wordsBeyond(label, 'price', 'current', 'regular', 'formatted', 'product');
  return (
    says(label, 'price') &&
    !says(label, 'discount') &&
    extras.every((word) => /^(\d|value|amount)$/.test(word))
  );
}

/** One amount over the other, in the records that have both in one currency. */
function ratiosOf(a: PriceColumn, b: PriceColumn): number[] {
  return a.amounts.flatMap((ours, row) => ratioOf(ours, b.amounts[row]) ?? []);
}

/** Whether the ratios are those of one price with itself in another currency, before tax or on sale. */
function goTogether(ratios: readonly number[]): boolean {
  const usual = medianOf(ratios) ?? 1;
  // Only a rate of exchange explains a large factor, and that is nearly exact.
  const leeway = usual > 1 / MAX_PRICE_RATIO && usual < MAX_PRICE_RATIO ? 1.5 : 1.02;
  return shareOf(ratios, (ratio) => ratio > usual / leeway && ratio < usual * leeway) >= 0.8;
}

/** The other amount is always a small part of the price, as a charge is. */
function isBelow(ratios: readonly number[]): boolean {
  return shareOf(ratios, (ratio) => ratio > 1) >= 0.95;
}

function amountsOf(field: Field, records: readonly RawRecord[]): (Money | null)[] {
  const read = fieldReader('price', field, {});
  return records.map(read).map((result) => moneyOf(typeof result === 'object' ? result?.value : result));
}

function rangeOf(amounts: readonly (Money | null)[]): string {
  const found = amounts.filter((money) => money !== null).sort((a, b) => Number(a.units - b.units));
  const [low, high] = [found[0], found.at(-1)];
  if (!low || !high) return 'No prices';
  const currency = prevailing(
    found.map((money) => money.currency),
    1,
  );
  return `Prices from ${decimalOf(low.units)} to ${decimalOf(high.units)}${currency ? ` ${currency}` : ''}`;
}

function cellsOf(own: PriceColumn, { better: [best], shows }: Finding, records: readonly RawRecord[]) {
  const [ours, theirs] = [getterFor(own.from), best && getterFor(best.from)];
  const pairs = records
    .map((record) => ({ text: readText(ours(record)), other: readText(theirs?.(record)) }))
    .filter(({ text }) => text !== null && (shows?.(text) ?? true));
  return examplesOf(pairs, ({ text, other }) =>
    best && other ? `"${text}", where ${nameOf(best)} has "${other}"` : `"${text}"`,
  );
}

function nameOf({ from }: Profile): string {
  return listed(alternativesOf(from).slice(0, 1));
}
