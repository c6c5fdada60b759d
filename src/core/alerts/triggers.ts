import { dayOf } from '../days.ts';
import { areFarApart, BRIEF_SIGHTINGS, isSaleBetween } from '../history/doubts.ts';
import { changedColumns, type HistoryRow } from '../history/rows.ts';
import type { Rates } from '../rates/rates.ts';
import type { Column } from '../recipe/columns.ts';
import { regularIndex, unitIn } from '../recipe/followed.ts';
import { type Money, moneyOf } from '../values.ts';
import type { Trigger } from './rule.ts';
import { firingsApart } from './saved-pages.ts';

/** A sighting, with the batch that imported it and the health of its scrape. */
export interface BatchSighting extends Pick<HistoryRow, 'time' | 'values' | 'doubt'> {
  batch: number;
  /** It was imported after later days were. It counts towards an all-time low, and is otherwise ignored. */
  isBackFill: boolean;
  /** Its price is a saved page's. */
  isSaved: boolean;
  /**
   * Its scrape had a fault that puts its values, its prices or its stock in doubt. Too few rows is not such a fault.
   */
  isDoubtful: boolean;
  hasDoubtfulPrice: boolean;
  hasDoubtfulStock: boolean;
  /** False where a new price is not a move, as when it belongs to another product under the same key. */
  mayMove: boolean;
}

export interface Firing {
  at: BatchSighting;
  /** The sighting that raised the alert: `at`, or a later one that confirmed a suspect price. */
  cause: BatchSighting;
  oldPrice?: Money;
  fields?: string[];
}

export interface Watch {
  columns: readonly Column[];
  /** The index of the money field that the rule is about, or -1. */
  priceColumn: number;
  rates: Rates;
  /** Whether the item passed the rule's filter then. Undefined where a missing value leaves that open. */
  passes(sighting: BatchSighting): boolean | undefined;
  /** Whether the rule looks at a sighting. It may still compare a later one with it. */
  isWatched(sighting: BatchSighting): boolean;
}

interface Priced extends Firing {
  price: Money;
  /** The lowest earlier price in this currency and unit. */
  low: bigint | undefined;
}

/** The sightings of one item, which come in order, at which a trigger fires. */
export function firingsOf(trigger: Trigger, sightings: readonly BatchSighting[], watch: Watch): Firing[] {
  const among = (some: readonly BatchSighting[]) =>
    candidates(trigger, some, watch).filter(({ cause }) => watch.isWatched(cause));
  // These are about the whole history, and turns cannot repeat them.
  if (trigger.kind === 'new' || trigger.kind === 'all-time-low') return among(sightings);
  const isAboutStock = trigger.kind === 'back-in-stock';
  return firingsApart(sightings, among, (a, b) =>
    trigger.kind === 'changed'
      ? changedColumns(a.values, b.values).length === 0
      : isAboutStock || a.values[watch.priceColumn] === b.values[watch.priceColumn],
  );
}

function candidates(trigger: Trigger, sightings: readonly BatchSighting[], watch: Watch): Firing[] {
  const column = (wanted: string) => watch.columns.findIndex(({ name }) => name === wanted);
  const prices = () => believedPrices(sightings, watch);
  const inOrder = sightings.filter(({ isBackFill }) => !isBackFill);
  switch (trigger.kind) {
    case 'drop':
      return prices().filter((one) => movedBy(one, -trigger.percent));
    case 'rise':
      return prices().filter((one) => movedBy(one, trigger.percent));
    case 'all-time-low':
      return prices().filter(
        ({ price, oldPrice, low }) => oldPrice && low !== undefined && price.units < low,
      );
    case 'below':
      return stepsBelow(trigger.price, prices(), watch);
    case 'back-in-stock': {
      const stock = column('in_stock');
      const known = inOrder.filter((at) => !at.hasDoubtfulStock && typeof at.values[stock] === 'boolean');
      return known
        .filter(({ values }, index) => values[stock] && known[index - 1]?.values[stock] === false)
        .map(firing);
    }
    case 'new':
      return sightings
        .slice(0, 1)
        .filter(({ isDoubtful }) => !isDoubtful)
        .map(firing);
    case 'enters':
      return entries(inOrder, prices(), watch);
    case 'changed':
      return changes(inOrder, watch.columns, watch.priceColumn);
    case 'undercut':
    case 'delisted':
    case 'unhealthy':
    case 'no-price':
      return [];
  }
}

const firing = (at: BatchSighting): Firing => ({ at, cause: at });

