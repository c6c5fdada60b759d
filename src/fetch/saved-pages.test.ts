import { expect, test } from 'vitest';
import { stampPage } from '../core/formats/html/stamp.ts';
import { amountOf } from '../store/testing/harness.ts';
import { openFetcher } from './testing/fetching.ts';

const saved = (url, price = '12.50', time = Date.UTC(2023, 11, 1)) =>
  new File(
    [
      stampPage(
        `<h1>Product 1</h1><p class="price">$${price}</p><button>Add to cart</button>`,
        `${url}?utm_source=mail`,
        time,
      ),
    ],
    'page.html',
  );

test.each(['saved', 'fetched'])(
  'a page that is both saved and fetched is one item, when it is %s first',
  async (first) => {
    const save = (larder, shop) => larder.addUnaided(saved(shop.urlOf('p1')));
    const larder = await openFetcher({}, { size: 1, ...(first === 'saved' && { before: save }) });
    await larder.run();
    if (first === 'fetched') await save(larder, larder.shop);
    expect(await larder.prices('items')).toEqual([10.99]);
    expect(await larder.prices()).toEqual([12.5, 10.99]);
  },
);

test('a saved price and a fetched one raise no alert by taking turns, and a drop in either alerts once', async () => {
  const larder = await openFetcher({}, { size: 1 });
  const { shop, store } = larder;
  const turns = [
    [50, 40],
    [50, 40],
    [44, 40],
    [44, 30],
    [30, 30],
  ];
  for (const [index, [fetched, signedIn]] of turns.entries()) {
    shop.products.p1.html = `<h1>Product 1</h1><p class="price">$${fetched}</p><button>Add to cart</button>`;
    larder.onDay(index + 1);
    await larder.run(true);
    larder.onDay(index + 1, 1);
    await larder.addUnaided(saved(shop.urlOf('p1'), signedIn, Date.now()));
  }
  await store.catchUpOnAlerts();
  const { rows } = await store.listAlerts('id', false, 0, 10);
  expect(rows.map(({ oldPrice, price }) => [oldPrice, price].map(amountOf)).sort()).toEqual([
    [40, 30],
    [50, 44],
  ]);
});

test('two saves of a page that are seconds apart are two sightings', async () => {
  const larder = await openFetcher({}, { size: 1 });
  for (const [second, price] of [
    [11, '39.99'],
    [20, '31.00'],
  ]) {
    const time = Date.UTC(2023, 11, 1, 3, 15, second);
    const page = saved(larder.shop.urlOf('p1'), price, time);
    await larder.addUnaided(new File([page], `2023-12-01 03.15.${second} shop.html`, { lastModified: time }));
  }
  expect(await larder.prices()).toEqual([39.99, 31]);
});
