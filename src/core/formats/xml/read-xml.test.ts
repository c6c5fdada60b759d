import { expect, test } from 'vitest';
import { readProposed } from '../../propose/testing/samples.ts';
import { readXml, xmlRecordsPaths } from './read-xml.ts';

async function entriesOf(xml, size = xml.length) {
  async function* pieces() {
    for (let at = 0; at < xml.length; at += size) yield xml.slice(at, at + size);
  }
  const entries = [];
  for await (const batch of readXml(pieces(), xmlRecordsPaths(xml)[0])) entries.push(...batch);
  return entries;
}

const read = async (xml) => (await entriesOf(xml)).map(({ record, reason }) => record ?? reason);

const SCRAPY = `<?xml version="1.0" encoding="utf-8"?>
<items>
<item><name>Salt &amp; pepper</name><price>3.20</price><tags><value>dry</value><value>spice</value></tags></item>
<item><name><![CDATA[Jam <340 g>]]></name><price>2.40</price><tags><value>sweet</value></tags><note/></item>
</items>`;

const merchant = (
  id,
  price,
  more = '',
) => `<g:id>${id}</g:id><title>Pan ${id}</title><g:price>${price} EUR</g:price>
  <g:shipping><g:country>DE</g:country><g:price>4.95 EUR</g:price></g:shipping>
  <g:shipping><g:country>AT</g:country><g:price>9.95 EUR</g:price></g:shipping>${more}`;

test("reads Scrapy's items, wherever the chunks end", async () => {
  const whole = await entriesOf(SCRAPY);
  expect(whole.map(({ record }) => record)).toEqual([
    { name: 'Salt & pepper', price: '3.20', tags: ['dry', 'spice'] },
    { name: 'Jam <340 g>', price: '2.40', tags: ['sweet'], note: '' },
  ]);
  expect(whole.map(({ line, text }) => [line, text])).toEqual(
    [1, 2].map((line) => [line, SCRAPY.split('\n')[line + 1]]),
  );
  for (const size of [1, 2, 7, 50]) expect(await entriesOf(SCRAPY, size)).toEqual(whole);
});

test('reads products whose elements are named by their kind', async () => {
  const one = (tag, name, price) => `<${tag}><name>${name}</name><price>${price}</price></${tag}>`;
  const products = [
    one('shipping', 'Post', 4),
    one('book', 'Atlas', 20),
    one('cd', 'Suites', 9),
    one('book', 'Odes', 7),
  ];
  expect(await read(`<catalog>${products.join('')}</catalog>`)).toEqual([
    { name: 'Atlas', price: '20' },
    { name: 'Suites', price: '9' },
    { name: 'Odes', price: '7' },
  ]);
});

test.each(['Cable <2m', 'Cable <short or long'])(
  '%s is a problem, since its price would be lost',
  async (name) => {
    const items = ['Plug', name, 'Fuse < 3 A'].map(
      (one) => `<item><name>${one}</name><price>5</price></item>`,
    );
    expect(await read(`<items>${items.join('')}</items>`)).toEqual([
      { name: 'Plug', price: '5' },
      'The record has a < that is not written as &lt;',
      { name: 'Fuse < 3 A', price: '5' },
    ]);
  },
);

test('reads both runs of a scraper that appended to its file', async () => {
  expect(await read(`${SCRAPY}\n${SCRAPY}`)).toHaveLength(4);
});

test('takes the sale price of a Merchant feed, and not the cost of shipping', async () => {
  const xml = `<rss xmlns:g="urn:g"><channel><title>Shop</title><link>https://shop.example</link>
    <item>${merchant('A', '30.00', '<g:sale_price>25.00 EUR</g:sale_price>')}</item>
    <item>${merchant('B', '12.00')}</item></channel></rss>`;
  expect(readProposed(await read(xml))).toMatchObject([
    { name: 'Pan A', price: '25 EUR', regular_price: '30 EUR' },
    { name: 'Pan B', price: '12 EUR' },
  ]);
});

test('reads an Atom feed of one entry', async () => {
  const xml = `<feed xmlns="urn:atom"><title>Shop</title><id>s</id><link href="https://shop.example"/>
    <entry>${merchant('A', '30.00', '<g:title>Pan</g:title><link rel="alternate" href="https://shop.example/a"/>')}
    <summary type="html">A <b>good</b> pan</summary></entry></feed>`;
  expect(await read(xml)).toMatchObject([
    { id: 'A', title: 'Pan A', g_title: 'Pan', link: 'https://shop.example/a', summary: 'A good pan' },
  ]);
});

test("reads attributes, parameters and the catalogue's date", async () => {
  const xml = `<yml_catalog date="2024-02-03 10:00"><shop><name>Shop</name>
    <categories>${'<category id="1" parentId="2">Pans</category>'.repeat(9)}</categories>
    <offers><offer id="7" available="true"><name>Pan</name><price currency="RUB">900</price>
    <picture>a</picture><picture>b</picture><param name="Width" unit="cm">28</param></offer></offers></shop></yml_catalog>`;
  expect(await read(xml)).toEqual([
    {
      date: '2024-02-03 10:00',
      id: '7',
      available: 'true',
      name: 'Pan',
      price: { currency: 'RUB', value: '900' },
      picture: ['a', 'b'],
      'param Width': '28 cm',
    },
  ]);
  expect(readProposed(await read(xml))).toMatchObject([{ name: 'Pan', price: '900 RUB', in_stock: 'true' }]);
});

