/** What a collection knows of pages: the items at each, and the attempts to fetch them. */

import { hostOf } from '../../core/clean/url.ts';
import { pageOf } from '../../core/fetching/attempt.ts';
import { linkItemId } from '../../core/fetching/link-item.ts';
import { ITEM_KEY, ITEM_NAME } from '../../core/fetching/log-lines.ts';
import { itemIdOf } from '../../core/hashing.ts';
import { SHELF_PRICE } from '../../core/recipe/followed.ts';
import { approximate, moneyOf, plainText } from '../../core/values.ts';
import { attemptsHeldAt, foundPages, latestAttempts, latestOk } from './attempts.ts';
import { viewItem } from './item-views.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import { observationsOf } from './observations.ts';
import type { ReadModel } from './read-model.ts';

export function knownPagesIn(model: ReadModel) {
  const { tables } = model;
  const itemsAt = (url: string) => tables.items.numbered(model.itemsAt(pageOf(url)));

  function keyFieldsOf({ values }: StoredItem, names: readonly string[]): Record<string, string> {
    const { columns } = tables.layout;
    const fields = names.flatMap((name) => {
      const index = columnIndex(columns, name);
      const [value = null, type = 'text'] = [values[index], columns[index]?.type];
      return value === null ? [] : [[name, plainText(value, type)]];
    });
    return Object.fromEntries(fields);
  }

  return {
    /** The item at a URL, if there is exactly one. */
    itemAt(url: string) {
      const numbers = model.itemsAt(pageOf(url));
      const [item] = numbers.length === 1 ? tables.items.numbered(numbers) : [];
      const price = moneyOf(item?.values[columnIndex(tables.layout.columns, SHELF_PRICE)]);
      return (
        item && {
          source: item.source,
          key: item.key,
          lastSeen: item.lastSeen,
          price: price ? approximate(price) : undefined,
          currency: price?.currency ?? undefined,
          fields: (names: readonly string[]): Record<string, string | undefined> => ({
            ...keyFieldsOf(item, names),
            [ITEM_KEY]: item.key,
            [ITEM_NAME]: keyFieldsOf(item, ['name']).name,
          }),
          observations: () => observationsOf(tables, item),
        }
      );
    },

    /** The one item at a URL, or else the one that is keyed on it. */
    viewAt(url: string) {
      const [first, another] = itemsAt(url);
      const item = first && !another ? first : tables.items.withId(linkItemId(url));
      return item && viewItem(model, item);
    },

    hasPrice: (source: string, key: string) =>
      Boolean(
        tables.items.withId(itemIdOf(source, key))?.values[columnIndex(tables.layout.columns, SHELF_PRICE)],
      ),

    priceOf(itemId: string) {
      const price = moneyOf(
        tables.items.withId(itemId)?.values[columnIndex(tables.layout.columns, SHELF_PRICE)],
      );
      return price ? approximate(price) : undefined;
    },

    /** Undefined if no item is there. */
    lastSeenAt: (url: string) =>
      itemsAt(url).reduce<number | undefined>(
        (last, { lastSeen }) => Math.max(last ?? lastSeen, lastSeen),
        undefined,
      ),

    /** If a fetched listing page linked to this item on another host, the listing's host. */
    hostThatNamed(url: string): string | undefined {
      const wasFetched = (item: StoredItem) =>
        tables.importAt(tables.items.claimsOf(item)[0]?.file ?? 0).fetcherId !== undefined;
      return itemsAt(url).find((item) => item.source !== hostOf(url) && wasFetched(item))?.source;
    },

    /** Whether a saved page may have given an item this address. */
    isOfSavedPage: (url: string) =>
      itemsAt(url).some((item) =>
        tables.items.claimsOf(item).some(({ file }) => tables.importAt(file).format?.kind === 'html'),
      ),

    /** The URLs of one source's items, or of all items. */
    itemUrls(source?: string): string[] {
      const sources = model.finder.column('source') ?? [];
      const isWanted = (number: number) => source === undefined || sources[number - 1] === source;
      return [...model.itemsByUrl()].flatMap(([url, numbers]) => (numbers.some(isWanted) ? url : []));
    },

    heldAt: (time: number) => attemptsHeldAt(tables, time),
    latestOk: (fetcherId: string, page: string, until = Number.MAX_SAFE_INTEGER) =>
      latestOk(tables, fetcherId, page, until),
    foundBy: (fetcherId: string) => foundPages(tables, fetcherId),
    latestAttempts: (fetcherId: string, page: string, count: number) =>
      latestAttempts(tables, fetcherId, page, count),
  };
}

export type KnownPages = ReturnType<typeof knownPagesIn>;
