import { expect, test } from 'vitest';
import { DAY } from '../days.ts';
import { Rates } from '../rates/rates.ts';
import { rankOffers } from './offers.ts';
import { priceLine } from './price-lines.ts';

const RATES = new Rates(new Map([['USD', { days: [10, 20], perEuro: [2, 4] }]]));

const listing = (id, price, inStock = true, more = {}) => ({
  item: { id, source: id, status: 'live', suspect: false, lastSeen: 15 * DAY, ...more },
  price,
  inStock,
  daysToStale: 14,
  isLinked: false,
});
const verdicts = (...listings) =>
  rankOffers(listings, RATES, 'EUR').offers.map(({ item, obstacle, isCheapest }) => [
    item.id,
    isCheapest || obstacle,
  ]);

test('a price by the piece is not cheaper than one by the litre', () => {
  const per = (unit, ...rest) => ({ ...listing(...rest), unit });
  expect(
    verdicts(per('l', 'open', '70 EUR'), per('piece', 'can', '10 EUR'), per('l', 'pack', '50 EUR')),
  ).toEqual([
    ['pack', true],
    ['open', null],
    ['can', 'other unit'],
  ]);
});

test('the cheapest is live, believed and not known to be sold out', () => {
  expect(
    verdicts(
      listing('dear', '70 EUR'),
      listing('none', null),
      listing('gone', '10 EUR', true, { status: 'delisted' }),
      listing('odd', '20 EUR', true, { suspect: true }),
      listing('out', '30 EUR', false),
      listing('unsure', '50 EUR', null),
      listing('best', '50 EUR'),
      listing('tied', '50 EUR'),
    ),
  ).toEqual([
    ['gone', 'gone'],
    ['odd', 'suspect'],
    ['out', 'sold out'],
    ['best', true],
    ['tied', true],
    ['unsure', true],
    ['dear', null],
    ['none', 'no price'],
  ]);
});

test('an offer is stale two weeks behind the latest live one', () => {
  const seen = (day, more = {}) => ({ lastSeen: day * DAY, ...more });
  expect(
    verdicts(
      listing('fortnight', '1 EUR', true, seen(16)),
      listing('late weekly', '2 EUR', true, seen(17)),
      listing('today', '3 EUR', true, seen(30)),
      listing('gone', '4 EUR', true, seen(40, { status: 'delisted' })),
    ),
  ).toEqual([
    ['fortnight', 'stale'],
    ['late weekly', true],
    ['today', null],
    ['gone', 'gone'],
  ]);
});

test('currencies are compared only after conversion', () => {
  expect(
    verdicts(
      listing('euro', '50 EUR'),
      listing('dollar', '80 USD'),
      listing('pound', '1 GBP'),
      listing('bare', '1'),
    ),
  ).toEqual([
    ['dollar', true],
    ['euro', null],
    ['bare', 'no rate'],
    ['pound', 'no rate'],
  ]);
});

test('offers in one currency need no rate', () => {
  expect(verdicts(listing('a', '2 GBP'), listing('b', '1 GBP'))).toEqual([
    ['b', true],
    ['a', null],
  ]);
});

test("a line takes each day's last price at that day's rate, and a rate is no change in percent", () => {
  const seen = [
    [1, '999 GBP'],
    [5, '800 USD'],
    [10, '900 USD'],
    [10.5, '800 USD'],
    [20, '800 USD'],
    [21, null],
    [22, '400 USD'],
  ].map(([day, price]) => ({ time: day * DAY, price }));
  expect(priceLine(seen, RATES, 'EUR').map(({ converted, percent }) => [converted, percent])).toEqual([
    [null, null],
    [null, 0],
    ['400 EUR', 0],
    ['200 EUR', 0],
    [null, null],
    ['100 EUR', -50],
  ]);
});
