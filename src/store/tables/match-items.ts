/** Reads what matching, and its review, need to know of items. */
import { dayOf } from '../../core/days.ts';
import type { MatchItem } from '../../core/matching/matcher.ts';
import type { PairItem } from '../../core/matching/review.ts';
import { isBrandField, isNameField } from '../../core/matching/wrong-gtins.ts';
import { currencyFor } from '../../core/offers/cheapest.ts';
import { labelOf } from '../../core/propose/labels.ts';
import { namesMpn } from '../../core/propose/product-labels.ts';
import { sizeColumnOf } from '../../core/propose/size-places.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { followedIndex, SHELF_PRICE } from '../../core/recipe/followed.ts';
import { packSizeOf } from '../../core/sizes/pack-size.ts';
import { amountOf } from '../../core/sizes/units.ts';
import { approximate, money, moneyOf, type Value } from '../../core/values.ts';
import type { Job } from '../platform/jobs.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import { readAllGtins } from './products.ts';
import type { ReadModel } from './read-model.ts';

const SAMPLED_ITEMS = 400;
const LEAST_SIZED_SHARE = 0.15;

/** Every item that has a name and is not delisted, in order of id, which does not depend on the order of imports. */
export async function readMatchItems(model: ReadModel, job: Job): Promise<MatchItem[]> {
  const { tables, rates, finder } = model;
  const { columns } = tables.layout;
  const [textsOf, statuses, suspects] = [
    readerOf(model).textsOf,
    model.statuses(),
    tables.history.itemsSuspectOnShelf(),
  ];
  const shelf = columnIndex(columns, SHELF_PRICE);
  const currency = currencyFor(tables.items.valuesOf(SHELF_PRICE), model.currency);
  // A GTIN in doubt would keep its items from their true partners.
  const disputed = new Set(readAllGtins(model).disputed.flat(2));
  const items: MatchItem[] = [];
  for (const item of tables.items.each()) {
    if (item.number % 500 === 0) {
      job.progress('Reading items', item.number, finder.itemCount);
      await job.yieldToEventLoop();
    }
    const { name, ...texts } = textsOf(item);
    if (!name || statuses[item.number - 1] === 'delisted') continue;
    const isSuspect = shelf === followedIndex(columns) ? item.suspect : suspects.has(item.number);
    const stated = isSuspect ? null : moneyOf(item.values[shelf]);
    const price = stated && rates.convert(stated, currency, dayOf(item.lastSeen));
    items.push({
      id: item.id,
      source: item.source,
      name,
      ...texts,
      gtin: disputed.has(item.id) ? undefined : texts.gtin,
      price: price ? approximate(price) : undefined,
    });
  }
  return items.sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function viewPairItem(model: ReadModel, item: StoredItem): PairItem {
  const field = (name: string) => item.values[columnIndex(model.tables.layout.columns, name)] ?? null;
  const { name = item.key, ...texts } = readerOf(model).textsOf(item);
  const pack =
    packSizeOf(texts.size ?? '') ?? (readerOf(model).namesStatePacks ? packSizeOf(name) : undefined);
  const [price, unitPrice, unit, url] = [SHELF_PRICE, 'unit_price', 'unit', 'url'].map(field);
  return {
    ...{ id: item.id, source: item.source, name, ...texts, pack },
    url: textOf(url),
    price: price ?? null,
    unitPrice:
      moneyOf(unitPrice) && unit ? { price: String(unitPrice), unit: String(unit) } : perUnit(price, pack),
  };
}

function perUnit(price: Value | undefined, pack: PairItem['pack']): PairItem['unitPrice'] {
  const whole = moneyOf(price);
  if (!whole || !pack) return undefined;
  return {
    price: money({ ...whole, units: (whole.units * amountOf('1')) / amountOf(pack.amount) }),
    unit: pack.unit,
  };
}

const textOf = (value: Value | undefined) => value?.toString().trim() || undefined;

type Texts = Partial<Pick<MatchItem, 'name' | 'brand' | 'mpn' | 'gtin' | 'size'>>;

interface Reader {
  textsOf(item: StoredItem): Texts;
  /** Where few names do, a "5L" is more likely part of a model number. */
  namesStatePacks: boolean;
}

const readers = new WeakMap<ReadModel, Reader>();

/** A recipe may keep these under the scraper's own names, such as `marca`, and each recipe under another. */
function readerOf(model: ReadModel): Reader {
  const known = readers.get(model);
  if (known) return known;
  const { layout, items } = model.tables;
  const step = Math.max(1, Math.floor(model.finder.itemCount / SAMPLED_ITEMS));
  const sample = items.numbered(Array.from({ length: SAMPLED_ITEMS }, (_, index) => 1 + index * step));
  const placesOf = (usual: string, isAlike: (field: string) => boolean) =>
    layout.columns
      .filter(({ name, type }) => (type === 'text' || type === 'number') && isAlike(name))
      .sort((a, b) => Number(b.name === usual) - Number(a.name === usual))
      .map((column) => layout.columns.indexOf(column));
  const names = placesOf('name', isNameField);
  const [brands, mpns, sizes] = [
    placesOf('brand', isBrandField),
    placesOf('mpn', (field) => namesMpn(labelOf(field))),
    sizePlaces(layout.columns, sample),
  ];
  const textsOf = (item: StoredItem): Texts => {
    const first = (places: number[]) => places.map((place) => textOf(item.values[place])).find(Boolean);
    return {
      name: first(names),
      brand: first(brands),
      mpn: first(mpns),
      gtin: items.gtinOf(item) ?? undefined,
      size: first(sizes),
    };
  };
  const sized = sample.filter((item) => packSizeOf(textsOf(item).name ?? ''));
  const reader = { textsOf, namesStatePacks: sized.length >= LEAST_SIZED_SHARE * sample.length };
  readers.set(model, reader);
  return reader;
}

/** The columns that state pack sizes at any source, judged on a sample, and then one that is called `size`. */
function sizePlaces(columns: readonly Column[], sample: StoredItem[]): number[] {
  const fields = Object.fromEntries(
    columns.map(({ name, type }, place) => [name, { from: `c${place}`, type }]),
  );
  const names = [...new Set(sample.map(({ source }) => source))].sort().flatMap((source) => {
    const records = sample
      .filter((item) => item.source === source)
      .map(({ values }) => Object.fromEntries(values.map((value, place) => [`c${place}`, value])));
    return sizeColumnOf({ name: source, key: [], fields }, records)?.field ?? [];
  });
  return [...new Set([...names, 'size'])]
    .map((name) => columnIndex(columns, name))
    .filter((place) => columns[place]?.type === 'text');
}
