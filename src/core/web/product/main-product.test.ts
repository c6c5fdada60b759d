import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { HERE, product, script, tags } from '../testing/pages.ts';
import { OTHER_AMOUNTS, PRICE_BOXES } from '../testing/price-boxes.ts';
import { BUY, cards, LONG_TEXT, mainOf, productIn, shopPage } from '../testing/product-pages.ts';

const AMOUNT = /(?:R?[$£€] ?\d[\d.,]*\d|\d[\d., ]*(?:€|₽|zł|円|원|TL))/;

/** A text as it is, with its amount in an element, and with its words in others. */
function wrappingsOf(text) {
  const [before, after] = text.split(AMOUNT);
  if (text.includes('<') || after === undefined) return [text];
  const amount = `<b class="price">${AMOUNT.exec(text)[0]}</b>`;
  return [text, before + amount + after, `<span>${before}</span>${amount}<span>${after}</span>`];
}

describe('with no markup', () => {
  test('the page gives the name, both prices, the currency and the stock', () => {
    expect(mainOf(shopPage(`<s>£30.00</s> <b>£24.50</b>${BUY}`, cards('£5', '£6')))).toEqual({
      product: {
        name: 'Blue kettle',
        price: '24.50',
        regular_price: '30.00',
        currency: 'GBP',
        in_stock: true,
      },
    });
  });

  // Each comes first, where a price is expected, and again last, beside the button.
  test.each(OTHER_AMOUNTS)('"%s" is not the price', (other) => {
    for (const written of wrappingsOf(other)) {
      const [aside, price] = [`<p>${written}</p>`, '<div><span>$24.00</span></div>'];
      expect.soft(productIn(aside + price + BUY)?.price, `${written} first`).toBe('24.00');
      expect.soft(productIn(price + aside + BUY)?.price, `${written} last`).toBe('24.00');
    }
  });

  test.each([
    '<span class="price">$24</span> <span><b>$6</b> off</span>',
    '<span class="price">$24</span> <span><b>$6</b><i>OFF</i></span>',
    '<span><b>$5</b> shipping</span> <span class="price">$24</span>',
    '<p class="price">$24</p><div><div class="price">$5</div><div>shipping</div></div>',
    '<b>$24</b> <span>shipping <b>$5</b></span>',
    '<b>$24</b> shipping <b>$5</b>',
    '<s>$30</s> <b>$24</b> <i>Discount</i>',
    '<b>$24</b> <i>Klarna</i>',
    '<b>$24</b> <i>delivery in 2 days</i>',
    '<p class="price">$24</p><p><b class="price">$21</b> in the app</p>',
    '2 for <b class="price">$24</b>',
    '<p class="price">$24</p><p>Students <b class="price">$18</b> (25% off)</p>',
    '<span>- <b>$24</b></span>',
    '<p class="price">$24</p><p><b class="price">$6</b> Off Today</p>',
    '<p class="price">$24</p><p><b class="price">$5</b> <i>Shipping</i></p>',
    '<b>$24</b> <span>Shipping calculated at checkout</span>',
    '<b>$24</b> <a href="/terms">Delivery</a>',
    '<b>$24</b> <span>Back in stock</span>',
    '<b>24 €</b> <span>versandkostenfrei</span>',
    '<b>24円</b> <span>送料無料</span>',
  ])('words go with their own amount in %s', (details) => expect(productIn(details + BUY).price).toBe('24'));

  test.each(PRICE_BOXES)('%s costs 24', (details, regular) => {
    const { price, regular_price } = productIn(details + BUY);
    expect([price, regular_price]).toEqual(['24', regular]);
  });

  test('the title is not a logo, and its words are no label', () => {
    const html = `<title>Delivery van | Toys</title><h1 class="logo">Toys</h1><p>$5</p><div><h2>Delivery van</h2>$24</div>`;
    expect(mainOf(html).product).toMatchObject({ name: 'Delivery van', price: '24' });
  });

  test.each([
    ['<h3>Mug</h3><p>$24</p>', 'Mug'],
    ['<title>Mug</title><p class="price">$24</p>', 'Mug'],
    ['<title>Shop</title><header><h1>Shop</h1></header><main><h1>Mug</h1><p>$24</p></main>', 'Mug'],
    [`<article><h1>Mug</h1><p>For tea.</p><footer><b>$24</b></footer></article>`, 'Mug'],
    [`<h1>Mug</h1><p>$24</p>${cards('$5', '$6', '$7')}`, 'Mug'],
    [`<div><b class="price">$24</b><p>New in</p><h1>Mug</h1>${BUY}<p>Standard <b>$5</b></p></div>`, 'Mug'],
    [`<h1>Mug</h1>${LONG_TEXT}<p>$24</p>`, 'Mug'],
    [`<h1>Mug</h1>${LONG_TEXT}<h1>Mug</h1><p>$24</p><p>Lid <i>$5</i></p>`, 'Mug'],
    ['<title>Shop</title><p class="product-name">Teapot</p><p>$24</p>', 'Teapot'],
    ['<title>陶瓷马克杯_商城</title><p>陶瓷马克杯</p><p>24元</p>', '陶瓷马克杯'],
    ['<title>Mug</title><p>Lovely</p><p>$24</p><a href="#"><img alt="Add to cart"></a>', 'Mug'],
    [`<h1>Basket</h1><p>$24</p>${BUY}`, 'Basket'],
    [`<h1>$30 voucher</h1><p>$24</p>${BUY}`, '$30 voucher'],
  ])('%s is a product', (html, name) => expect(mainOf(html).product).toMatchObject({ name, price: '24' }));

  test.each([
    ['<p>Price: 14.90</p>', '14.90', undefined],
    ['<table><tr><th>Price (EUR)<td>14.90</table>', '14.90', 'EUR'],
    ["<p>14'90€</p>", '14.90', 'EUR'],
    ['<p>Pack de 6 120,00 €</p>', '120.00', 'EUR'],
    ['<p>À partir de 6 120,00 €</p>', '6120.00', 'EUR'],
    ['<p>99¢</p>', '0.99', 'USD'],
    ['<p>85p</p>', '0.85', 'GBP', 'https://shop.example.co.uk/mug'],
  ])('%s is money', (details, price, currency, url) => {
    expect(mainOf(`<h1>Mug</h1>${details}`, url).product).toEqual({ name: 'Mug', price, currency });
  });

  test.each([
    ['.a{display:none}', undefined],
    ['#box > .a, .c {visibility: hidden}', undefined],
    ['p{display:none} p.b{display:block}', undefined],
    ['.a{display:none!important} #box .a{display:block}', undefined],
    ['@media (min-width:768px){.a{display:none}} @media (max-width:767px){.b{display:none}}', undefined],
    ...[
      '(max-device-width:736px)',
      'not all and (min-width:768px)',
      '(400px <= width <= 700px)',
      '(hover:none)',
      'print',
    ].map((other) => [
      `@media ${other},(width>=48em){.a{display:none}} @media ${other}{.b{display:none}}`,
      undefined,
    ]),
    ['.a{display:none}</style><noscript><style>.b{display:none}</style></noscript><style>', undefined],
    ['.a,.b{display:none} .b:not(.off){display:block} .a:hover{display:block}', undefined],
    [
      '/* } */ #box .a[data-v-1f]{text-decoration:line-through} #other .b{text-decoration:line-through}',
      '30',
    ],
  ])('the style sheet %s leaves one price', (sheet, regular) => {
    const details = `<style>${sheet}</style><div id="box"><p class="a">$30</p><p>Blue</p><p class="b">$24</p></div>`;
    const { price, regular_price } = productIn(details + BUY);
    expect([price, regular_price]).toEqual(['24', regular]);
  });

  test('a rule for browsers without scripts hides nothing', () => {
    const details = '<style>.no-js b{display:none}</style><p><b>$24</b></p><p>Lid <i>$5</i></p>';
    expect(productIn(`<div class="no-js">${details}</div>`).price).toBe('24');
  });

  test("a platform's own mark outweighs the order of prices", () => {
    const price = '<span class="a-price priceToPay"><span class="a-offscreen">$24.00</span></span>';
    expect(productIn(`<p>Hardcover <b>$31.00</b></p><p>Paperback ${price}</p>`).price).toBe('24.00');
  });

  test('a part that React streams counts as shown', () => {
    expect(mainOf('<div hidden id="S:1"><h1>Blue kettle</h1><p>$24</p></div>').product.price).toBe('24');
  });

  test('prices that nothing tells apart are a question', () => {
    expect(mainOf(shopPage(`<p>Small <b>$24</b></p><p>Large <b>$31</b></p>${BUY}`))).toEqual({
      product: { name: 'Blue kettle', in_stock: true },
      isUnsure: true,
    });
  });

  test.each([
    ['<button disabled>Sold out</button>', false],
    ['<button disabled>Ausverkauft</button>', false],
    ['<button disabled>Sold out</button><a href="#">Where to buy</a>', false],
    ['<button disabled>Sold out</button><button>Buy it now</button>', false],
    [`<button disabled>Sold out</button>${BUY}`, undefined],
    [`${BUY}<button disabled>Sold out</button>`, true],
    ['<button>Buy it now</button>', true],
    ['<p>Rupture de stock</p>', false],
    ['<p>Only 3 left in stock</p>', true],
    [`<span class="badge">Sold out</span>${BUY}`, true],
    ['<button disabled>Add to cart</button>', undefined],
    ['<select><option>XL sold out</option></select>', undefined],
    ['<p>Unavailable</p><div>Add to cart</div>', undefined],
    ['<p>Not available in stores</p>', undefined],
  ])('%s says that it is in stock: %s', (details, expected) => {
    expect(productIn(`<p>$24</p>${details}`, cards('$5', '$6')).in_stock).toBe(expected);
  });
});