/** Missing and suspect prices are stepped over. After a change of currency or unit there is no old price. */
export function believedPrices(
  sightings: readonly BatchSighting[],
  { columns, priceColumn: column }: Pick<Watch, 'columns' | 'priceColumn'>,
): Priced[] {
  const priced: Priced[] = [];
  const lows = new Map<string, bigint>();
  const measureOf = ({ values }: BatchSighting, { currency }: Money) =>
    `${currency} ${unitIn(values, columns, columns[column])}`;
  const regularColumn = regularIndex(columns, columns[column]);
  // Few items ever move far enough to need these.
  let starts: Map<BatchSighting, BatchSighting> | undefined;
  function termsOf(at: BatchSighting) {
    starts ??= runStartsIn(sightings, columns, column);
    return { price: String(at.values[column]), regular: starts.get(at)?.values[regularColumn] };
  }
  sightings.forEach((at, index) => {
    const price = at.doubt === null && !at.hasDoubtfulPrice && moneyOf(at.values[column]);
    if (!price) return;
    const measure = measureOf(at, price);
    const low = lows.get(measure);
    if (low === undefined || price.units < low) lows.set(measure, price.units);
    if (at.isBackFill) return;
    const last = priced.at(-1);
    const isComparable =
      last && measureOf(last.at, last.price) === measure && (at.mayMove || last.price.units === price.units);
    const oldPrice = isComparable ? last.price : undefined;
    const wasSuspect =
      oldPrice &&
      last &&
      !price.free &&
      areFarApart(oldPrice, price) &&
      !isSaleBetween(termsOf(last.at), termsOf(at));
    // Where the item's first price turned out to be the spike, this one was suspect until it had outlasted that.
    const outlasted = last ? 0 : sightings.slice(0, index).filter(({ doubt }) => doubt === 'spike').length;
    const next = sightings.slice(
      index + 1,
      index + 1 + (wasSuspect ? BRIEF_SIGHTINGS : Math.min(outlasted, BRIEF_SIGHTINGS)),
    );
    const cause = next.find(({ values }) => values[column] !== at.values[column]) ?? next.at(-1) ?? at;
    priced.push({ at, cause, price, oldPrice, low });
  });
  return priced;
}

/** The sighting at which each one's price began. History judges a price by the regular price that came with it. */
function runStartsIn(sightings: readonly BatchSighting[], columns: readonly Column[], column: number) {
  const starts = new Map<BatchSighting, BatchSighting>();
  const priceOf = ({ values }: BatchSighting) =>
    `${values[column]} ${unitIn(values, columns, columns[column])}`;
  let start: BatchSighting | undefined;
  for (const at of sightings.filter(({ values }) => typeof values[column] === 'string')) {
    if (!start || priceOf(start) !== priceOf(at)) start = at;
    starts.set(at, start);
  }
  return starts;
}

/** In integers, so that 30.00 to 27.00 is exactly ten percent. */
function movedBy({ price, oldPrice }: Priced, percent: number): boolean {
  if (!oldPrice || oldPrice.units <= 0n || price.units === oldPrice.units) return false;
  const beyond =
    (price.units - oldPrice.units) * 1_000_000n - oldPrice.units * BigInt(Math.round(percent * 10_000));
  return percent < 0 ? beyond <= 0n : beyond >= 0n;
}

/** The first watched price under the target, each return to under it, and each further drop. */
function stepsBelow(packedTarget: string, prices: Priced[], { rates, isWatched }: Watch): Priced[] {
  const target = moneyOf(packedTarget) ?? { units: 0n, currency: null };
  let wasBelow = false;
  return prices.filter(({ at, cause, price, oldPrice }) => {
    const converted = rates.convert(price, target.currency, dayOf(at.time));
    if (!converted || !isWatched(cause)) return false;
    const isBelow = converted.units < target.units;
    // An unchanged price can cross the target through its exchange rate alone.
    if (oldPrice?.units === price.units && wasBelow) return false;
    const fires = isBelow && (!wasBelow || (oldPrice !== undefined && price.units < oldPrice.units));
    wasBelow = isBelow;
    return fires;
  });
}

/** Each sighting that passes the filter, where the last that settled the matter did not. */
function entries(sightings: readonly BatchSighting[], prices: Priced[], { passes }: Watch): Firing[] {
  const priced = new Map<BatchSighting, Firing>(prices.map((one) => [one.at, one]));
  let tested: BatchSighting['values'] | undefined;
  let wasIn = false;
  return sightings.flatMap((at) => {
    // Values that stay the same could cross a bound through an exchange rate alone.
    if (at.isDoubtful || at.hasDoubtfulPrice || at.doubt !== null || at.values === tested) return [];
    tested = at.values;
    const isIn = passes(at) ?? wasIn;
    const hasEntered = isIn && !wasIn;
    wasIn = isIn;
    return hasEntered ? (priced.get(at) ?? firing(at)) : [];
  });
}

/** A doubtful day is stepped over, since a broken scrape changes everything twice. */
function changes(
  sightings: readonly BatchSighting[],
  columns: readonly Column[],
  priceColumn: number,
): Firing[] {
  let before: BatchSighting['values'] | undefined;
  return sightings.flatMap((at) => {
    if (at.isDoubtful) return [];
    const values = at.doubt === null ? at.values : at.values.with(priceColumn, before?.[priceColumn] ?? null);
    const changed = changedColumns(before ?? values, values);
    const oldPrice = (changed.includes(priceColumn) && moneyOf(before?.[priceColumn])) || undefined;
    before = values;
    const fields = changed.map((column) => columns[column]?.name ?? '');
    return fields.length > 0 ? [{ ...firing(at), oldPrice, fields }] : [];
  });
}
