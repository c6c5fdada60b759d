import { describe, expect, test } from 'vitest';
import { card, HERE, markupOf, offer, product, script, tags } from '../testing/pages.ts';

const pricesOn = (html, url?) => markupOf(html, url).map(({ name, price }) => `${name} ${price}`);
const withOffers = (offers, html = '') => markupOf(script(product('Kettle', 0, { offers })) + html)[0];
const list = (...items) => ({
  '@type': 'ItemList',
  itemListElement: items.map((item) => ({ '@type': 'ListItem', url: `/${item.name}`, item })),
});

describe('JSON-LD', () => {
  test('follows references through a graph', () => {
    const graph = [
      { '@type': 'WebPage', mainEntity: { '@id': '#p' } },
      product('Mug', 3, { '@id': '#mug' }),
      {
        '@id': '#p',
        '@type': ['schema:Product'],
        name: 'Tea &amp;amp; Co',
        sku: 7,
        brand: { '@id': '#b' },
        offers: { '@id': '#o' },
      },
      { '@id': '#b', name: 'Acme' },
      offer(
        { '@value': '9.50' },
        { '@id': '#o', availability: { '@id': 'schema:OutOfStock' }, offers: { '@id': '#o' } },
      ),
    ];
    expect(markupOf(script({ '@graph': graph }))).toEqual([
      { name: 'Tea & Co', sku: '7', brand: 'Acme', price: '9.50', currency: 'EUR', in_stock: false },
    ]);
  });

  const json = '{"@type":"Product","name":"Kettle","offers":{"price":"12.99"}}';
  test.each([
    `<!-- ${json} -->`,
    `/*<![CDATA[*/${json}/*]]>*/`,
    `//<![CDATA[\n${json};\n//]]>`,
    `{"@type":"WebSite"}\n${json}`,
    json.replaceAll('"', '&quot;'),
    json.replaceAll('"', "'"),
    json.replace('"12.99"', '12,99,'),
    json.replace('"name"', '// the name\n"description":"Two\nlines" "name"'),
    json.replace('"name"', '"description":"A 12" spout","name"'),
  ])('reads %s', (block) => expect(pricesOn(script(block))).toEqual(['Kettle 12.99']));

  test('does not complete a price that was cut short', () => {
    expect(markupOf(script(json.slice(0, -7)))).toEqual([]);
  });
});

describe('offers', () => {
  test.each([
    ['the first', [offer(5), offer(4)], '5'],
    ['a new one', [offer(2, { itemCondition: 'UsedCondition' }), offer(5)], '5'],
    ['the one for this page', [offer(5, { url: '?size=s' }), offer(6, { url: HERE })], '6'],
    ['the low end of a range', { '@type': 'AggregateOffer', lowPrice: 4, highPrice: 9 }, '4'],
    ['none for members', [offer(4, { validForMemberTier: { name: 'Gold' } }), offer(5)], '5'],
    [
      'none for resellers',
      [offer(4, { eligibleCustomerType: 'http://purl.org/goodrelations/v1#Reseller' }), offer(5)],
      '5',
    ],
    ['none for ten or more', [offer(4, { eligibleQuantity: { minValue: 10 } }), offer(5)], '5'],
    [
      'no lease',
      [offer(4, { businessFunction: 'http://purl.org/goodrelations/v1#LeaseOut' }), offer(5)],
      '5',
    ],
    ['not even a lone lease', offer(4, { businessFunction: 'LeaseOut' }), undefined],
    [
      'no invoice price',
      { priceSpecification: [{ price: 4, priceType: 'InvoicePrice' }, { price: 5 }] },
      '5',
    ],
    [
      'no advertised minimum',
      { priceSpecification: { price: 4, priceType: 'MinimumAdvertisedPrice' } },
      undefined,
    ],
    [
      'a lone regular price',
      { priceSpecification: { price: 5, priceType: 'https://schema.org/RegularPrice' } },
      '5',
    ],
    ['no lone list price', { priceSpecification: { price: 5, priceType: 'ListPrice' } }, undefined],
    ['none that has expired', [offer(4, { priceValidUntil: '2024-06-01' }), offer(5)], '5'],
    ['one that ends today', [offer(4, { priceValidUntil: '2024-06-15' }), offer(5)], '4'],
    ['none that is yet to begin', [offer(4, { validFrom: '2024-07-01' }), offer(5)], '5'],
    ['not a lone one that has ended', offer(4, { validThrough: '2024-06-01T00:00:00Z' }), undefined],
    [
      'the regular price after a sale',
      {
        priceSpecification: [
          { price: 4, validThrough: '2024-06-01' },
          { price: 5, priceType: 'RegularPrice' },
        ],
      },
      '5',
    ],
    ['no zero', offer('0.00'), undefined],
    ['no words', offer('Call us'), undefined],
  ])('takes %s', (_, offers, price) => expect(withOffers(offers).price).toBe(price));

  test.each([
    ['€4.00', '4'],
    ['', '4'],
    ['€5.00', undefined],
  ])('a lone offer past its priceValidUntil, on a page that shows "%s", gives %s', (shown, price) => {
    expect(withOffers(offer(4, { priceValidUntil: '2020-12-31' }), shown).price).toBe(price);
  });

  test('tells the price from other specifications', () => {
    const priceSpecification = [
      { '@type': 'DeliveryChargeSpecification', price: 1 },
      { price: 2, validForMemberTier: {} },
      { price: 3, referenceQuantity: { value: 100 } },
      { price: 4, eligibleQuantity: { minValue: 10 } },
      { price: 20, priceType: 'https://schema.org/StrikethroughPrice' },
      { price: 15, priceCurrency: 'gbp' },
    ];
    expect(withOffers({ priceSpecification })).toEqual({
      name: 'Kettle',
      price: '15',
      regular_price: '20',
      currency: 'GBP',
    });
  });

  test('a group gives the variant that the page is for', () => {
    const hasVariant = [product('Small', 5, { url: '?size=s' }), product('Large', 8, { url: '?size=l' })];
    const html = script({ '@type': 'ProductGroup', name: 'Kettle', url: HERE, hasVariant });
    expect(pricesOn(html)).toEqual(['Kettle 5']);
    expect(pricesOn(html, `${HERE}?size=l`)).toEqual(['Large 8']);
  });

  test.each([
    ['2.449', 'ARS', '', '2449'],
    ['24.990', 'CLP', '', '24990'],
    ['990.000', 'JPY', '¥990', '990.00'],
    ['1.459', 'EUR', '', '1.459'],
    ['1.459', 'EUR', '1,459 € and 2,50 €', '1.459'],
    ['1.459', 'EUR', '1.459 €/l and 2,50 €', '1.459'],
    ['1.459', 'EUR', 'Call 1459', '1.459'],
    ['1.459', 'EUR', '1.459,00 €', '1459'],
    ['1.459', 'EUR', '1.459 € and 4,90 € for delivery', '1459'],
    ['1.459', 'EUR', '<html lang="de">1.459,-', '1459'],
    ['5.499', 'BRL', 'R$ 5,499', '5.499'],
    ['5.499', 'BRL', 'R$ 5.499', '5499'],
    ['5.499', 'BRL', '', undefined],
    ['3.459', 'USD', '$3.459', '3.459'],
    ['1,299', 'USD', '', '1299'],
    ['1.250', 'KWD', '', '1.25'],
    ['1.299,90', 'EUR', '', '1299.90'],
  ])('%s %s on a page that shows "%s" is %s', (price, priceCurrency, shown, amount) => {
    expect(withOffers(offer(price, { priceCurrency }), shown).price).toBe(amount);
  });
});

