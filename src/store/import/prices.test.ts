import { describe, expect, test } from 'vitest';
import { catalogue, csv, jsonl, openShop, UNTIMED } from '../testing/harness.ts';
import { priceList, scattered, times } from '../testing/price-lists.ts';

const onDay = (day, change) => priceList(`harbour_2024-05-0${day}.csv`, change);

async function shopWith(...files) {
  const shop = await openShop();
  await shop.addUnaided(files);
  return shop;
}

describe('a lost decimal mark', () => {
  test('keeps its file out, and the files around it go in', async () => {
    const shop = await openShop();
    const report = await shop.addUnaided([onDay(1), onDay(2, times(100)), onDay(3)]);
    expect(report).toMatchObject({
      suspect: 0,
      unchanged: 12,
      refused: [{ name: 'harbour_2024-05-02.csv', reason: expect.stringContaining('{"scale": 2}') }],
    });
  });

  test('is mended by the answer, for as long as the scraper loses it', async () => {
    const shop = await shopWith(onDay(1));
    const { open, answer } = await shop.preview(onDay(2, times(100)));
    expect(open[0].answers[0].effect).toBe('249 is read as 2.49');
    await answer('scale:2');
    const report = await shop.addUnaided([onDay(3, times(100)), onDay(4)]);
    expect(report).toMatchObject({ unchanged: 24, notes: [expect.stringContaining('as before')] });
    await shop.store.rebuild(await shop.id());
    expect(await shop.rows('history')).toHaveLength(12);
  });

  test.each([
    ['an earlier drop', [onDay(1, times(100))], [onDay(2)]],
    ['the same drop', [], [onDay(1, times(100)), onDay(2), onDay(3)]],
  ])('can be mended in the first file, from %s', async (_, before, dropped) => {
    const shop = await openShop();
    if (before.length > 0) await shop.addUnaided(before);
    await (await shop.preview(dropped)).answer('scale-earlier:2');
    expect((await shop.prices()).slice(0, 2)).toEqual([2.49, 3.79]);
    expect(await shop.rows('history')).toHaveLength(12);
  });

  test('is noticed in the new lines of a log', async () => {
    const lines = (day, factor) =>
      [1, 2, 3, 4].map((at) => [`2024-05-0${day}`, `G${at}`, (at + 0.25) * factor]);
    const log = (...parts) => csv([['scraped_at', 'sku', 'price'], ...parts.flat()], 'log.csv');
    const shop = await shopWith(log(lines(1, 1)));
    await expect(shop.addUnaided(log(lines(1, 1), lines(2, 100)))).rejects.toThrow('100 times higher');
    await shop.addUnaided(log(lines(1, 1), lines(2, 100)), { scale: 2 });
    await shop.store.rebuild(await shop.id());
    expect([await shop.prices(), await shop.times()]).toEqual([
      [1.25, 2.25, 3.25, 4.25],
      ['2024-05-01', '2024-05-02'],
    ]);
    const [{ id }] = await shop.store.listImports(await shop.id());
    await shop.store.editImport(await shop.id(), id, { shifts: null });
    expect((await shop.prices()).slice(0, 2)).toEqual([1.25, 125]);
  });

  test('is asked about again after one such change was real', async () => {
    const shop = await shopWith(onDay(1));
    expect(await shop.addUnaided(onDay(2, times(10)), { accept: true })).toMatchObject({ changed: 12 });
    expect((await shop.preview(onDay(3, times(1000)))).asked).toEqual(['factor']);
  });
});

test.each([
  ['a sale, and its end', [1, 0.7, 1]],
  ['a deep sale', [1, 0.3, 0.3, 1]],
  ['the end of a sale that was on at first', [0.8, 1]],
  ['a drift of all prices', [1, 1.03, 1.07, 1.02]],
])('%s goes in with no question', async (_, factors) => {
  const shop = await openShop();
  for (const [index, factor] of factors.entries())
    expect(await shop.addUnaided(onDay(index + 1, times(factor)))).toMatchObject({ read: 12, notes: [] });
});

