import { canonicalUrl } from '../clean/canonical-url.ts';
import { cleanUrl } from '../clean/url.ts';

/** The one spelling of all the addresses of a page, by which its item is known. */
export const itemAddressOf = (url: string) => canonicalUrl(cleanUrl(url) ?? url);
