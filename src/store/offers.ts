import { currencyFor, rankOffers } from '../core/offers/offers.ts';
import { priceLine, type SeenPrice } from '../core/offers/price-lines.ts';
import type { Keeper } from './keeper.ts';
import { gtinOfItem, itemsSharing } from './offers-by-gtin.ts';
import { type Outlook, outlookOf } from './outlook.ts';
import { pointsOf } from './tables/items.ts';
import { columnIndex } from './tables/layout.ts';
import { itemById, type StoredItem } from './tables/stored-item.ts';
import type { Tables } from './tables/tables.ts';

export async function listOffers(keeper: Keeper, collectionId: string, itemId: string) {
  const outlook = await outlookOf(keeper, collectionId);
  const { tables, rates, currency } = outlook;
  const links = keeper.journal.collection(collectionId).links.filter((link) => link.size > 1);
  const listings = sameProduct(outlook, links, itemId).map((stored) => {
    const item = outlook.viewOf(stored);
    const field = (name: string) => item.values[columnIndex(tables.layout.columns, name)] ?? null;
    return {
      item,
      price: field('price'),
      inStock: field('in_stock'),
      isLinked: links.some((link) => link.has(item.id)),
    };
  });
  return rankOffers(listings, rates, currency);
}

export async function compareItems(keeper: Keeper, collectionId: string, itemIds: string[]) {
  const outlook = await outlookOf(keeper, collectionId);
  const { tables, rates } = outlook;
  const found = itemsWithIds(tables, itemIds).map((stored) => ({ stored, seen: pricesSeen(tables, stored) }));
  const currency = currencyFor(
    found.flatMap(({ seen }) => seen.map(({ price }) => price)),
    outlook.currency,
  );
  return {
    currency,
    missing: itemIds.length - found.length,
    lines: found.map(({ stored, seen }) => ({
      item: outlook.viewOf(stored),
      points: priceLine(seen, rates, currency),
    })),
  };
}

/** Everything that links and GTINs lead to, from one item to the next. */
function sameProduct(outlook: Outlook, links: Set<string>[], itemId: string): StoredItem[] {
  const { tables } = outlook;
  const found = new Map(itemsWithIds(tables, [itemId]).map((item) => [item.id, item]));
  const followed = new Set<string | Set<string>>();
  // A Map's iterator also visits what is added on the way.
  for (const item of found.values()) {
    for (const tie of [gtinOfItem(tables, item), links.find((link) => link.has(item.id))]) {
      if (!tie || followed.has(tie)) continue;
      followed.add(tie);
      const others = typeof tie === 'string' ? itemsSharing(outlook, tie) : itemsWithIds(tables, [...tie]);
      for (const other of others) found.set(other.id, other);
    }
  }
  return [...found.values()];
}

const itemsWithIds = (tables: Tables, ids: string[]) => ids.flatMap((id) => itemById(tables, id) ?? []);

function pricesSeen(tables: Tables, item: StoredItem): SeenPrice[] {
  const column = tables.layout.columns.findIndex(({ name, type }) => name === 'price' && type === 'money');
  return pointsOf(tables, item).map(({ time, values, doubt }) => {
    const price = values[column];
    return { time, price: doubt === null && typeof price === 'string' ? price : null };
  });
}
