/** A list of dated prices inside each record. */

import { shifted } from '../../clean/numeral.ts';
import { isMissing } from '../../clean/text.ts';
import { DAY } from '../../days.ts';
import { variantsIn } from '../../propose/layout.ts';
import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import {
  distanceFromPrice,
  holdsAmounts,
  holdsDates,
  isNear,
  keyIsOnly,
  keySays,
  mayNameAPrice,
  mostly,
  namesAPrice,
  usualRatio,
  wordsOf,
} from './columns.ts';
import { elementsOf, mayBeList } from './dated-list.ts';
import { isDate, readable, roughTime } from './dates.ts';
import { type Example, guessParent } from './guess-parent.ts';
import { flattenedListOf, perVariant, unflattened } from './nesting.ts';
import { type DatedPrice, withPastPrices } from './past-prices.ts';
import { keysIn, valueAt, without } from './paths.ts';
import { type Piece, Unusable } from './piece.ts';
import type { Path, ShapeOf } from './shape.ts';

type PriceList = ShapeOf<'price-list'>;

const MAX_DEPTH = 3;
const RECORDS_JUDGED = 30;
const ELEMENTS_JUDGED = 10;
const VARIANTS = /^(?:variants|variations|skus|sizes)$/i;
const HISTORY =
  /histor|verlauf|timeline|trend|chart|series|changes|snapshots|observations|(?:^|_)(?:log|past)(?:_|$)/;
/** Dated amounts that are not this item's past prices. */
const OTHER_LIST =
  /(?:^|_)(?:offer|order|purchase|payment|transaction|invoice|bid|tax|calendar|schedul|forecast|predict|upcoming|future|departure|flight|booking|instal|related|similar|recommend|comparable|nearby|promotions|promos|deals|coupons)/;

export function guessPriceList(records: readonly RawRecord[], name: string): PriceList | undefined {
  return ownList(records, name) ?? variantsList(records, name) ?? flattenedList(records, name);
}

function ownList(records: readonly RawRecord[], name: string): PriceList | undefined {
  const shapes = listPathsIn(records, MAX_DEPTH).flatMap((list) => shapeFor(records, list, name) ?? []);
  const distance = ({ list }: PriceList) => distanceFromPrice(list.join('.'));
  const [shape, ...others] = shapes.sort((a, b) => distance(a) - distance(b));
  // With variants, the variants are the items, and the product's own history belongs to none of them.
  if (!shape || variantsIn(records.map((record) => without(record, shape.list)))) return undefined;
  // Lists that are equally plain are those of several items or shops, and none is the record's own.
  const hasRival = others.some((other) => distance(other) === distance(shape));
  return hasRival && !shape.parent.price ? undefined : shape;
}

function variantsList(records: readonly RawRecord[], name: string): PriceList | undefined {
  const first = records.slice(0, RECORDS_JUDGED);
  const key = keysIn(first).find((candidate) => VARIANTS.test(candidate));
  if (key === undefined) return undefined;
  const shape = ownList(
    first.flatMap((record) => perVariant(record, key)),
    name,
  );
  return shape?.list[0] === key && shape.list.length > 1 ? { ...shape, inVariants: true } : undefined;
}

function flattenedList(records: readonly RawRecord[], name: string): PriceList | undefined {
  const first = records.slice(0, RECORDS_JUDGED);
  for (const list of new Set(keysIn(first).flatMap((key) => flattenedListOf(key) ?? []))) {
    if (!HISTORY.test(wordsOf(list)) && !keySays(list, 'price')) continue;
    const shape = ownList(
      first.map((record) => unflattened(record, list)),
      name,
    );
    if (shape) return { ...shape, flattened: true };
  }
  return undefined;
}

export function readPriceList(record: RawRecord, shape: PriceList): Piece[] {
  const [key = ''] = shape.list;
  if (shape.inVariants) return perVariant(record, key).flatMap((variant) => readOwnList(variant, shape));
  return readOwnList(shape.flattened ? unflattened(record, key) : record, shape);
}

function readOwnList(record: RawRecord, shape: PriceList): Piece[] {
  const list = valueAt(record, shape.list);
  const elements = isMissing(list) ? [] : elementsOf(list);
  const unusable = elements ? [] : [new Unusable('Not a list of dated prices', list)];
  const past: DatedPrice[] = [];
  for (const element of elements ?? []) {
    const { [shape.time]: time, [shape.price]: price, ...others } = element;
    // The id of a row of history is not the item's.
    const own = Object.entries(others).filter(([key]) => !/^(?:_?id|\d+)$/i.test(key));
    if (isMissing(time)) unusable.push(new Unusable('A listed price with no date', element));
    else if (isMissing(price) && own.length === 0)
      unusable.push(new Unusable('A listed date with no price', element));
    else
      past.push({
        time: readable(time),
        price: inUnits(price, shape),
        others: Object.fromEntries(own.filter(([key, value]) => !restates(record, key, value))),
      });
  }
  const pieces = [...withPastPrices(without(record, shape.list), past, shape.parent), ...unusable];
  return pieces.length > 0 ? pieces : [new Unusable('No price on any date', record)];
}

/** An element's `product_id` only repeats the record's `id`. */
const restates = (record: RawRecord, key: string, value: unknown) =>
  !Object.hasOwn(record, key) && /(?:_id|Id|ID)$/.test(key) && Object.values(record).includes(value);

