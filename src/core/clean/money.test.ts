import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../testing/shared-data.ts';
import { parseMoney } from './money.ts';
import { reads, shown } from './testing/prices.ts';
import { rows } from './testing/rows.ts';

describe('separators', () =>
  reads(`
    1.226 € => 1226 EUR
    12,12€ => 12.12 EUR
    $1,299.00 => 1299.00 USD
    1\u202f299,00\u00a0zł => 1299.00 PLN
    CHF 1’299.– => 1299 CHF
    12'50 € => 12.50 EUR
    ₹1,23,456.50 => 123456.50 INR
    Rs.499/- => 499 INR
    Rp4.850.000 => 4850000 IDR
    $1'299.900 => 1299900 USD
    1.299,- => 1299
    1.299,-- € => 1299 EUR
    1 299:- => 1299 SEK
    1.299.00 € => 1299.00 EUR
    0.125 => 0.125
    1234.567 => 1234.567
    1 234,567 => 1234.567
    .99 => 0.99
    $.99 => 0.99 USD
    S/.25 => 25 PEN
    KD 1.250 => 1.250 KWD
    KD 1,250 => 1250 KWD
    12,500 DT => 12.500 TND
    1,459 €/l => 1.459 EUR
    $3.459/gal => 3.459 USD
    1.2E+06 => 1200000
    -$5.00 => -5.00 USD
    €-5,00 => -5.00 EUR
    - $5.00 => 5.00 USD
    99999999999999999999.99 => 99999999999999999999.99
    ١٬٢٩٩٫٥٠ ر.س => 1299.50 SAR
    ۱۲۵,۰۰۰ تومان => 125000
    ৳১,২০০ => 1200 BDT
    ￥１，９８０円 => 1980 JPY`));

describe('cents printed apart', () =>
  reads(`
    119€99 => 119.99 EUR
    1 299 €99 => 1299.99 EUR
    1.299€ 99 => 1299.99 EUR
    $12⁹⁹ => 12.99 USD
    $12 99 => 12.99 USD
    $ 1,299 . 99 => 1299.99 USD
    129 99 zł => 129.99 PLN
    12 ,99 € => 12.99 EUR
    1. 299,00 € => 1299.00 EUR
    $1299$12.99 => 12.99 USD
    12 руб. 50 коп. => 12.50 RUB
    $10, 20 left => 10 USD
    €10 €20 => 10 EUR
    10 € 20 € => 10 EUR
    10€ 20% off => 10 EUR
    99¢ => 0.99 USD
    75p => 0.75 GBP`));

describe('magnitudes', () =>
  reads(`
    1.5万円 => 15000 JPY
    3,980万円 => 39800000 JPY
    1億2000万円 => 120000000 JPY
    1万2800円 => 12800 JPY
    3만 5천원 => 35000 KRW
    50-60万元 => 500000 CNY
    $1.2M => 1200000 USD
    £45k - £55k => 45000 GBP
    45-55k € => 45000 EUR
    1,2 Mio. € => 1200000 EUR
    ₹ 1.25 Cr => 12500000 INR
    Rp 1,5 juta => 1500000 IDR
    5,5 млн руб. => 5500000 RUB
    2,5 tỷ => 2500000000
    25k => 25000
    1,2 M€ => 1200000 EUR
    1tr25 => 1250000
    ₹ 1,299 M.R.P: ₹2,000 => 1299 INR
    $25 M => 25 USD
    18K gold ring $450 => 450 USD
    €12 m² => 12 EUR`));

