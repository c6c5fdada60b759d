import { checksum } from '../../checksum.ts';
import type { PageFormat } from '../format.ts';

const HOST = /^(?:[a-z\d-]{1,63}\.){1,9}[a-z]{2,24}$/;

/** The site whose rule applies to a page. A shop that is known only by name gets a host that cannot exist. */
export function siteOfPage({ url, shop }: Pick<PageFormat, 'url' | 'shop'>): string {
  return url || HOST.test(shop) ? shop : `shop-${checksum(0, shop).toString(36)}.invalid`;
}
