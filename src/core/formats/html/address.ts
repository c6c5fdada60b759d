import { canonicalUrl } from '../../clean/canonical-url.ts';
import { cleanUrl } from '../../clean/url.ts';
import type { PageFormat } from '../format.ts';
import { siteOfPage } from './site.ts';

/** The one spelling of an address that an item is known by. */
export const itemAddressOf = (url: string) => canonicalUrl(cleanUrl(url) ?? url);

/** A page with no address is read as one of its shop's, so that its links resolve and a site's rule can apply. */
export const readingAddressOf = (format: Pick<PageFormat, 'url' | 'shop'>) =>
  format.url ?? `https://${siteOfPage(format)}/`;
