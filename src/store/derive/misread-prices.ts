import type { Collection } from '../../core/journal/collection.ts';
import type { Mark } from '../../core/journal/entries.ts';
import { markedAmountOf } from '../../core/journal/marks.ts';
import { approximate, moneyOf } from '../../core/values.ts';
import { misreadAmong, type PriceCheck } from '../../core/web/site-rules/misread.ts';
import type { Tables } from '../tables/tables.ts';

/** Marks as suspect the fetched prices that a site's new rule shows to have been misread. */
export function marksOnMisread(
  tables: Tables,
  { fetchers }: Collection,
  checks: readonly PriceCheck[],
): Mark[] {
  const byItem = new Map<string, PriceCheck[]>();
  for (const check of checks) if (!byItem.get(check.itemId)?.push(check)) byItem.set(check.itemId, [check]);
  const isReadByLarder = (file: number) => {
    const { fetcherId } = tables.importAt(file);
    return fetcherId !== undefined && !fetchers.get(fetcherId)?.fetcher.rules.fields.length;
  };
  return [...byItem].flatMap(([itemId, itsChecks]) => {
    const item = tables.items.withId(itemId);
    if (!item) return [];
    const rules = tables.rulesFor(item.key);
    const { markOf, priceColumn } = rules.shelf ?? rules;
    const prices = tables.items.claimsOf(item).flatMap((claim) => {
      const price = moneyOf(claim.values[priceColumn]);
      const isSettled = markOf(claim) !== undefined || !isReadByLarder(claim.file);
      return price ? { ...claim, amount: approximate(price), isSettled } : [];
    });
    return misreadAmong(prices, itsChecks).map(({ file, line, values }) => ({
      importId: tables.importAt(file).id,
      line,
      key: item.key,
      amount: markedAmountOf(values[priceColumn]),
      suspect: true,
    }));
  });
}
