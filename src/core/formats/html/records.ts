/** The records of a saved page: a record for each of its products. */

import { hostOf } from '../../clean/url.ts';
import { itemAddressOf } from '../../web/item-address.ts';
import type { Product } from '../../web/markup/product.ts';
import { titleOf } from '../../web/notices.ts';
import { Page } from '../../web/page.ts';
import type { PageProducts } from '../../web/page-products.ts';
import { readProducts } from '../../web/read-products.ts';
import type { PageSource } from '../../web/site-rules/choice.ts';
import type { SiteRules } from '../../web/site-rules/rule.ts';
import type { Found } from '../entry.ts';
import type { PageFormat } from '../format.ts';
import { readingAddressOf } from './address.ts';
import { NO_PRODUCT } from './names.ts';
import { decodePage, pageBytesOf } from './page-text.ts';
import { ITEM_KEY, SAVED_AT, SHOP } from './record-keys.ts';

export async function pageSourceOf(file: Blob, format: PageFormat): Promise<PageSource> {
  const html = decodePage(await pageBytesOf(file), format.encoding);
  return { html, url: readingAddressOf(format), time: format.time };
}

export async function readSavedPage(file: Blob, format: PageFormat, siteRules?: SiteRules): Promise<Found[]> {
  const { html, url, time } = await pageSourceOf(file, format);
  const page = new Page(html, url);
  const records = recordsOf(readProducts(page, { time, siteRules }), format);
  if (records.length === 0) return [{ line: 1, reason: NO_PRODUCT, text: titleOf(page) }];
  return records.map((record, index) => ({ line: index + 1, record }));
}

export type PageRecord = Product & { [ITEM_KEY]?: string; [SHOP]: string; [SAVED_AT]?: string };

export function recordsOf({ products, isListing }: PageProducts, format: PageFormat): PageRecord[] {
  const { shop, items = [], isStamped, time } = format;
  const joined = new Map(items.map((item) => [item.from, item]));
  const addresses = products.map(({ url }) => {
    const address = isListing ? url : format.url;
    return address && itemAddressOf(address);
  });
  const counts = new Map<string | undefined, number>();
  for (const address of addresses) counts.set(address, (counts.get(address) ?? 0) + 1);

  return products.map((product, index) => {
    const address = addresses[index];
    const url = address && !hostOf(address)?.endsWith('.invalid') ? address : undefined;
    const key = url && counts.get(address) === 1 ? url : (product.sku ?? product.name);
    const item = joined.get(key ?? '');
    return {
      ...product,
      url: item?.url ?? url,
      [ITEM_KEY]: item?.key ?? key,
      [SHOP]: item?.source ?? shop,
      ...(isStamped && { [SAVED_AT]: new Date(time).toISOString() }),
    };
  });
}
