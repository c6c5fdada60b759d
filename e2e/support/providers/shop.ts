import { setTimeout as delay } from 'node:timers/promises';
import { type Answer, loopback } from './loopback.ts';

export interface Product {
  name: string;
  price: string;
  inStock: boolean;
  /** In place of 200. */
  status?: number;
  /** In place of the product's page. */
  html?: string | Uint8Array;
  headers?: Record<string, string>;
  /** Holds the page back: for so many milliseconds, or until the promise settles. */
  delay?: number | Promise<unknown>;
  /** 0 lets anyone in. A higher one answers 403 to all but that tier of proxy, or a dearer one. */
  guard?: number;
}

export const CAPTCHA_PAGE = `<!doctype html><title>Just a moment...</title>
<h1>Verify you are human</h1><form id="challenge-form"><div class="g-recaptcha"></div></form>`;

const PER_LISTING = 10;

/** Products `p1`, `p2`… at `/products/p1`, priced $10.99, $11.99…, listed ten to a page at `/?page=1`. */
export async function startShop({ size = 3, cors = true } = {}) {
  const products: Record<string, Product> = {};
  for (let n = 1; n <= size; n++)
    products[`p${n}`] = { name: `Product ${n}`, price: `${9 + n}.99`, inStock: true };

  async function answerTo({ pathname, search, searchParams }: URL, tier: number): Promise<Answer> {
    shop.hits.push(pathname + search);
    if (pathname === '/robots.txt') return shop.robots;
    if (shop.pages[pathname + search]) return html(200, shop.pages[pathname + search]);
    if (pathname === '/') return html(200, listing(products, Number(searchParams.get('page') ?? 1)));
    const sku = pathname.replace('/products/', '');
    const product = products[sku];
    if (!product) return html(404, '<h1>No such page</h1>');
    await (typeof product.delay === 'number' ? delay(product.delay) : product.delay);
    const status = tier < (product.guard ?? 0) ? 403 : (product.status ?? 200);
    const body = status === 200 ? productPage(sku, product, shop.urlOf(sku)) : `<h1>Error ${status}</h1>`;
    return html(status, product.html ?? body, product.headers);
  }

  const server = await loopback({ cors, preflight: false }, ({ url }) => answerTo(url, 0));
  const shop = Object.assign(server, {
    products,
    /** By path and query, HTML that is served in place of anything else. */
    pages: {} as Record<string, string>,
    robots: { status: 200, body: 'User-agent: *\nDisallow: /private/\n' } as Answer,
    /** The path of every request, whether direct or through a provider. */
    hits: [] as string[],
    urlOf: (sku: string) => `${server.origin}/products/${sku}`,
    /** Holds these pages back until the result is called. */
    hold(...skus: string[]) {
      let release = () => {};
      const held = new Promise<void>((resolve) => {
        release = resolve;
      });
      for (const sku of skus) products[sku].delay = held;
      return release;
    },
    /** What a provider finds at an address, with no network: nothing, if it is not this shop's. */
    async visit(address: string, tier = 0): Promise<Visit | undefined> {
      const url = new URL(address);
      if (url.origin !== server.origin) return undefined;
      const answer = await answerTo(url, tier);
      const location = answer.headers?.Location;
      const last = location
        ? await shop.visit(new URL(location, url).href, tier)
        : { ...answer, url: address };
      return last && { ...last, firstStatus: answer.status };
    },
  });
  return shop;
}

export type Shop = Awaited<ReturnType<typeof startShop>>;
type Visit = Answer & { url: string; firstStatus: number };

const html = (status: number, body: Answer['body'], headers = {}): Answer => ({
  status,
  headers: { 'Content-Type': 'text/html; charset=utf-8', ...headers },
  body,
});

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function productPage(sku: string, { name, price, inStock }: Product, url: string): string {
  const availability = `https://schema.org/${inStock ? 'InStock' : 'OutOfStock'}`;
  const offers = { '@type': 'Offer', price, priceCurrency: 'USD', availability };
  const markup = JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'Product',
    name,
    sku,
    url,
    offers,
  });
  return `<!doctype html><title>${escaped(name)}</title>
<script type="application/ld+json">${markup.replaceAll('<', '\\u003c')}</script>
<h1>${escaped(name)}</h1><p class="sku">${sku}</p><p class="price">$${price}</p>
<p class="stock">${inStock ? 'In stock' : 'Out of stock'}</p>`;
}

function listing(products: Record<string, Product>, page: number): string {
  const all = Object.entries(products);
  const rows = all
    .slice((page - 1) * PER_LISTING, page * PER_LISTING)
    .map(
      ([sku, { name, price }]) =>
        `<li class="product"><a href="/products/${sku}">${escaped(name)}</a> <span class="price">$${price}</span></li>`,
    );
  const next = page * PER_LISTING < all.length ? `<a rel="next" href="/?page=${page + 1}">Next</a>` : '';
  return `<!doctype html><title>Shop</title><ul>${rows.join('\n')}</ul>${next}`;
}
