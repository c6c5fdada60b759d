/** What an address suggests of the page behind it. */

const PRODUCT =
  /\/(?:products?|produkte?|produits?|produ[ct]+os?|prodott[oi]|items?|itm|dp|ip|pd?|listing)\/(?!page\/|categor)[^/?]|[?&](?:products?_?id|id_product|pid|sku)=/i;
const CATEGORY =
  /\/(?:collections?|(?:product-)?(?:categor(?:y|ies|ias?|ie)|tag)|kategori[ea]?|brands?|search|c)(?:[/?]|$)|\/(?:products|shop|catalog)\/?(?:\?|$)|[?&](?:q|query|search|category(?:_?id)?|cat|id_category)=/i;
/** A shop may file its products under their category, as in `/category/kettles/steel-kettle-123.html`. */
const BELOW_CATEGORY = /\/(?:collections?|categor\w+|kategori\w*|brands?|c)\/[^/?]+\/[^/?]/i;
const HOME = /^(?:\/(?:[a-z]{2}(?:[-_][a-z]{2})?\/?)?(?:index\.\w+)?)?$/i;
const ACTION =
  /\/(?:cart|basket|checkout|wishlist|compare|login|account)(?:\.\w+)?(?:[/?]|$)|[?&](?:add[-_]?to[-_]?\w+|remove_item|action=(?:add|buy|yith))/i;
const FILTER = /[?&](?:[\w.%]{0,30}price\w{0,9}(?:\.\w+|%5B\w*%5D)?|filter[\w.]*|sort\w*|order_?by)=/i;
const PAGE_NUMBER =
  /(?:[?&](?:page|paged|p|pg|pagina|seite|strona|_pgn|page_?(?:no|num|number))=|\/(?:page|seite|pagina)[/-]?)(\d{1,4})(?![\w-])/i;

function pathOf(url: string): string {
  return url.replace(/^\w+:\/\/[^/]*/, '').slice(0, 1000);
}

export const isHomeAddress = (url: string) => HOME.test(pathOf(url));

export const isProductAddress = (url: string) => PRODUCT.test(pathOf(url));

export const isListingAddress = (url: string) => CATEGORY.test(pathOf(url)) && !isProductAddress(url);

/** False for the home page, a category, a filter, and a link that does something. */
export function mayLeadToProduct(url: string): boolean {
  const path = pathOf(url);
  if (path === '/' || ACTION.test(path)) return false;
  if (PRODUCT.test(path) || BELOW_CATEGORY.test(path)) return true;
  return !FILTER.test(path) && !CATEGORY.test(path.replace(/\?.*/, ''));
}

export function pageNumberOf(url: string): number | undefined {
  const digits = PAGE_NUMBER.exec(pathOf(url))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A large `p` is more likely the number of a post or a product. */
export function isLaterPage(url: string): boolean {
  return (pageNumberOf(url) ?? 0) > 1 && !/[?&]p=\d\d/.test(url);
}
