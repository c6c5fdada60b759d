import { expect, test } from 'vitest';
import { Page } from '../page.ts';
import { pricesOn } from './prices.ts';

const seen = (html, url = 'https://shop.example/p') => pricesOn(new Page(`<div>${html}</div>`, url));
const amounts = (html, url) =>
  seen(html, url)
    .map(({ amount, currency }) => `${Number(amount)} ${currency}`)
    .join(', ');

test.each([
  ['$1,299.50', '1299.5 USD'],
  ['1.299,50 €', '1299.5 EUR'],
  ['1&nbsp;299,50 zł', '1299.5 PLN'],
  ['CHF 1’299.–', '1299 CHF'],
  ['₹1,23,456', '123456 INR'],
  ['Rs. 1.2 lakh', '120000 INR'],
  ['Rp 1.250.000', '1250000 IDR'],
  ['1万2000円', '12000 JPY'],
  ['１，９８０円', '1980 JPY'],
  ['٩٩٫٥٠ ر.س', '99.5 SAR'],
  ['KD 12.500', '12.5 KWD'],
  ['1 299,- Kč', '1299 CZK'],
  ['US $12.99', '12.99 USD'],
  ['$12.99 CAD', '12.99 CAD'],
  ['19€99', '19.99 EUR'],
  ['$12<sup>99</sup>', '12.99 USD'],
  ['$12⁹⁹', '12.99 USD'],
  ['<sup>$</sup><b>12</b><sup>99</sup>', '12.99 USD'],
  ['<i>$</i><b>1,212<i>.</i></b><i>99</i>', '1212.99 USD'],
  ['<b>19</b><sup>€99</sup>', '19.99 EUR'],
  ['<b>19</b><i>€</i><i>,99</i>', '19.99 EUR'],
  ['<div>19</div><div>99</div><div>zł</div>', '19.99 PLN'],
  ['1.299<sup>99</sup> <span>Lei</span>', '1299.99 RON'],
  ['<b><i>12</i> <i>990</i> ₽</b>', '12990 RUB'],
  ['$<!-- -->1<!-- -->2.50', '12.5 USD'],
  ['<b>$12</b> <b>25</b> reviews', '12 USD'],
  ['<p>Rated <b>5</b> <b>299 €</b></p> by buyers', '299 EUR'],
  ['€10 €20', '10 EUR, 20 EUR'],
  ['10 € 20 €', '10 EUR, 20 EUR'],
  ['<b>Size 42</b> <b>$20</b>', '20 USD'],
  ['10 – 20 €', '10 EUR, 20 EUR'],
  ['<b class="price">12.50</b>', '12.5 undefined'],
  ['TOP 10 of 2024, R 5, Peso 2,5 kg, 20% off, $0.00', ''],
  ['<template>$5</template><p hidden>$6</p><script>"$7"</script>', ''],
])('%s', (html, expected) => expect(amounts(html)).toBe(expected));

test('a shared sign is the currency of the site, of its scripts or of its language', () => {
  expect(amounts('$24.990', 'https://shop.cl/p')).toBe('24990 CLP');
  expect(amounts('R 250', 'https://shop.co.za/p')).toBe('250 ZAR');
  expect(amounts('<script>shop = {currency: "AUD"}</script>$5')).toBe('5 AUD');
  expect(amounts('<html lang="sv">49:90 kr</html>')).toBe('49.9 SEK');
});

test('a price comes with its words, and is struck through by a tag, a style or a style sheet', () => {
  const html = `<style>.x1{text-decoration:line-through}</style><p>Was <del>$30</del> each</p>
    <dl><dt>Now:</dt><dd>$20<sup>50</sup></dd></dl><p class="x1">$40</p><p style="text-decoration: line-through">$50</p>`;
  expect(seen(html)).toMatchObject([
    { before: 'Was', text: '$30', after: 'each', isStruck: true },
    { before: 'Now:', text: '$20.50', after: '', isStruck: false },
    { isStruck: true },
    { isStruck: true },
  ]);
});
