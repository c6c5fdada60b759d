import { expect, test } from 'vitest';
import { parseMoney } from '../clean/money.ts';
import { extract } from './extract.ts';
import { Page } from './page.ts';
import { card, HERE, markupOf, product, script } from './testing/pages.ts';

const records = (html, fields, each?) =>
  extract(new Page(html, HERE), { each, fields }).map(({ record }) => record);
const textIn = (html) => records(`<main>${html}</main>`, [{ name: 'text', selector: 'main' }])[0].text;

test.each([
  ['<p>Tea</p><p>pot</p>', 'Tea pot'],
  ['Tea<b>pot</b> &amp;\n cosy', 'Teapot & cosy'],
  ['Tea<script>1</script><style>p{}</style><i hidden>2</i><i style="display: none">3</i>', 'Tea'],
  ['<s>Sold out</s>', 'Sold out'],
])('the text of %s', (html, text) => expect(textIn(html)).toBe(text));

test.each([
  ['Now $12<sup>99</sup> each', '12.99'],
  ['<b>1.299</b> <sup>95</sup> €', '1299.95'],
  ['<span>$</span><span>12</span><span>99</span>', '12.99'],
  ['<span>12</span><span>,</span><span>99</span> €', '12.99'],
  ['<div>12</div><div>,99 €</div>', '12.99'],
  ['$12<sup>1</sup>', '12'],
  ['$12.99<sup>1</sup>', '12.99'],
  ['<del>$20.00</del><ins>$15.00</ins>', '15.00'],
])('the price in %s', (html, amount) => expect(parseMoney(textIn(html)).amount).toBe(amount));

test('attributes, meta tags, lists and misses', () => {
  const html = '<base href="/a/"><meta name="sku" content="007"><a href="b">x</a><li>S<li><li>M';
  const fields = [
    { name: 'url', selector: 'a', attribute: 'href' },
    { name: 'sku', selector: 'meta' },
    { name: 'sizes', selector: 'li', list: true },
    { name: 'price', selector: '.price' },
    { name: 'images', selector: 'img', attribute: 'src', list: true },
  ];
  expect(records(html, fields)).toEqual([
    { url: 'https://shop.example/a/b', sku: '007', sizes: ['S', 'M'], price: null, images: null },
  ]);
  expect(records('<p>Gone</p>', fields)).toEqual([]);
});

test('each match is a record, and borrows nothing from the next', () => {
  const fields = [
    { name: 'id', selector: '', attribute: 'id' },
    { name: 'price', selector: 'b' },
  ];
  expect(records('<li id="1"><li><li id="2"><b>$2</b>', fields, 'li')).toEqual([
    { id: '1', price: null },
    { id: '2', price: '$2' },
  ]);
});

test('a page may be nested very deeply, or be very long', () => {
  const deep = `${'<div>'.repeat(100_000)}${card('Kettle', '€5')}`;
  expect(markupOf(deep)).toEqual([{ name: 'Kettle', price: '5', currency: 'EUR' }]);
  expect(markupOf(script(`${'{"a":'.repeat(8000)}1${'}'.repeat(8000)}`))).toEqual([]);
  const many = Array.from({ length: 5000 }, (_, at) => product(`Cup ${at}`, '1.459', { url: `/${at}` }));
  expect(markupOf(script(many))).toHaveLength(5000);
});
