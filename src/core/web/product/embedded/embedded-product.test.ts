import { expect, test } from 'vitest';
import { HERE, product, script } from '../../testing/pages.ts';
import { BUY, mainOf, shopPage } from '../../testing/product-pages.ts';

const code = (text) => `<script>${text}</script>`;
const json = (data) => `<script type="application/json">${JSON.stringify(data)}</script>`;
const productIn = (html, url, context) => mainOf(shopPage(html), url, context).product;

const teapot = { name: 'Red teapot', price: 9.5 };
const kettle = { name: 'Blue kettle', price: 24.5 };

test.each([
  ['a JSON block', json({ props: { related: [teapot], product: kettle, more: [teapot, teapot] } })],
  [
    'an assignment',
    code(
      `if (/['"]/.test(a)) go();\nwindow.state = {item: {title: 'Blue kettle', on: f(1, 2), price: 24.5}} // {`,
    ),
  ],
  ['a string of JSON', code(`state = JSON.parse(${JSON.stringify(JSON.stringify({ kettle }))})`)],
  ['a nested price', json({ name: 'Blue kettle', priceInfo: { currentPrice: { price: 24.5 } } })],
  ['a price beside a flag', json({ ...kettle, displayPrice: 1 })],
  ['a count of cents', json({ name: 'Blue kettle', price: { centAmount: 2450 } })],
  [
    'a data layer',
    code(
      `dataLayer.push({ecommerce: {detail: {products: [{id: 1, price: '24.5'}]}, impressions: [{price: 9}]}})`,
    ),
  ],
  ['gtag', code(`gtag('event', 'view_item', {items: [{item_name: "Blue kettle", price: 24.5}]})`)],
  [
    'a pixel',
    code(`fbq('track', 'ViewContent', {content_type: 'product', content_name: 'Blue kettle', value: 24.5})`),
  ],
  ['Magento', json({ '.box': { priceBox: { priceConfig: { prices: { finalPrice: { amount: 24.5 } } } } } })],
  [
    'AliExpress',
    code('runParams = {data: {priceModule: {formatedPrice: "US $30", formatedActivityPrice: "US $24.5"}}}'),
  ],
  [
    'Nuxt 3',
    `<script id="__NUXT_DATA__">[["Reactive",1],{"product":2},{"name":3,"price":4,"all":1},"Blue kettle",24.5]</script>`,
  ],
  [
    'Nuxt 2',
    code(
      'window.__NUXT__=(function(a,b,c){return {item:{name:a,sku:b,price:c}}}("Blue kettle",void 0,24.5));',
    ),
  ],
  ['a price range', json({ title: 'Blue kettle', priceRange: { minVariantPrice: { amount: '24.5' } } })],
  [
    'commercetools',
    json({ name: 'Blue kettle', masterVariant: { prices: [{ value: { centAmount: 2450 } }] } }),
  ],
  [
    "WooCommerce's Store API",
    json({ name: 'Blue kettle', prices: { price: '2450', currency_minor_unit: 2 } }),
  ],
  [
    'Squarespace',
    json({
      product: {
        variants: [
          { price: { value: 2450, decimalValue: '24.5' }, salePrice: { decimalValue: '9.5' }, onSale: false },
        ],
      },
    }),
  ],
  ['an empty element', '<b class="price" data-price="24.5"></b>'],
  ['data attributes', '<div data-product-name="Blue kettle" data-price="24.5"></div>'],
  ['JSON in an attribute', `<div data-product='${JSON.stringify(kettle)}'></div>`],
])('%s gives the price', (_, html) => expect(Number(productIn(html).price)).toBe(24.5));

test('the regular price, the currency and the stock come too, on a page that is only a shell', () => {
  const data = json({ ...kettle, salePrice: 19.5, currency: 'GBP', inStock: false });
  expect(mainOf(`<title>Blue kettle | Shop</title><div id="app"></div>${data}`).product).toEqual({
    name: 'Blue kettle',
    price: '19.5',
    regular_price: '24.5',
    currency: 'GBP',
    in_stock: false,
  });
});

test.each([
  ['another product', json(teapot)],
  ['a list of like products', json([{ ...kettle, name: 'Blue kettle lid' }, teapot])],
  ['a number that may be cents', json({ ...kettle, price: 2450 })],
  ['records that disagree', json(kettle) + json({ ...kettle, price: 30.5 })],
  ['an expression', code(`a = {name: 'Blue kettle', price: 24.5 * rate}`)],
])('%s gives no price', (_, html) => expect(productIn(html)?.price).toBeUndefined());

test('data settles which of two prices is meant, and gives way to a sale', () => {
  const sizes = `<p>Small <b>$19.00</b></p><p>Large <b>$24.50</b></p>${BUY}`;
  expect(productIn(sizes + json({ ...kettle, price: 2450 })).price).toBe('24.50');
  expect(productIn(`<s>$24.50</s> <b>$19.00</b>${json(kettle)}`).price).toBe('19.00');
});

const shopify = json({
  title: 'Blue kettle',
  variants: [
    { id: 11, sku: 'S', option1: 'Small', price: 2400, compare_at_price: null, available: true },
    { id: 12, sku: 'L', option1: 'Large', price: 3100, compare_at_price: 4000, available: false },
  ],
});

test("Shopify's variants are in cents, and the address or the last visit chooses among them", () => {
  const large = { price: '31.00', regular_price: '40.00', in_stock: false, variant: 'L' };
  expect(productIn(shopify)).toMatchObject({ price: '24.00', variant: 'S' });
  expect(productIn(shopify, HERE, { variant: { followed: ['L'] } })).toMatchObject(large);
  const firstOnly = `<p>$24.00</p>${script(product('Blue kettle', '24.00'))}`;
  expect(productIn(firstOnly + shopify, `${HERE}?variant=12`)).toMatchObject(large);
});

test("the page's sale and its sold-out button hold for the variant on show, and for no other", () => {
  const sale = `<del>$24</del> <ins>$18</ins>${BUY}${shopify}`;
  for (const url of [HERE, `${HERE}?variant=11`])
    expect(productIn(sale, url)).toMatchObject({ price: '18', regular_price: '24', currency: 'USD' });
  expect(productIn(sale, `${HERE}?variant=12`).price).toBe('31.00');
  expect(productIn(`<del>$31</del> <ins>$24</ins>${shopify}`, `${HERE}?variant=12`).price).toBe('31.00');

  const soldOut = (price) => `<p>${price}</p><button disabled>Sold out</button>${shopify}`;
  expect(productIn(soldOut('$24'), `${HERE}?variant=11`).in_stock).toBe(false);
  expect(productIn(soldOut('$31'), HERE, { variant: { followed: ['S'] } })).toMatchObject({
    in_stock: true,
    currency: 'USD',
  });
});

test("the address chooses among WooCommerce's variations", () => {
  const variations = [
    { attributes: { attribute_pa_size: 's' }, display_price: 240, is_in_stock: true },
    {
      attributes: { attribute_pa_size: 'l' },
      display_price: 310,
      display_regular_price: 400,
      is_in_stock: true,
    },
  ];
  const form = `<p>$240 – $310</p><form data-product_variations='${JSON.stringify(variations)}'></form>`;
  expect(productIn(form, `${HERE}?attribute_pa_size=l`)).toMatchObject({
    price: '310',
    regular_price: '400',
  });
});

test('a sale price of 1 is a flag, unless the page shows it', () => {
  const data = json({ name: 'Blue kettle', price: 5.5, salePrice: 1 });
  expect([data, `${data}<p>$1.00</p>`].map((details) => Number(productIn(details).price))).toEqual([5.5, 1]);
});
