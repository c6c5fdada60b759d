import { productsOn } from '../markup/products.ts';
import { Page } from '../page.ts';
import { mainProductOn } from '../product/main-product.ts';
import { HERE } from './pages.ts';

export const BUY = '<button>Add to cart</button>';

export function mainOf(html, url = HERE, context = {}) {
  const page = new Page(html, url);
  return mainProductOn(page, productsOn(page, context), context);
}

/** A product's page with no markup, in a shop's usual frame. */
export const shopPage = (details, rest = '') =>
  `<html><head><title>Blue kettle | Shop</title></head><body>
  <header><a href="/">Shop</a><p>Free delivery on orders over $75</p><a href="/cart">Cart: $12.00</a></header>
  <main><div><h1>Blue kettle</h1>${details}</div>${rest}</main><footer>Gift cards from $10</footer></body></html>`;

export const cards = (...prices) =>
  `<div>${prices
    .map(
      (price, at) =>
        `<div><a href="/p/${at}"><img src="${at}.jpg">Teapot ${at}</a><b class="price">${price}</b>${BUY}</div>`,
    )
    .join('')}</div>`;

export const productIn = (details, rest) => mainOf(shopPage(details, rest)).product;

export const LONG_TEXT = `<p>${'It holds a pint. '.repeat(130)}</p>`;