test.each([
  [
    'WooCommerce',
    `<p class="price"><del aria-hidden="true"><span class="woocommerce-Price-amount amount"><bdi><span>$</span>30.00</bdi></span></del>
    <span class="screen-reader-text">Original price was: $30.00.</span>
    <ins aria-hidden="true"><span class="woocommerce-Price-amount amount"><bdi><span>$</span>24.00</bdi></span></ins>
    <span class="screen-reader-text">Current price is: $24.00.</span></p>`,
  ],
  [
    'Magento',
    `<div class="price-box price-final_price"><span class="special-price"><span class="price-container price-final_price">
    <span class="price-label">Special Price</span><span class="price-wrapper" data-price-amount="24" data-price-type="finalPrice">
    <span class="price">$24.00</span></span></span></span><span class="old-price"><span class="price-container price-final_price">
    <span class="price-label">Regular Price</span><span class="price-wrapper" data-price-amount="30" data-price-type="oldPrice">
    <span class="price">$30.00</span></span></span></span></div>`,
  ],
])('a sale as %s prints it is read, also against stale markup', (_, details) => {
  for (const markup of ['', script(product('Blue kettle', '30'))])
    expect(productIn(details + BUY, markup)).toMatchObject({ price: '24.00', regular_price: '30.00' });
});