describe('several numbers', () =>
  reads(`
    Now $12.61, Was $28.00 => 12.61 USD
    Was $28.00 Now $12.61 => 12.61 USD
    Was $28.00 $12.61 => 12.61 USD
    Was £30 Save £10 £20 => 20 GBP
    Regular price $28.00 Sale price $12.61 => 12.61 USD
    $28.00 Original price was: $28.00. $12.61Current price is: $12.61. => 12.61 USD
    $12.61 Sale Regular price $28.00 => 12.61 USD
    $12.61 Sale $28.00 => 12.61 USD
    UVP 49,99 € 29,99 € => 29.99 EUR
    De R$ 199,90 por R$ 149,90 => 149.90 BRL
    12x de R$ 44,00 R$ 528,00 => 528.00 BRL
    R$ 528,00 ou 12x R$ 44,00 => 528.00 BRL
    R$ 100,00 ou 2 por R$ 180,00 => 100.00 BRL
    Est Value: $89.99 Outlet Price: $71.20 => 71.20 USD
    Comparable value $80 $49.99 => 49.99 USD
    Comp. Value: $80.00 Our price: $49.99 => 49.99 USD
    $80 value $49.99 => 49.99 USD
    $49.99 Value: $80 => 49.99 USD
    Wert 80 € Preis 49,99 € => 49.99 EUR
    $12.50/mo for 36 months or $450.00 => 450.00 USD
    $450.00 or $12.50/mo. for 36 mo. => 450.00 USD
    From £20 a month or £699 => 699 GBP
    $41.62/mo. for 24 mo. $999 => 999 USD
    24 Raten à 25,90 € Gesamt 599,00 € => 599.00 EUR
    19,99 € mtl. oder 479,00 € => 479.00 EUR
    33,30 €/mois ou 99,90 € => 99.90 EUR
    $1,200/mo, $2,400 deposit => 1200 USD
    $10/month or $100/year => 10 USD
    $5.00 or 2 for $9.00 => 5.00 USD
    Save $5 $19.99 => 19.99 USD
    $5 off $19.99 => 19.99 USD
    -20% 39,99 € => 39.99 EUR
    $20 -15% => 20 USD
    %20 indirim 149,90 TL => 149.90 TRY
    $19.99 + $4.99 shipping => 19.99 USD
    Free shipping $19.99 => 19.99 USD
    $12.99 ($1.30/oz) => 12.99 USD
    3,98 €/kg 1,99 € => 1.99 EUR
    2 pairs from $349 => 349 USD
    Pack of 2 $5.99 => 5.99 USD
    Pack of 2 $ 5.99 => 5.99 USD
    500 g 4,99 € => 4.99 EUR
    EUR1 299 => 1299 EUR
    XB200 149 € => 149 EUR
    Until 31/12/2024: 15 € => 15 EUR
    $10 - $20 => 10 USD
    $10-20 => 10 USD
    $20.00 – $10.00 => 10.00 USD
    10-20 € => 10 EUR
    von 10 bis 20 € => 10 EUR
    100-200-300 € => 100 EUR
    ¥1,000～¥2,000 => 1000
    12.99USD => 12.99 USD
    12.99 per month => 12.99
    Starting at 25 => 25
    1200 Toman => 1200
    1500 сомони => 1500`));

describe('markup', () =>
  reads(`
    <span class="p2">&euro;&nbsp;1.299,00</span> => 1299.00 EUR
    &#163;12.50 => 12.50 GBP
    <del>$28.00</del> <ins>$12.61</ins> => 12.61 USD
    <del><b>28,00</b> €</del><b>12,61</b> € => 12.61 EUR
    <s>$28</s> => 28 USD
    $12<sup>99</sup> => 12.99 USD
    <b>1.299</b>,<sup>99</sup> € => 1299.99 EUR
    <i>$</i><b>1,299<i>.</i></b><i>99</i> => 1299.99 USD
    <b>12</b><small>99</small> € => 12.99 EUR`));

describe('currencies', () =>
  reads(`
    $12 CAD => 12 CAD
    AU $12 => 12 AUD
    US $12 => 12 USD
    MXN $1,200 => 1200 MXN
    R$ 12 => 12 BRL
    R 12 => 12 ZAR
    12 kr => 12
    kr. 12,50 DKK => 12.50 DKK
    12 euros => 12 EUR
    12 eur => 12 EUR
    1 890 р. => 1890 RUB
    TRY 12 => 12 TRY
    try 12.00 => 12.00
    TOP 10 deal: €5 => 5 EUR
    $10 (CAD 13) => 10 USD
    Price (EUR): 12.50 => 12.50 EUR
    12.50 incl. VAT, EUR => 12.50 EUR`));

describe('free', () =>
  reads(`
    Free => 0
    FREE! => 0
    Price: free => 0
    Kostenlos => 0
    無料 => 0
    Was $5, now free => 0`));

