/** An item as the screens show it. */

import { ofLatestProduct } from '../../core/history/figures.ts';
import { believedPriceOf, type HistoryRow, timesOf } from '../../core/history/rows.ts';
import type { Import } from '../../core/journal/entries.ts';
import { followedIndex, unitIndex } from '../../core/recipe/followed.ts';
import { approximate, money, moneyOf } from '../../core/values.ts';
import type { ItemDetail, ItemView } from '../../core/views.ts';
import type { StoredItem } from './items.ts';
import type { ReadModel } from './read-model.ts';

const SPARKLINE_PRICES = 16;

export function viewItem(
  model: ReadModel,
  item: StoredItem,
  rows = model.tables.history.of(item.number),
): ItemView {
  const { id, source, key, values, firstSeen, lastSeen, daysListed, lastChange, suspect } = item;
  return {
    ...{ id, source, key, values, firstSeen, lastSeen, daysListed, lastChange, suspect },
    status: model.statusOf(item),
    priceChangePct: item.changePct,
    figures: model.figuresOf(item, rows),
    spark: believedPrices(model, rows)
      .slice(-SPARKLINE_PRICES)
      .map(({ time, price }) => ({ time, amount: approximate(price) })),
  };
}

export function detailItem(
  model: ReadModel,
  itemId: string,
  isOfPages: (file: Import) => boolean,
): ItemDetail | null {
  const { tables } = model;
  const item = tables.items.withId(itemId);
  if (!item) return null;
  const rows = tables.history.of(item.number);
  const claims = tables.items.claimsOf(item);
  const read = claims.findLast(({ file }) => isOfPages(tables.importAt(file)));
  const ranked = believedPrices(model, rows)
    .sort((a, b) => Number(a.price.units - b.price.units))
    .map(({ price }) => money(price));
  return {
    item: viewItem(model, item, rows),
    history: rows.map((row) => {
      const { time, values, doubt, oldPrice, changePct } = row;
      return { time, values, doubt, oldPrice, changePct, ...tables.pointerTo(row) };
    }),
    sightings: timesOf(claims).length,
    readFrom: read && { ...tables.pointerTo(read), fetcherId: tables.importAt(read.file).fetcherId },
    low: ranked[0] ?? null,
    high: ranked.at(-1) ?? null,
  };
}

/** Those in the item's latest currency, each from its time on. */
function believedPrices({ tables }: ReadModel, rows: readonly HistoryRow[]) {
  const column = followedIndex(tables.layout.columns);
  const prices = ofLatestProduct(rows, column, unitIndex(tables.layout.columns)).flatMap((row) => {
    const price = row.isNewPrice && moneyOf(believedPriceOf(row, column));
    return price ? { time: row.time, price } : [];
  });
  return prices.filter(({ price }) => price.currency === prices.at(-1)?.price.currency);
}