test.each([
  ['rise by one factor', times(4.3)],
  ['move both ways', scattered],
])(
  'prices that all %s are asked about, and a scraper whose prices do so is asked once',
  async (_, change) => {
    const shop = await shopWith(onDay(1));
    await expect(shop.addUnaided(onDay(2, change))).rejects.toThrow('Did they really change?');
    await shop.addUnaided(onDay(2, change), { accept: true });
    expect(await shop.addUnaided(onDay(3, (price, index) => change(price, index) * 1.37))).toMatchObject({
      changed: 12,
    });
  },
);

test('a recipe that takes a count for the price is asked about, and the answer mends it', async () => {
  const rows = [3, 41, 7, 120, 18, 9].map((count, at) => [`H${at}`, `(${count})`, `$${20 + at}.99`]);
  const file = csv([['sku', 'price', 'offer'], ...rows], 'hats_2024-05-01.csv');
  const shop = await openShop();
  await expect(shop.add(file, UNTIMED)).rejects.toThrow('{"price": "offer"}');
  await shop.addUnaided(file, { recipe: UNTIMED, price: 'offer' });
  expect((await shop.prices())[0]).toBe(20.99);
});

test('an option that is not valid is refused by name', async () => {
  await expect((await openShop()).addUnaided(onDay(1), { time: 'soon' })).rejects.toThrow(
    'time: must be a date',
  );
});

test("an amount with no currency takes that of its record's price before its source's", async () => {
  const rows = Array.from({ length: 10 }, (_, index) => [
    `G${index}`,
    index ? '5.50 EUR' : '5.50 USD',
    '7.50',
  ]);
  const [text, money] = [(from) => ({ from, type: 'text' }), (from) => ({ from, type: 'money' })];
  const fields = { sku: text('sku'), price: money('price'), regular_price: money('was') };
  const shop = await openShop();
  await shop.add(csv([['sku', 'price', 'was'], ...rows], 'list.csv'), { ...UNTIMED, key: ['sku'], fields });
  const items = await shop.rows('items');
  expect(items.slice(0, 2).map((item) => item.regular_price)).toEqual(['75000 USD', '75000 EUR']);
});

test('prices that all move a little, but apart, are asked about', async () => {
  const shop = await shopWith(onDay(1));
  const apart = (price, index) => price * [0.9, 0.97, 1.04, 1.12][index % 4];
  expect((await shop.preview(onDay(2, apart))).asked).toEqual(['moves']);
});

test.each([
  ['leaves out', {}],
  ['leaves empty', { sale_price: '' }],
])('a sale price that a feed %s until there is a sale becomes the price', async (_, none) => {
  const feed = (number, sale) =>
    jsonl(
      catalogue(8, (index) => (index === 0 && sale ? { sale_price: '$15.99' } : none)),
      `feed_2024-05-0${number}.jsonl`,
    );
  const shop = await openShop();
  await shop.addUnaided(feed(1, false));
  await shop.addUnaided(feed(2, true));
  const history = await shop.rows('history');
  expect(history).toHaveLength(9);
  expect(history[1]).toMatchObject({ price: '159900 USD', regular_price: '209900 USD' });
});

test.each(['amount', 'cost'])('a price column of counts beside a marked %s is asked about', async (label) => {
  const shop = await openShop();
  const file = jsonl(catalogue(10, (index) => ({ price: 1 + (index % 3), [label]: `€${2 + index}.49` })));
  expect((await shop.preview(file)).asked).toEqual(['price']);
});

test('an accepted move of all prices covers the next like it, with a note, and no wilder one', async () => {
  const shop = await openShop();
  await shop.addUnaided(priceList('list_2024-05-01.csv'));
  await shop.addUnaided(priceList('list_2024-05-02.csv', scattered), { accept: true });
  const alike = priceList('list_2024-05-03.csv', (price, index) => price * (index % 2 ? 0.97 : 1.06));
  expect((await shop.addUnaided(alike)).notes.join()).toContain('as before');
  const wild = priceList('list_2024-05-04.csv', (price, index) => price * (index % 2 ? 3 : 0.4));
  expect((await shop.preview(wild)).asked).toEqual(['moves']);
});

test("a server's error is no item", async () => {
  const reply = new File(['{"error":"rate limited","status":429}'], 'list_2024-05-07.json');
  await expect((await openShop()).addUnaided(reply)).rejects.toThrow('only the message "rate limited"');
});
