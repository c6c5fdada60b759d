import { dayOf } from '../../core/days.ts';
import { believedPriceOf } from '../../core/history/rows.ts';
import { comparesPacks, currencyFor } from '../../core/offers/cheapest.ts';
import { rankOffers } from '../../core/offers/offers.ts';
import { priceLine, type SeenPrice } from '../../core/offers/price-lines.ts';
import { followedIn, followedIndex, unitIn } from '../../core/recipe/followed.ts';
import { viewItem } from './item-views.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import { productsOf } from './products.ts';
import type { ReadModels } from './read-models.ts';
import { daysToStale } from './staleness.ts';
import type { Tables } from './tables.ts';

interface Deps {
  readModels: ReadModels;
}

export async function listOffers(deps: Deps, collectionId: string, itemId: string) {
  const model = await deps.readModels.of(collectionId);
  const { tables, rates, currency } = model;
  const sharingGtin = new Set(productsOf(model).catalogue.sharingGtin(itemId));
  const followed = followedIn(tables.layout.columns);
  const { itemIds } =
    productsOf(model)[followed && comparesPacks(followed) ? 'comparableWith' : 'of'](itemId);
  const listings = itemsWithIds(tables, itemIds).map((stored) => {
    const item = viewItem(model, stored);
    const field = (name: string) => item.values[columnIndex(tables.layout.columns, name)] ?? null;
    return {
      item,
      price: item.values[followedIndex(tables.layout.columns)] ?? null,
      unit: unitIn(item.values, tables.layout.columns),
      inStock: field('in_stock'),
      daysToStale: daysToStale(model.calendarOf(item.source), dayOf(item.lastSeen)),
      isLinked: !sharingGtin.has(item.id),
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
