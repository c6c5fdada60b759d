import { canonicalUrl } from '../../core/clean/canonical-url.ts';
import { TRIAL } from '../../core/fetching/attempt.ts';
import type { Miss } from '../../core/health/turnover.ts';
import { columnIndex } from './layout.ts';
import { readFieldBlock } from './listing.ts';
import type { Tables } from './tables.ts';

/** The numbers of the items at each URL. It reads every item. */
export function readItemsByUrl({ database, layout }: Tables): Map<string, number[]> {
  const items = new Map<string, number[]>();
  const column = columnIndex(layout.columns, 'url');
  for (let block = 0, number = 1; column !== -1; block++) {
    const urls = readFieldBlock(database, column, block);
    if (!urls) break;
    for (const url of urls) {
      if (typeof url === 'string') append(items, url, number);
      number++;
    }
  }
  return items;
}

/** By page, the attempts that did not find it, in order. */
export function readMisses({ database }: Tables): Map<string, Miss[]> {
  const misses = new Map<string, Miss[]>();
  const sql = `SELECT page, time, file FROM fetches WHERE outcome = 'not found' AND run <> ${TRIAL} ORDER BY time`;
  for (const { page, ...miss } of database.all<Miss & { page: string }>(sql))
    for (const address of new Set([page, canonicalUrl(page)])) append(misses, address, miss);
  return misses;
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