test.each([
  [
    '<SHOP><SHOPITEM><PRODUCTNAME>a</PRODUCTNAME><PRICE_VAT>1</PRICE_VAT><DELIVERY><DELIVERY_ID>x</DELIVERY_ID><DELIVERY_PRICE>1</DELIVERY_PRICE></DELIVERY><DELIVERY/></SHOPITEM><SHOPI',
    'SHOP.SHOPITEM',
  ],
  ['<list><wine name="a" price="1"/><wine name="b" price="2"/></list>', 'list.wine|*'],
  ['<menu><dish><name>a</name><price>1</price></dish></menu>', 'menu.dish|*'],
  ['<product><name>a</name><price>1</price></product>', 'product'],
  [
    '<shop><name>s</name><prices><p name="a" price="1"/><p name="b" price="2"/></prices></shop>',
    'shop.prices.p|*',
  ],
  ['<products name="s"><product><name>a</name><price>1</price></product></products>', 'products.product'],
  [
    '<c><group name="a"><product name="a" price="1"/></group><group name="b"><product name="b" price="1"/></group></c>',
    'c.group.product',
  ],
  [
    '<c><product><name>a</name><variants><v sku="a" price="1"/><v sku="b" price="1"/></variants></product></c>',
    'c.product',
  ],
  [
    '<resultset><row><field name="name">a</field><field name="price">1</field></row></resultset>',
    'resultset.row',
  ],
  ['<urlset><url><loc>a</loc><lastmod>b</lastmod></url><url><loc>c</loc></url></urlset>', undefined],
  ['<svg><rect x="1" y="2"/><rect x="3" y="4"/></svg>', undefined],
  ['<!DOCTYPE html><html><body><a id="a" href="b"/><a id="c" href="d"/>', undefined],
  ['<Error><Code>AccessDenied</Code><Message>No</Message></Error>', undefined],
  ['name,price\n<a b="1" c="2"/><a b="1" c="2"/>', undefined],
])('finds the records of %s', (head, path) => {
  expect(xmlRecordsPaths(head)[0]).toBe(path);
});

test('keeps the whole records of a file that is cut off', async () => {
  for (const end of ['2.4', '<item><name><!', '</items']) {
    const entries = await read(SCRAPY.slice(0, SCRAPY.indexOf(end) + end.length));
    expect(entries).toHaveLength(end === '</items' ? 3 : 2);
    expect(entries.at(-1)).toBe('The file is cut off');
  }
});

const item = (inside = '') => `<item><name>a</name><price>1</price>${inside}</item>`;
const A = { name: 'a', price: '1' };

test('reports a record that is not closed, and reads on', async () => {
  const xml = `<items>${item().repeat(3)}<item><name>b</name>${item().repeat(2)}</items>`;
  expect(await read(xml)).toEqual([A, A, A, 'The record is not closed', A, A]);
});

test('reads the same element in other places, if it has a price', async () => {
  const menu = '<menu><item><name>Home</name></item></menu>';
  expect(await read(`<shop>${menu}<food>${item().repeat(2)}</food><drink>${item()}</drink></shop>`)).toEqual([
    A,
    A,
    A,
  ]);
});

test('refuses a record that is nested too deeply', async () => {
  await expect(read(`<items>${item('<a>'.repeat(300))}</items>`)).rejects.toThrow('nested over 200');
});

test('leaves declared entities as they are', async () => {
  const xml =
    '<!DOCTYPE items [<!ENTITY e "long">]><items><item><name>&e;</name><price>1</price></item></items>';
  expect(await read(xml)).toEqual([{ name: '&e;', price: '1' }]);
});

test('refuses a record that never ends', async () => {
  const xml = `<items><item><price>1</price><name>${'x'.repeat(33 * 2 ** 20)}`;
  await expect(entriesOf(xml, 2 ** 20)).rejects.toThrow('over 32 MB');
});

const product = (tag, name, more = '') => `<${tag}><name>${name}</name><price>1.50</price>${more}</${tag}>`;
const namesIn = async (xml, head = xml) => {
  const names = [];
  for await (const batch of readXml([xml], xmlRecordsPaths(head)[0]))
    names.push(...batch.map(({ record }) => record?.name ?? 'a problem'));
  return names;
};

test('a kind of product that comes after the head is read, and so is one in a section', async () => {
  const head = `<catalog>${product('book', 'A')}${product('book', 'B')}`;
  const rest = `${product('cd', 'C')}<about><name>Us</name></about><section>${product('book', 'D')}</section></catalog>`;
  expect(await namesIn(head + rest, head)).toEqual(['A', 'B', 'C', 'D']);
});

test('fees beside the products are no products', async () => {
  const xml = `<shop>${product('payment', 'Cash')}${product('product', 'A')}${product('product', 'B')}</shop>`;
  expect(await namesIn(xml)).toEqual(['A', 'B']);
});

test('a name may have a dot, or start with a digit', async () => {
  const items = ['A', 'B'].map((name) => product('shop.item', name, '<3d>yes</3d>'));
  expect(await namesIn(`<items>${items.join('')}</items>`)).toEqual(['A', 'B']);
});

test.each([
  ['<item><name>Open</name><price>1</price>', 'Cable <2m'],
  [product('item', 'Cable <a b="2m'), 'TV 32" <1m'],
])('the records after %s are kept', async (broken, alsoBroken) => {
  const [a, b, c, d] = ['A', 'B', alsoBroken, 'D'].map((name) => product('item', name));
  expect(await namesIn(`<items>${a}${broken}${b}${c}${d}</items>`)).toEqual([
    'A',
    'a problem',
    'B',
    'a problem',
    'D',
  ]);
});
