import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { card, HERE, offer, product, script, tags } from '../testing/pages.ts';
import { OTHER_AMOUNTS, PRICE_BOXES } from '../testing/price-boxes.ts';
import { BUY, cards, mainOf, shopPage } from '../testing/product-pages.ts';

const productIn = (details, rest) => mainOf(shopPage(details, rest)).product;

const LONG_TEXT = `<p>${'It holds a pint. '.repeat(130)}</p>`;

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

describe('with markup', () => {
  const marked = (details, more = {}, rest = '') =>
    productIn(details, script(product('Blue kettle', '30', more)) + rest);
  const inStock = { offers: offer('30', { availability: 'InStock' }) };

  test('a clear page wins', () => {
    expect(marked(`<del>30 €</del><ins>24 €</ins>${BUY}`)).toMatchObject({
      price: '24',
      regular_price: '30',
    });
    expect(marked(`<p class="price">35 €</p>${BUY}`).price).toBe('35');
    expect(marked(`<p>Only 35 €</p>${BUY}`).price).toBe('35');
    expect(marked('<p>35 €</p>').price).toBe('35');
    expect(marked(`<p class="price">120 €</p><p>or 4 payments of 30 €</p>${BUY}`).price).toBe('120');
    expect(marked(`<p class="price">35 €</p>${BUY}<nav>Under 30 €</nav>`).price).toBe('35');
    expect(marked('<p>30 €</p><p>Out of stock</p>', inStock).in_stock).toBe(false);
    expect(marked(`<p>0,30 €</p>`).price).toBe('0.30');
    expect(marked(`<p>36 €</p><p>30 € ex VAT</p>`).price).toBe('36');
    expect(marked('<p>30 €</p><button disabled>Sold out</button>', inStock).in_stock).toBe(false);
  });

  test.each([
    ['cut at its cents', '30,90 €', '30.90'],
    ['cut at its thousands', '30 500 €', '30500'],
    ['a thousandth', '30.000 €', '30000', { offers: offer('30.00') }],
    ['a hundredth', '3000 €', '3000'],
    ['a stand-in', `<b class="price">249 €</b>${BUY}`, '249', { offers: offer('1.00') }],
    ['without tax', '36,30 €', '36.30'],
    [
      'for many',
      `<b class="price">40 €</b><table><tr><td>ab 5<td>35 €<tr><td>ab 20<td>30 €</table>${BUY}`,
      '40',
    ],
    ['not rounded', '30 €', '30', { offers: offer('29.9988') }],
  ])('a price that is %s gives way', (_, shown, price, more) => {
    expect(marked(`<p>Holds a pint</p><div>${shown}</div>`, more).price).toBe(price);
  });

  test.each([
    'delivery tomorrow',
    'shipping extra',
    'versandbereit',
    'livraison offerte',
    'finance available',
    'back soon',
    'Off White',
    'Off-road use only',
    'with free delivery',
    'con IVA',
    'с НДС',
  ])('the badge "%s" leaves a price a price', (badge) => {
    const price = `<span class="price">24 €</span> <span>${badge}</span>`;
    const others = '<p>Gift box <span class="price">9 €</span></p><p>Free delivery over 50 €</p>';
    expect(productIn(`<div>${price}</div>${others}${BUY}`).price).toBe('24');
    expect(marked(`<div><s>30 €</s> ${price}</div>${BUY}`).price).toBe('24');
    expect(marked(`<div>${price}</div>${BUY}`).price).toBe('24');
  });

  test.each([
    ['<p>Sold</p>', false],
    ['<p>This item was sold to another customer</p>', false],
    ['<p>Out of stock. Sold in pairs.</p>', false],
    ['<p>Sold as a set, currently out of stock</p>', false],
    ['<p>Sorry, this one is now sold</p>', false],
    ['<button>+</button><button disabled>Sold out</button><button>Buy it now</button>', false],
    ['<button>Sold out</button><button>Buy it now</button>', false],
    ['<p>Sold on Amazon</p>', true],
    ['<p>Thousands sold!</p>', true],
    ['<p>Filtre vendu séparément</p>', true],
    ['<p>Filter separat verkauft</p>', true],
    ['<div><button>S</button><button disabled>Sold out</button></div><button>Buy now</button>', true],
    ['<button>Notify me of price drops</button>', true],
    ['<button>Avísame si baja de precio</button><button>Comprar ahora</button>', true],
    ['<button>Email me a link</button><button>Buy now</button>', true],
  ])('markup that says "in stock", beside %s, gives %s', (shown, expected) => {
    expect(marked(`<p>30 €</p>${shown}`, inStock).in_stock).toBe(expected);
  });

  test.each([
    [`<p>24 €</p><p>28 €</p>${BUY}`, { isUnsure: true }],
    ['<p>Sold out</p>', { products: [{ in_stock: false }] }],
  ])('markup of recommendations makes no listing of %s', (details, expected) => {
    const others = ['Teapot', 'Mug'].map((name, at) =>
      script(product(name, `${at + 5}`, { url: `/p/${at}` })),
    );
    const found = readProducts(new Page(shopPage(details, others.join('')), HERE));
    expect(found).toMatchObject({ isListing: false, products: [{ name: 'Blue kettle' }], ...expected });
    expect(found.products[0].price).toBeUndefined();
  });

  test('an unclear page does not win', () => {
    expect(marked(`<p>24 €</p><p>or 30 €</p>${BUY}`).price).toBe('30');
    expect(marked(`<p class="price">2 €</p>${BUY}`).price).toBe('30');
    expect(marked(`<p>Gift box <b class="price">15 €</b></p>${BUY}`).price).toBe('30');
    expect(marked(`${BUY}<p>Buy together</p><p class="price">99 €</p>`).price).toBe('30');
    expect(marked(`${LONG_TEXT.slice(0, 600)}</p><p>Matching toaster</p><p>36 €</p>`).price).toBe('30');
    expect(marked(`<p class="price"><b>30 €</b> no Pix</p><p class="price">32 €</p>${BUY}`).price).toBe('30');
    for (const sum of ['Save 3 € with coupon', 'Mail-in rebate: 3 €'])
      expect(marked(`<p class="price">30 €</p><p>${sum}</p><p>Your price 27 €</p>${BUY}`).price).toBe('30');
    expect(marked(`<p class="price">30 €</p><p>25 € + 5 € VAT</p>${BUY}`).price).toBe('30');
    expect(marked(BUY, {}, cards('5 €', '6 €')).price).toBe('30');
    expect(marked(`<p class="price">$35</p>${BUY}`)).toMatchObject({ price: '30', currency: 'EUR' });
    expect(marked(`<p>30 €</p><p>Sold out</p><button>I want it</button>`, inStock).in_stock).toBe(true);
  });

  test.each([
    '<b>27 €</b> for members (10% off)',
    '<span class="price">27 €</span> <span>Autoship (10% off)</span>',
    '<span>27 €</span> (10% Skonto bei Vorkasse)',
    '27 € after 3 € rebate',
    '<span class="price">24 €</span> <span>with code TEA</span> 20%',
    'Buy 3 for <span class="price">27 €</span> each and save 10%',
    '<b class="price">27 €</b> in the app',
    'Autoship <span class="price">27 €</span> 10%',
    'Students <span class="price">27 €</span> -10%',
    '<span class="price">27 €</span> with a trade account, 10% less',
  ])('nor does the offer %s', (other) => {
    for (const label of ['', 'Regular price ']) {
      const { price, regular_price } = marked(`<p class="price">${label}30 €</p><p>${other}</p>${BUY}`);
      expect([price, regular_price], label).toEqual(['30', undefined]);
    }
  });

  test("one variant's former price does not change another's price", () => {
    const offers = [offer('30', { sku: 'big' }), offer('24', { sku: 'small' })];
    const html = shopPage(`<s>30 €</s><b>24 €</b>${BUY}`, script(product('Blue kettle', '30', { offers })));
    expect(mainOf(html, HERE, { variant: { followed: ['big'] } }).product.price).toBe('30');
  });

  test('several products, of which none is the subject, are all read', () => {
    const itemListElement = ['Basic', 'Plus', 'Team'].map((name, at) => product(name, `${at + 1}0`));
    const html = `${tags({ 'og:type': 'product' })}<h1>Plans</h1>${script({ '@type': 'ItemList', itemListElement })}`;
    const { products } = readProducts(new Page(html, 'https://shop.example/products/plans'));
    expect(products.map(({ price }) => price)).toEqual(['10', '20', '30']);
  });

  test("a clear price in the currency of the shop's country replaces a foreign one", () => {
    const html = shopPage(`<p class="price">£26</p>${BUY}`, script(product('Blue kettle', '30')));
    expect(mainOf(html, 'https://shop.example.co.uk/kettle').product).toMatchObject({
      price: '26',
      currency: 'GBP',
    });
  });

  test('the variant on show is taken at first, and never replaces the one that is followed', () => {
    const offers = [offer('30', { sku: 'big', availability: 'InStock' }), offer('24', { sku: 'small' })];
    const html = shopPage(
      '<p class="price">24 €</p><button disabled>Sold out</button>',
      script(product('Blue kettle', '30', { offers })),
    );
    expect(mainOf(html).product).toMatchObject({ price: '24', variant: 'small' });
    expect(mainOf(html, HERE, { variant: { followed: ['big'] } }).product).toMatchObject({
      price: '30',
      variant: 'big',
      in_stock: true,
    });
  });

  test("a related product's markup gives way to the page", () => {
    const related = `<a href="/p/1"><img src="1.jpg">${card('Teapot', '5 €')}</a>`;
    expect(productIn(`<p class="price">24 €</p>${BUY}`, related)).toMatchObject({
      name: 'Blue kettle',
      price: '24',
    });
  });

  test.each([
    [
      'RDFa',
      '<p typeof="schema:Product"><i property="schema:offers" typeof="Offer"><meta property="price" content="24">',
    ],
    ['a Twitter card', tags({ 'twitter:label1': 'Price', 'twitter:data1': '$24' })],
    [
      'an offer beside its product',
      '<p itemscope itemtype="Product"><b itemprop="name">Blue kettle</b></p><p itemscope itemtype="Offer"><meta itemprop="price" content="24">',
    ],
    [
      "Google's old vocabulary",
      '<p itemscope itemtype="Product"><i itemprop="offerDetails" itemscope><meta itemprop="price" content="24">',
    ],
    ['a stray itemprop', '<meta itemprop="price" content="24">'],
  ])('%s gives a price', (_, html) => expect(productIn(html).price).toBe('24'));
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