describe('the products of a page', () => {
  const [kettle, mug, cup] = [product('Kettle', 20), product('Mug', 3), product('Cup', 2)];
  const sale = tags({ 'og:title': 'Kettle', 'product:price:amount': '20' });

  test.each([
    ['related ones within', script({ ...kettle, isRelatedTo: [mug, cup] })],
    ['a list beside it', script([list(mug, cup), kettle])],
    ['peers and a heading', `<h1>Kettle</h1>${script([mug, kettle, cup])}`],
    ['peers and an address', script([mug, { ...kettle, url: `${HERE}?utm_source=x` }])],
    ['a second account', script([{ '@type': 'Product', name: 'Kettle' }, kettle])],
    ['cards within', card('Kettle', 20, card('Mug', 3) + card('Cup', 2, '', 'itemprop="isSimilarTo"'))],
    ['an accessory in a better syntax', `<h1>Kettle</h1>${script(mug)}${card('Kettle', 20)}`],
    ['only the others marked up', sale + script(list(mug, cup))],
    ['an offer around it', script(offer(20, { itemOffered: { '@type': 'Product', name: 'Kettle' } }))],
  ])('one, with %s', (_, html) => expect(pricesOn(html)).toEqual(['Kettle 20']));

  test('a product with no price takes none from its accessory', () => {
    expect(markupOf(script({ '@type': 'Product', name: 'Kettle' }) + card('Mug', 3))).toEqual([
      { name: 'Kettle' },
    ]);
  });

  test.each([
    ['a list', script(list(mug, cup))],
    ['peers', card('Mug', 3) + card('Cup', 2, '<a itemprop="url" href="/Cup"></a>')],
    ['both', script(list(mug, cup)) + card('Mug', 3) + card('Cup', 2)],
  ])('many, from %s', (_, html) => {
    const page = tags({ 'og:title': 'Kitchen', 'og:url': HERE }) + html;
    expect(pricesOn(page)).toEqual(['Mug 3', 'Cup 2']);
    expect(markupOf(page)[1].url).toBe('https://shop.example/Cup');
  });

  test('a later syntax fills gaps, but not with the terms of another price', () => {
    const more = tags({
      'product:price:amount': 9,
      'product:price:currency': 'USD',
      'og:availability': 'instock',
    });
    const html =
      script({ ...kettle, offers: { price: 20 } }) + card('Kettle', 21, '<i itemprop="sku">K1</i>');
    expect(markupOf(html + more)).toEqual([{ name: 'Kettle', sku: 'K1', price: '20', in_stock: true }]);
  });

  test('none on an article', () => expect(markupOf(tags({ 'og:title': 'News' }))).toEqual([]));
});