test.each(
  rows(`
    Call for price
    Call 1-800-555-0199 for price
    Preis auf Anfrage: 030 1234567
    Free shipping
    Free shipping on orders over $50
    Sugar free
    40%
    Save 12.5 %
    Ships in 3 days
    Only 3 left
    4.5 stars
    3 pokoje
    Model 3000
    MX924
    2024-05-01
    31.12.2022
    14:05
    1,2,3
    12,34,5`),
)('%s is no price', (text) => expect(shown(text)).toBe('nothing'));

test.each([
  ['12', { currency: 'Price in €' }, '12 EUR'],
  ['12', { currency: 'Add to cart' }, '12'],
  ['12', { currency: 'SEE ALL' }, '12'],
  ['12', { currency: 'Tout ce qu’ils aiment' }, '12'],
  ['12', { currency: 'ALL' }, '12 ALL'],
  ['12', { currency: 'pen' }, '12 PEN'],
  ['$12', { currency: 'cad' }, '12 CAD'],
  ['$12', { currency: 'EUR' }, '12 USD'],
  ['12 kr', { currency: 'NOK' }, '12 NOK'],
  ['12 kr', { currency: 'EUR' }, '12'],
  ['¥12', { currency: 'CNY' }, '12 CNY'],
  ['£12', { currency: '€' }, '12 GBP'],
  ['1.217', { decimal: '.' }, '1.217'],
  ['1.217', { decimal: ',' }, '1217'],
  ['1,217', { decimal: ',' }, '1.217'],
  ['24,99', { decimal: '.' }, '24.99'],
  ['1,299.50', { decimal: ',' }, '1299.50'],
  ['1234,567', { decimal: '.' }, '1234.567'],
  ['80,000 تومان', { currency: 'IRR' }, '80000'],
])('%s with %o is %s', (text, hints, expected) => expect(shown(text, hints)).toBe(expected));

test('reads what Intl prints in any locale', () => {
  const locale = fc.constantFrom(
    ...'en-US en-IN de-DE de-CH de-AT fr-FR fr-CH es-ES pt-BR pl sv nl tr ru he ar-EG fa bn ja ko th'.split(
      ' ',
    ),
  );
  const currency = fc.constantFrom('EUR', 'GBP', 'CHF', 'PLN', 'BRL', 'INR');
  fc.assert(
    fc.property(locale, currency, fc.integer({ min: -1e10, max: 1e10 }), (locale, currency, cents) => {
      const options = { style: 'currency', currency, currencyDisplay: 'code' };
      const text = new Intl.NumberFormat(locale, options).format(cents / 100);
      expect(shown(text), text).toBe(`${(cents / 100).toFixed(2)} ${currency}`);
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('a footnote mark changes no price', () => {
  const sign = fc.constantFrom(
    '',
    ...'$ € zł kr R Ft ft ¥ 円 US$ S/. TRY try DEM SOS p k % - . ₿'.split(' '),
  );
  const gap = fc.constantFrom('', ' ', '\u00a0');
  const amount = fc.constantFrom('0', '7', '07', '12.5', '12,50', '1299', '1.299');
  fc.assert(
    fc.property(fc.oneof(fc.tuple(sign, gap, amount), fc.tuple(amount, gap, sign)), (parts) => {
      expect(shown(`${parts.join('')} *`)).toBe(shown(parts.join('')));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('gives a decimal string or nothing for any text', () => {
  const piece = fc.constantFrom(
    ...'1 20 300 0 . , - $ € kr 万 k % <b> &#x110000; &#999999; was ( ⁹⁹ e'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      expect(parseMoney(pieces.join('')).amount ?? '0').toMatch(/^-?(0|[1-9]\d*)(\.\d+)?$/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.skipIf(lacksSharedData)(
  'agrees with the labels of 731 real prices, but for those that it disputes',
  () => {
    const examples = readFileSync(sharedData('prices/prices.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map(JSON.parse);
    const disputed = examples.filter(({ text, currency_hint, decimal_separator, amount }) => {
      const found = parseMoney(text, { currency: currency_hint, decimal: decimal_separator });
      return Number(found.amount ?? Number.NaN).toString() !== Number(amount ?? Number.NaN).toString();
    });
    expect(examples).toHaveLength(731);
    expect(disputed.map(({ text }) => text)).toEqual([
      // Labelled with the former price. The current one is zero, which is then marked suspect.
      'Was: $124.95 Now: $0.00',
    ]);
  },
);
