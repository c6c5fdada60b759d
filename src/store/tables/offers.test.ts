import { expect, test } from 'vitest';
import { day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

const RECIPE = {
  ...SHOP_RECIPE,
  fields: { ...SHOP_RECIPE.fields, gtin: { from: 'gtin', type: 'text' }, url: { from: 'url', type: 'url' } },
};

/** A key's letter is its source. */
const offered = (gtins) =>
  jsonl(
    Object.entries(gtins).map(([sku, gtin]) => ({
      sku,
      gtin,
      url: `https://${sku[0]}.example/${sku}`,
      price: 5,
      at: day(1),
    })),
  );

async function shopWith(file) {
  const shop = await openShop();
  await shop.add(file, RECIPE);
  const id = await shop.id();
  const { rows } = await shop.store.listItems(id, {}, 0, 100);
  const ids = Object.fromEntries(rows.map((item) => [item.key, item.id]));
  const sameAs = async (key) =>
    (await shop.store.listOffers(id, ids[key])).offers.map(({ item }) => item.key).sort();
  return { ...shop, id, ids, sameAs };
}

test('a GTIN joins items of different sources, however it is spelt, and as they arrive', async () => {
  const shop = await shopWith(
    offered({ a1: '036000291452', b1: '0 036000-291452', a2: '0', b2: '0', a3: '96385074', a4: '96385074' }),
  );
  expect(await shop.sameAs('a1')).toEqual(['a1', 'b1']);
  expect(await shop.sameAs('a2')).toEqual(['a2']);
  expect(await shop.sameAs('a3')).toEqual(['a3']);
  await shop.add(offered({ c1: '00036000291452' }), RECIPE);
  expect(await shop.sameAs('b1')).toEqual(['a1', 'b1', 'c1']);
});

test('links and GTINs lead on from one another, until a link is undone', async () => {
  const { parts, id, ids, sameAs } = await shopWith(
    offered({ a1: '036000291452', b1: '036000291452', c1: '96385074', d1: '96385074' }),
  );
  await parts.journal.note({ type: 'link-items', collectionId: id, itemIds: [ids.b1, ids.c1, 'gone'] });
  expect(await sameAs('a1')).toEqual(['a1', 'b1', 'c1', 'd1']);
  await parts.journal.note({ type: 'unlink-item', collectionId: id, itemId: ids.c1 });
  expect(await sameAs('a1')).toEqual(['a1', 'b1']);
});

test('a comparison leaves out suspect prices, and counts unknown items', async () => {
  const { store, id, ids } = await shopWith(jsonl(pricesOf([20, 200, 15])));
  const { currency, missing, lines } = await store.compareItems(id, ['gone', ids.A]);
  expect([currency, missing]).toEqual(['USD', 1]);
  expect(lines[0].points.map(({ percent }) => percent)).toEqual([0, null, -25]);
});

test('an offer that was last seen long before the others is not the cheapest', async () => {
  const offer = (shop, price, number) => ({
    sku: shop,
    gtin: '96385074',
    url: `https://${shop}.example/`,
    price,
    stock: true,
    at: day(number),
  });
  const { store, id, ids } = await shopWith(jsonl([offer('a', 5, 1), offer('b', 9, 700)]));
  const { offers } = await store.listOffers(id, ids.a);
  expect(offers.map(({ item, isCheapest }) => [item.key, isCheapest])).toEqual([
    ['a', false],
    ['b', true],
  ]);
});
