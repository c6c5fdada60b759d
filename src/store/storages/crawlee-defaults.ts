/** Which storages an export gives Crawlee as its default ones, where a crawler looks unless it is told otherwise. */
import { DEFAULT_STORAGE, STORAGE_KINDS } from '../../core/storages/storage.ts';
import type { Storage } from './catalogue.ts';

/**
 * A storage's `origin` is the digest of its files. If it was a default storage, the number of its crawl follows:
 * each `storage` folder that is imported gets the next one.
 */
export const originOf = (digest: string, crawl?: number) => (crawl ? `${digest}/${crawl}` : digest);
export const digestOf = ({ origin }: Storage) => origin?.split('/')[0];
const crawlOf = ({ origin }: Storage) => Number(origin?.split('/')[1] ?? 0);

/** Zero if none of them was a default storage. */
export const lastCrawlAmong = (storages: readonly Storage[]) => Math.max(0, ...storages.map(crawlOf));

/** Those called `name`, or else Larder's own default ones if they hold anything, or else those of the last crawl. */
export function defaultsAmong(storages: readonly Storage[], name?: string): Storage[] {
  const hasOwn = storages.some((one) => one.name === DEFAULT_STORAGE && one.count > 0);
  const crawl = name === undefined && !hasOwn ? lastCrawlAmong(storages) : 0;
  const isWanted = (one: Storage) =>
    crawl ? crawlOf(one) === crawl : one.name === (name ?? DEFAULT_STORAGE);
  return STORAGE_KINDS.flatMap((kind) => storages.find((one) => one.kind === kind && isWanted(one)) ?? []);
}