function inUnits(price: unknown, { shift }: PriceList): unknown {
  return shift && /^\d+(?:\.\d+)?$/.test(String(price)) ? Number(shifted(String(price), shift)) : price;
}

function listPathsIn(records: readonly RawRecord[], depth: number): Path[] {
  const holders = new Map<string, RawRecord[]>();
  for (const record of records) {
    for (const key in record) {
      const value = record[key];
      if (!mayBeList(value)) continue;
      const inner = holders.get(key) ?? [];
      holders.set(key, inner);
      if (depth > 1 && isObject(value) && inner.length < RECORDS_JUDGED) inner.push(value);
    }
  }
  return [...holders].flatMap(([key, inner]) => [
    [key],
    ...listPathsIn(inner, depth - 1).map((path) => [key, ...path]),
  ]);
}

function shapeFor(records: readonly RawRecord[], list: Path, name: string): PriceList | undefined {
  if (VARIANTS.test(list.at(-1) ?? '')) return undefined;
  const label = list.join('.');
  const isPrices = keySays(label, 'price');
  if (OTHER_LIST.test(wordsOf(label)) || (!isPrices && keySays(label, 'noise', 'stock', 'charge', 'measure')))
    return undefined;
  const holders = records.filter((record) => !isEmpty(valueAt(record, list))).slice(0, RECORDS_JUDGED);
  const lists = holders.map((record) => elementsOf(valueAt(record, list)) ?? []);
  const firsts = lists.map((elements) => elements.slice(0, ELEMENTS_JUDGED));
  // Elements may repeat something of their record, such as its id.
  const isRepeated = (key: string) =>
    firsts.some((elements) => elements.length > 1) &&
    firsts.every((elements) => elements.every((element) => element[key] === elements[0]?.[key]));
  const keys = elementKeys(firsts.flat(), label, isRepeated);
  if (!keys) return undefined;
  const isHistory = HISTORY.test(wordsOf(label));
  // One price and its time, such as `offer: {price, date}`, is no history.
  if (!isHistory && lists.every((elements) => elements.length < 2)) return undefined;
  const hasOwnTimes = (elements: RawRecord[]) =>
    new Set(elements.map((element) => JSON.stringify(element[keys.time]))).size > elements.length / 2;
  if (!isHistory && !mostly(lists, hasOwnTimes)) return undefined;

  const examples = holders.map((record, index): Example => {
    const dated = (lists[index] ?? []).map((element) => ({
      time: roughTime(element[keys.time]) ?? 0,
      price: element[keys.price],
    }));
    return { rest: without(record, list), newest: dated.sort((a, b) => a.time - b.time).at(-1) };
  });
  const parent = guessParent(examples, name);
  const { price, time } = parent;
  // Prices for days after the scrape are those of a stay or a journey.
  const isAhead = ({ rest, newest }: Example) =>
    (newest?.time ?? 0) > (roughTime(rest[time ?? '']) ?? Number.NaN) + 2 * DAY;
  if (!isHistory && mostly(examples, isAhead, 0.5)) return undefined;

  const shape: PriceList = { kind: 'price-list', parent, list, ...keys };
  const saysPrice = isPrices || keySays(keys.price, 'price');
  const ratio =
    price && usualRatio(examples.map(({ rest, newest }) => [valueAt(rest, price), newest?.price]));
  if (ratio === undefined) {
    const isInCents = keySays(keys.price, 'cents') && !price;
    if (saysPrice || isHistory) return isInCents ? { ...shape, shift: -2 } : shape;
    return price || keySays(label, 'otherTime') ? undefined : shape;
  }
  const shift = [2, -2].find((places) => isNear(ratio / 10 ** places, 1.5));
  if (shift && (saysPrice || isHistory)) return { ...shape, shift };
  return isNear(ratio, saysPrice ? 10 : 1.5) ? shape : undefined;
}

const isEmpty = (value: unknown) =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/** Which of the elements' keys are the time and the price. Undefined if the elements are something else. */
export function elementKeys(
  elements: readonly RawRecord[],
  label: string,
  isRepeated: (key: string) => boolean = () => false,
): { time: string; price: string } | undefined {
  const keys = keysIn(elements);
  if (keys.length < 2 || keys.length > 12) return undefined;
  const isPair = keys.every((key) => /^\d$/.test(key));
  const prices = keys.filter((key) => isPair || namesAPrice(key) || mayNameAPrice(key));
  if (prices.length === 0) return undefined;
  const times = keys.filter((key) =>
    isPair ? mostly(elements, (element) => isDate(element[key])) : holdsDates(elements, key),
  );
  const time = times.find((key) => !/(?:^|_)(?:to|until|end|expir[^_]*)(?:_|$)/.test(wordsOf(key)));
  const [price] = prices
    .filter((key) => !times.includes(key) && holdsAmounts(elements, [key]))
    .sort((a, b) => distanceFromPrice(a) - distanceFromPrice(b));
  if (time === undefined || price === undefined || (isPair && keys.length > 3)) return undefined;
  const isDetail = (key: string) =>
    isPair ||
    times.includes(key) ||
    keySays(key, 'price', 'money', 'currency', 'stock', 'soldOut', 'discount', 'current', 'regular') ||
    (HISTORY.test(wordsOf(label)) && !keyIsOnly(key, 'name', 'product', 'sku', 'url'));
  return keys.every((key) => key === price || isDetail(key) || isRepeated(key)) ? { time, price } : undefined;
}
