/** Pages of a collection's items, filtered and sorted. */
import quickselect from 'quickselect';
import { dayOf } from '../../core/days.ts';
import { comparesValue, testsOf } from '../../core/items/conditions.ts';
import { fieldNamed } from '../../core/items/fields.ts';
import type { Filter, ItemFilter } from '../../core/items/filter.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import type { Value } from '../../core/values.ts';
import type { FieldSummary } from '../../core/views.ts';
import { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
import { countOfAnyStatus, filterContextOf, searchedColumns, select } from './filter-items.ts';
import { currencyColumnOf, LAST_CHANGE, STATE_COLUMNS } from './listing.ts';
import { CUT, cellsOf, ITEMS_PER_BLOCK } from './listing-block.ts';
import {
  amountsIn,
  commonCurrencyOf,
  countValues,
  currenciesOf,
  folded,
  numberAt,
  type Selection,
  startsOf,
} from './listing-reads.ts';
import type { ReadModel } from './read-model.ts';

/** About 400 MB. Columns past this many values are read when they are first used. */
const MOST_CELLS_PREPARED = 30_000_000;
/** A search passes several messages, and each waits for a slice to end. */
const PREPARING_SLICE_MS = 2;
const MOST_VALUES_OFFERED = 5000;

type Keys = (block: number) => Value[];

/** The item numbers of one page of a filter's sorted results, and the total count. */
export function findItems(
  model: ReadModel,
  { sort, descending, ...filter }: ItemFilter,
  start = 0,
  count = Infinity,
) {
  const selection = select(model, filter);
  const total = selection.reduce((sum, places) => sum + places.length, 0);
  const ofOtherStatus = countOfAnyStatus(model, filter) - total;
  const end = Math.min(start + count, total);
  if (start >= end) return { numbers: [], total, ofOtherStatus };
  const keys = sort === undefined ? undefined : sortKeysOf(model, sort);
  return {
    numbers: keys ? sortedRange(selection, start, end, keys, descending) : range(selection, start, end),
    total,
    ofOtherStatus,
  };
}

function range(selection: Selection, start: number, end: number): number[] {
  const numbers: number[] = [];
  let before = 0;
  for (const [block, places] of selection.entries()) {
    for (let at = Math.max(0, start - before); at < Math.min(places.length, end - before); at++)
      numbers.push(numberAt(block, places[at] ?? 0));
    before += places.length;
  }
  return numbers;
}

function sortKeysOf(model: ReadModel, sort: string): Keys | undefined {
  const cells = (name: string) => (block: number) => cellsOf(folded(model.finder.block(name, block)));
  const field = fieldNamed(sort, model.tables.layout.columns);
  if (field?.type === 'money') {
    const currency = commonCurrencyOf(model, sort);
    return (block) => amountsIn(model, sort, block, currency);
  }
  if (field) return cells(sort);
  if (sort === 'last_change') return cells(LAST_CHANGE);
  if (sort === 'status')
    return (block) => model.statuses().slice(block * ITEMS_PER_BLOCK, (block + 1) * ITEMS_PER_BLOCK);
  if (sort !== 'listed_for') return undefined;
  return (block) => {
    const last = cells('last_seen')(block);
    return cells('first_seen')(block).map(
      (first, place) => dayOf(Number(last[place])) - dayOf(Number(first)),
    );
  };
}

interface Ranked {
  number: number;
  key: NonNullable<Value>;
}

/**
 * Keeps only the items that may still be among the first `end`, so an early page takes one pass.
 * Empty values come last, and ties keep the order in which items were added.
 */
function sortedRange(selection: Selection, start: number, end: number, keysOf: Keys, descending = false) {
  const direction = descending ? -1 : 1;
  const compare = (a: Ranked, b: Ranked) =>
    a.key === b.key ? a.number - b.number : a.key < b.key ? -direction : direction;
  const ranked: Ranked[] = [];
  const empty: number[] = [];
  let worst: Ranked['key'] | undefined;
  function dropSurplus() {
    if (ranked.length <= end) return;
    quickselect(ranked, end - 1, 0, ranked.length - 1, compare);
    ranked.length = end;
    worst = ranked[end - 1]?.key;
  }
  // Keys often rise with the item number, so the end that is likely to hold the first items is looked at first.
  for (const [block, places] of descending ? [...selection.entries()].reverse() : selection.entries()) {
    const keys = places.length > 0 ? keysOf(block) : [];
    for (const place of places) {
      const key = keys[place] ?? null;
      if (key === null) empty.push(numberAt(block, place));
      else if (worst === undefined || (descending ? key >= worst : key < worst))
        ranked.push({ number: numberAt(block, place), key });
    }
    if (ranked.length > 2 * end) dropSurplus();
  }
  dropSurplus();
  if (start < ranked.length) quickselect(ranked, start, 0, ranked.length - 1, compare);
  const numbers = ranked
    .slice(start)
    .sort(compare)
    .map(({ number }) => number);
  if (ranked.length === end) return numbers;
  const last = Uint32Array.from(empty)
    .sort()
    .subarray(Math.max(0, start - ranked.length), end - ranked.length);
  return numbers.concat(Array.from(last));
}

/** Where a filter or its order compares amounts of several currencies: in which, and how many lack a rate. */
export function conversionOf(model: ReadModel, filter: ItemFilter) {
  const context = filterContextOf(model);
  const compared = (testsOf(filter, context) ?? []).filter(
    (test) => test.kind === 'money' && comparesValue(test),
  );
  const { sort = '' } = filter;
  if (fieldNamed(sort, context.columns)?.type === 'money')
    compared.push({ field: sort, kind: 'money', currency: commonCurrencyOf(model, sort) });
  const mixed = compared.find(
    ({ field, currency }) =>
      currency !== undefined && currenciesOf(model, field).some((code) => code !== currency),
  );
  let unconverted = 0;
  for (let block = 0; mixed && block < model.finder.blockCount; block++) {
    const stated = cellsOf(model.finder.block(mixed.field, block));
    amountsIn(model, mixed.field, block, mixed.currency).forEach((amount, place) => {
      if (amount === null && stated[place] !== null) unconverted++;
    });
  }
  return { convertedTo: mixed?.currency ?? null, unconverted };
}

/** What the items that pass a filter have in a field, to make a condition from. */
export function summariseField(model: ReadModel, filter: Filter, name: string): FieldSummary {
  const selection = select(model, filter);
  const type = fieldNamed(name, model.tables.layout.columns)?.type;
  const currency = type === 'money' ? commonCurrencyOf(model, name) : null;
  if (type === 'money' || type === 'number' || type === 'time') {
    let [min, max] = [Infinity, -Infinity];
    for (const [block, places] of selection.entries()) {
      const cells = amountsIn(model, name, block, type === 'money' ? currency : undefined);
      for (const place of places) {
        const value = cells[place];
        if (typeof value !== 'number') continue;
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
    }
    return { currency, values: null, range: min <= max ? { min, max } : null };
  }
  const counts = countValues(model, name, selection);
  counts?.delete(null);
  const isFew = counts && counts.size <= MOST_VALUES_OFFERED;
  const values = [...(isFew ? counts : [])]
    .flatMap(([value, count]) => (value === null ? [] : { value, count }))
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
  const isWhole = !values.some(({ value }) => String(value).endsWith(CUT));
  return { currency, values: isFew && isWhole ? values : null, range: null };
}

/** For each currency of these items' amounts in a field, when one of them was last seen. */
export function latestByCurrency(model: ReadModel, field: string, selection: Selection) {
  const latest = new Map<string | null, number>();
  for (const [block, places] of selection.entries()) {
    const [codes, times] = [currencyColumnOf(field), 'last_seen'].map((name) =>
      cellsOf(model.finder.block(name, block)),
    );
    for (const place of places) {
      const code = codes?.[place];
      if (typeof code === 'string')
        latest.set(code || null, Math.max(latest.get(code || null) ?? -Infinity, Number(times?.[place])));
    }
  }
  return latest;
}

/** Loads the listing before the user's first search, yielding to other calls. What is used most comes first. */
export async function warmUp(model: ReadModel, isStillWanted: () => boolean): Promise<void> {
  const { finder, tables } = model;
  const { columns } = tables.layout;
  const [followed, ...fields] = [followedIn(columns), ...columns].map((column) =>
    column?.type === 'money' ? [column.name, currencyColumnOf(column.name)] : (column?.name ?? []),
  );
  const names = new Set([followed ?? [], ...searchedColumns(model), ...STATE_COLUMNS, ...fields].flat());
  const yieldToEventLoop = eventLoopYielder(PREPARING_SLICE_MS);
  for (const name of [...names].slice(0, MOST_CELLS_PREPARED / Math.max(finder.itemCount, ITEMS_PER_BLOCK))) {
    for (let index = 0; index < finder.blockCount && isStillWanted(); index++) {
      const block = folded(finder.block(name, index));
      if ('lines' in block) startsOf(block);
      await yieldToEventLoop();
    }
  }
}
