import { productsOn } from '../markup/products.ts';
import { Page } from '../page.ts';

export const HERE = 'https://shop.example/p/kettle';

export const markupOf = (html, url = HERE, variant = {}) =>
  productsOn(new Page(html, url), { time: Date.UTC(2024, 5, 15), variant });

export const script = (data) =>
  `<script type="application/ld+json">${typeof data === 'string' ? data : JSON.stringify(data)}</script>`;

export const offer = (price, more = {}) => ({ '@type': 'Offer', price, priceCurrency: 'EUR', ...more });

export const product = (name, price, more = {}) => ({
  '@type': 'Product',
  name,
  offers: offer(price),
  ...more,
});

export const card = (name, price, inner = '', attributes = '') =>
  `<div ${attributes} itemscope itemtype="https://schema.org/Product"><b itemprop="name">${name}</b>${inner}
  <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><span itemprop="price">${price}</span></p></div>`;

export const tags = (contents) =>
  Object.entries(contents)
    .map(([property, content]) => `<meta property="${property}" content="${content}">`)
    .join('');
