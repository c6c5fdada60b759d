import { believedPriceOf } from '../../core/history/rows.ts';
import { currencyFor, rankOffers } from '../../core/offers/offers.ts';
import { priceLine, type SeenPrice } from '../../core/offers/price-lines.ts';
import { followedIndex, unitIn } from '../../core/recipe/followed.ts';
import type { Journal } from '../log/journal.ts';
import { viewItem } from './item-views.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import type { ReadModels } from './read-models.ts';
import type { Tables } from './tables.ts';

interface Deps {
  journal: Journal;
  readModels: ReadModels;
}

export async function listOffers(deps: Deps, collectionId: string, itemId: string) {
  const model = await deps.readModels.of(collectionId);
  const { tables, rates, currency } = model;
  const links = deps.journal.collection(collectionId).links.filter((link) => link.size > 1);
  const listings = sameProduct(tables, links, itemId).map((stored) => {
    const item = viewItem(model, stored);
    const field = (name: string) => item.values[columnIndex(tables.layout.columns, name)] ?? null;
    return {
      item,
      price: item.values[followedIndex(tables.layout.columns)] ?? null,
      unit: unitIn(item.values, tables.layout.columns),
      inStock: field('in_stock'),
      isLinked: links.some((link) => link.has(item.id)),
    };
  });
  return rankOffers(listings, rates, currency);
}

export async function compareItems(deps: Deps, collectionId: string, itemIds: string[]) {
  const model = await deps.readModels.of(collectionId);
  const { tables, rates } = model;
  const found = itemsWithIds(tables, itemIds).map((stored) => ({ stored, seen: pricesSeen(tables, stored) }));
  const currency = currencyFor(
    found.flatMap(({ seen }) => seen.map(({ price }) => price)),
    model.currency,
  );
  return {
    currency,
    missing: itemIds.length - found.length,
    lines: found.map(({ stored, seen }) => ({
      item: viewItem(model, stored),
      points: priceLine(seen, rates, currency),
    })),
  };
}

/** All items that are connected to this one by links and shared GTINs, directly or not. */
function sameProduct(tables: Tables, links: Set<string>[], itemId: string): StoredItem[] {
  const found = new Map(itemsWithIds(tables, [itemId]).map((item) => [item.id, item]));
  const followed = new Set<string | Set<string>>();
  // A Map's iterator also visits what is added on the way.
  for (const item of found.values()) {
    for (const tie of [tables.items.gtinOf(item), links.find((link) => link.has(item.id))]) {
      if (!tie || followed.has(tie)) continue;
      followed.add(tie);
      const others = typeof tie === 'string' ? itemsSharing(tables, tie) : itemsWithIds(tables, [...tie]);
      for (const other of others) found.set(other.id, other);
    }
  }
  return [...found.values()];
}

/** The items with a GTIN, provided that more than one source has it. */
function itemsSharing({ items }: Tables, gtin: string): StoredItem[] {
  const found = items.withGtin(gtin);
  return new Set(found.map(({ source }) => source)).size > 1 ? found : [];
}

const itemsWithIds = (tables: Tables, ids: string[]) => ids.flatMap((id) => tables.items.withId(id) ?? []);

/** Amounts for an earlier unit do not belong on the item's line. */
function pricesSeen(tables: Tables, item: StoredItem): SeenPrice[] {
  const { columns } = tables.layout;
  const column = followedIndex(columns);
  const seen = tables.sightingsOf(item).map(({ time, row }) => ({
    time,
    price: believedPriceOf(row, column),
    unit: unitIn(row.values, columns),
  }));
  const latest = seen.findLast(({ price }) => price !== null)?.unit;
  return seen.map(({ time, price, unit }) => ({ time, price: unit === latest ? price : null }));
}
