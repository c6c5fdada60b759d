/** From pasted text to links, and from a link's page to what its row shows. Nothing here needs a collection. */
import { pageOf } from '../core/fetching/attempt.ts';
import { readUnseen } from '../core/fetching/extract-records.ts';
import { type LinkPreview, pageReached } from '../core/fetching/watched.ts';
import { addressesIn } from '../core/web/lists/addresses.ts';
import type { Product } from '../core/web/markup/product.ts';
import { Page } from '../core/web/page.ts';
import type { SiteRules } from '../core/web/site-rules/rule.ts';
import type { Arrival } from './watch-look-ups.ts';

const EXAMPLES = 3;

/** Each page once, without tracking. A shop that a sentence only names, as in "at ikea.com", is no link. */
export function linksIn(text: string): string[] {
  const addresses = text
    .split(/[\r\n]+/)
    .flatMap((line) =>
      addressesIn(line).filter(
        (address) => !isBareHost(address) || line.includes(address) || !/\s/.test(line.trim()),
      ),
    );
  return [...new Set(addresses.map(pageOf))];
}

const isBareHost = (address: string) => /^https?:\/\/[^/?#]*$/i.test(address);

export function previewOfLink(url: string, arrival: Arrival, siteRules: SiteRules): LinkPreview {
  const { status } = arrival;
  if ('failure' in arrival) {
    const { failure: outcome, note, cause, refusedHost } = arrival;
    return { kind: 'failed', outcome, note, status, cause, refusedHost, hasPage: false };
  }
  const page = new Page(arrival.html, arrival.finalUrl);
  const { attempt, found, links, isUsable } = readUnseen(page, url, arrival.at, siteRules);
  const { outcome, note = '', cause, subject } = attempt;
  const name = subject?.heading ?? subject?.title;
  const ledTo = pageReached(url, arrival.finalUrl);
  if (outcome === 'ok' && attempt.links && found.length > 0) {
    const examples = found
      .slice(0, EXAMPLES)
      .map(({ name, price, currency }: Product) => ({ name, price, currency }));
    return {
      kind: 'listing',
      page: ledTo,
      name,
      products: found.length,
      examples,
      hasMore: links.length > 0,
    };
  }
  const product: Product | undefined = isUsable ? found[0] : undefined;
  if (!product)
    return {
      kind: 'failed',
      outcome: outcome === 'ok' ? 'empty' : outcome,
      note,
      status,
      cause,
      hasPage: isUsable,
    };
  const { price, regular_price: regularPrice, currency, in_stock: inStock } = product;
  return {
    kind: 'product',
    page: ledTo,
    name: product.name ?? name,
    price,
    regularPrice,
    currency,
    inStock,
  };
}
