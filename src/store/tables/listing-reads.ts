/** The listing's values as they are compared: text folded, and money in one currency. */
import { dayOf } from '../../core/days.ts';
import { converted } from '../../core/items/conditions.ts';
import { foldForSearch } from '../../core/items/search.ts';
import type { Value } from '../../core/values.ts';
import { currencyColumnOf } from './listing.ts';
import { type Block, cellsOf, codeAt, ITEMS_PER_BLOCK, lineStarts } from './listing-block.ts';
import type { ReadModel } from './read-model.ts';

/** By block, the places in it of some items, in order. */
export type Selection = readonly (readonly number[])[];

export const selectionOf = (number: number): Selection =>
  Array.from({ length: Math.ceil(number / ITEMS_PER_BLOCK) }, (_, block) =>
    number > numberAt(block, ITEMS_PER_BLOCK - 1) ? [] : [(number - 1) % ITEMS_PER_BLOCK],
  );

export const numberAt = (block: number, place: number) => block * ITEMS_PER_BLOCK + place + 1;

/** Works each thing out once, and forgets it with its owner. */
export function cached<Owner extends object, Result>(make: (owner: Owner) => Result) {
  const known = new WeakMap<Owner, Result>();
  return (owner: Owner): Result => {
    if (!known.has(owner)) known.set(owner, make(owner));
    return known.get(owner) as Result;
  };
}

export const startsOf = cached(lineStarts);

/** The same block, with its texts folded. */
export const folded = cached((block: Block): Block => {
  if (!('codes' in block)) return block;
  return {
    ...block,
    values: block.values.map((value) => (typeof value === 'string' ? foldForSearch(value) : value)),
  };
});

export const allItems = cached(({ finder }: ReadModel): Selection => {
  const places = Array.from({ length: ITEMS_PER_BLOCK }, (_, place) => place);
  return Array.from({ length: finder.blockCount }, (_, block) => {
    const left = finder.itemCount - block * ITEMS_PER_BLOCK;
    return left < ITEMS_PER_BLOCK ? places.slice(0, left) : places;
  });
});

/** How many of the selected items have each value. Undefined if the values hardly repeat. */
export function countValues({ finder }: ReadModel, name: string, selection: Selection) {
  const counts = new Map<Value, number>();
  for (const [index, places] of selection.entries()) {
    const block = finder.block(name, index);
    if (!('codes' in block)) return undefined;
    const byCode = new Uint32Array(block.values.length);
    for (const place of places) {
      const code = codeAt(block, place);
      byCode[code] = (byCode[code] ?? 0) + 1;
    }
    byCode.forEach((count, code) => {
      const value = block.values[code] ?? null;
      if (count > 0) counts.set(value, (counts.get(value) ?? 0) + count);
    });
  }
  return counts;
}

const currenciesByField = cached((_: ReadModel) => new Map<string, (string | null)[]>());

/** Those of a money field, the commonest first. Null stands for amounts that have none. */
export function currenciesOf(model: ReadModel, field: string): (string | null)[] {
  const known = currenciesByField(model);
  const currencies =
    known.get(field) ??
    [...(countValues(model, currencyColumnOf(field), allItems(model)) ?? [])]
      .sort(([a, ofA], [b, ofB]) => ofB - ofA || (String(a) < String(b) ? -1 : 1))
      .flatMap(([code]) => (code === null ? [] : [String(code) || null]));
  known.set(field, currencies);
  return currencies;
}

/** The currency in which a money field's amounts compare with each other. */
export function commonCurrencyOf(model: ReadModel, field: string): string | null {
  const [commonest = null, ...others] = currenciesOf(model, field);
  return others.length > 0 ? (model.currency ?? commonest) : commonest;
}

/** A block's amounts, each at the rate of the day when its item was last seen. With no currency, as they are. */
export function amountsIn(model: ReadModel, field: string, index: number, currency?: string | null): Value[] {
  const { finder, rates } = model;
  const amounts = cellsOf(finder.block(field, index));
  if (currency === undefined) return amounts;
  const stated = finder.block(currencyColumnOf(field), index);
  if ('codes' in stated && stated.values.every((code) => code === null || code === (currency ?? '')))
    return amounts;
  const [codes, times] = [cellsOf(stated), cellsOf(finder.block('last_seen', index))];
  const latest = new Map<Value | undefined, { day: number; factor: number | null }>();
  return amounts.map((amount, place) => {
    if (amount === null) return null;
    const [code, day] = [codes[place], dayOf(Number(times[place]))];
    let rate = latest.get(code);
    if (rate?.day !== day) {
      rate = { day, factor: rates.factor(String(code) || null, currency, day) };
      latest.set(code, rate);
    }
    return converted(Number(amount), rate.factor);
  });
}