describe('there is no price', () => {
  test.each([
    '<p class="price">$40</p><p class="price">$55</p>',
    '<p>Call for price</p><p>Descaler <b class="price">$5</b></p>',
    '<p>MSRP: $40</p><p>See price in cart</p>',
    '<p>Was $40</p>',
    '<template><b class="price" data-price="4.44"></b></template>',
    '<p>Currently unavailable.</p><p>New & used (7) from <b class="price">$12.00</b></p>',
    'Currently unavailable. <a>Used from <span class="price">$12.00</span></a>',
    '<p>Other sellers from <span class="price">$12.00</span></p>',
    '<p>Sold out</p><p>Refurbished <span class="price">$12.00</span></p>',
    '<button disabled>Sold out</button><p>Try the teapot <span class="price">$12.00</span></p>',
    '<p class="final-price"><b class="old-price">$40</b></p>',
    '<p>No longer available</p><h2>Have a look</h2><p>Teapot <b class="price">$5</b></p>',
    '<h2>Accessories</h2><p>Lid <b>$5</b></p><p>Filter <b class="price">$6</b></p>',
    `${BUY}<p>Returns cost $5.95</p>`,
    '<p>Salary: $52,000</p>',
    '<p>We began in 1998 with $500 and a van.</p>',
  ])('in %s', (details) => expect(productIn(details)?.price).toBeUndefined());

  test.each([
    ['a row of cards', cards('$5', '$6', '$7')],
    ['one card', '<a href="/p/1"><img src="1.jpg">Teapot <b class="price">$5</b></a>'],
    ['a headed list', '<section><h2>You may also like</h2><p>Teapot <b class="price">$5</b></p></section>'],
  ])('where only %s of other products has one', (_, others) => {
    expect(mainOf(shopPage(`<p>Currently unavailable.</p>${others}`))).toEqual({
      product: { name: 'Blue kettle', in_stock: false },
    });
  });

  test.each([
    ['a category', `<h1>Kettles</h1><label>$10 - $50</label>${cards('$5', '$6', '$7')}`],
    ['a home page', `<h1>Welcome</h1><p>Kettles from <b>$20</b></p>`, 'https://shop.example/'],
    ['an article', `${tags({ 'og:type': 'article' })}<h1>Our best kettle</h1><p>Price: <b>$20</b></p>`],
    ['a question', '<h1>Is $400 too much for a kettle?</h1>'],
    ['a story', '<h1>Kettles</h1><p>It cost $20 then.</p>'],
    ['a page of terms', '<h1>Shipping rates</h1><table><tr><td>Standard<td>$5<tr><td>Express<td>$9</table>'],
    ['an error page', `<h1>Page not found</h1><p class="price">$20</p>${BUY}`],
    ['a cart', '<h1>Shopping cart</h1><p>Kettle <b class="price">$20</b></p><button>Buy now</button>'],
  ])('on %s', (_, html, url) => expect(mainOf(html, url)).toEqual({}));
});

