import type { PageFormat } from '../format.ts';
import { siteOfPage } from './site.ts';

/** A page with no address is read as one of its shop's, so that its links resolve and a site's rule can apply. */
export const readingAddressOf = (format: Pick<PageFormat, 'url' | 'shop'>) =>
  format.url ?? `https://${siteOfPage(format)}/`;
