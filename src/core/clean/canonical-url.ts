/** A site on which an identifier in the path is all that names a product. */
interface Platform {
  /** Its first group is the domain, less the prefixes that lead to the same pages. */
  host: RegExp;
  /** Its first group is the product's identifier. */
  product: RegExp;
  /** The shortest path of a product, with `*` for its identifier. */
  path: string;
  /** The query parameters that choose a variant. */
  variant?: RegExp;
}

const hostsOf = (site: string) =>
  new RegExp(String.raw`^(?:(?:www|m|smile)\.)?(${site}\.(?:com?\.)?[a-z]{2,3})$`);

const PLATFORMS: Platform[] = [
  {
    host: hostsOf('amazon'),
    // A sponsored result holds the product's path, escaped, in its query.
    product: /(?:\/|%2F)(?:dp|dp\/product|gp\/product|gp\/aw\/d|ASIN)(?:\/|%2F)([A-Z\d]{10})(?![\w-])/,
    path: '/dp/*',
  },
  {
    host: hostsOf('ebay'),
    product: /^\/itm\/(?:[^/?]*\/)?(\d+)(?:[/?]|$)/,
    path: '/itm/*',
    variant: /^var=[1-9]/,
  },
  {
    host: hostsOf('etsy'),
    product: /^(?:\/[a-z-]{2,5})?\/listing\/(\d+)(?:[/?]|$)/,
    path: '/listing/*',
    variant: /^variation\d=/,
  },
  { host: hostsOf('walmart'), product: /^(?:\/en)?\/ip\/(?:[^/?]*\/)?([A-Z\d]+)\/?(?:\?|$)/, path: '/ip/*' },
  {
    host: hostsOf('aliexpress'),
    product: /^\/i(?:tem)?\/(?:[^/?]*\/)?(\d+)\.html/,
    path: '/item/*.html',
    variant: /^sku_?id=/i,
  },
  {
    host: hostsOf('target'),
    product: /^\/p\/(?:[^/?]*\/)?-\/A-(\d+)/,
    path: '/p/-/A-*',
    variant: /^preselect=/,
  },
];

const ON_A_PLATFORM =
  /^https?:\/\/(?:(?:www\.|m\.|smile\.)?(?:amazon|ebay|etsy|walmart|aliexpress|target)\.|[^/]+\/(?:[a-z-]{2,5}\/)?collections\/)/;
const PARTS = /^(?:(?:https?:\/\/)?([^/?#]+))?(\/[^#]*)/;
/** A link as Amazon's own pages have it. */
const RELATIVE_ASIN = /^(?:\/[^/?]+)?\/(?:dp|gp\/product)\/(B0[A-Z\d]{8})(?![\w-])/;
/** Shopify shops have domains of their own, and show a product under each of its collections. */
const COLLECTION =
  /^((?:(?:https?:)?\/\/)?[^/]*(?:\/[a-z-]{2,5})?)\/collections\/[^/?#]+(?=\/products\/[^/?#]+\/?(?:[?#]|$))/;
const RECOMMENDATION = /^pr_(?:prod_strat|rec_id|rec_pid|ref_pid|seq)=/;

/** A quick test that most addresses pass, for those that are absolute and have no query. */
export function isOffPlatforms(url: string): boolean {
  return !ON_A_PLATFORM.test(url);
}

/**
 * The one address of a product that a big platform shows at several. It takes a clean URL.
 * Item keys are made of it, so a change to these rules needs a setting of its own.
 */
export function canonicalUrl(url: string): string {
  if (url.startsWith('http') && isOffPlatforms(url) && !url.includes('pr_')) return url;
  const [, host, rest = ''] = PARTS.exec(url) ?? [];
  const asin = host === undefined ? RELATIVE_ASIN.exec(rest)?.[1] : undefined;
  if (asin) return `/dp/${asin}`;
  for (const platform of PLATFORMS) {
    const domain = platform.host.exec(host ?? '')?.[1];
    const id = domain && platform.product.exec(rest)?.[1];
    if (!id) continue;
    const query = queryOf(rest, (pair) => platform.variant?.test(pair) === true);
    return `https://www.${domain}${platform.path.replace('*', id)}${query}`;
  }
  return url
    .replace(COLLECTION, '$1')
    .replace(
      /^([^?#]*)(\?[^#]*)/,
      (_, page: string, query: string) => page + queryOf(query, (pair) => !RECOMMENDATION.test(pair)),
    );
}

function queryOf(address: string, isKept: (pair: string) => boolean): string {
  const [, query = ''] = /\?(.*)/.exec(address) ?? [];
  const kept = query.split('&').filter(isKept).join('&');
  return kept && `?${kept}`;
}
