import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { card, HERE, offer, product, script, tags } from '../testing/pages.ts';
import { BUY, cards, LONG_TEXT, mainOf, productIn, shopPage } from '../testing/product-pages.ts';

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