test('"sold" within a sentence says nothing of stock', () => {
  const page = new Page('<h1>About us</h1><p>We have sold tea since 1990.</p>', HERE);
  expect(readProducts(page).products).toEqual([]);
});

test('what is offered in place of a sold thing is not its price', () => {
  const notice = '<p>This item has been sold and is no longer available</p>';
  const offered = '<h2>Try this one</h2><p>Red kettle</p><p><span class="price">$19.00</span></p>';
  expect(productIn(notice + offered)?.price).toBeUndefined();
  const accessory = '<p>Descaler</p><p class="price">$4.95</p>';
  expect(productIn(`<p>Out of stock</p>${LONG_TEXT}${accessory}`)?.price).toBeUndefined();
});

test.each(['<p>Sold out</p>', '<button disabled>Sold out</button>'])(
  "an accessory's price and button after %s are not the product's",
  (notice) => {
    const accessory = `<aside><h3>Care for it</h3><p>Descaler</p><p class="price">$29.00</p>${BUY}</aside>`;
    const linked = accessory
      .replaceAll('aside', 'section')
      .replace('Descaler', '<a href="/p/descaler">$&</a>');
    for (const offered of [accessory, linked])
      expect(productIn(notice + offered)).toEqual({ name: 'Blue kettle', in_stock: false });
  },
);
