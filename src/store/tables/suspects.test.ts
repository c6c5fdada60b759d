import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../core/testing/runs.ts';
import { amountOf, day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';
import { suspectsIn } from './suspects.ts';

const listed = async (shop) =>
  (await shop.store.listSuspects(await shop.id(), {}, 0, 1000)).map(
    ({ importId: _, recipeId: __, ...row }) => row,
  );

test('a suspect price is listed with its neighbours, and counted beside the problems', async () => {
  const shop = await openShop();
  await shop.add(jsonl(pricesOf([5, 0, 0, 0], 'B'), 'b.jsonl'));
  const { collectionId, files, problems } = await shop.add(jsonl(pricesOf([341, 3410, 339]), 'a.jsonl'));
  expect(problems).toBe(0);
  expect(await shop.store.listCollections()).toMatchObject([{ problems: 0, suspect: 2 }]);
  expect(
    suspectsIn(shop.parts.collectionDatabases.tablesOf(collectionId), [files[0].importId]),
  ).toMatchObject({
    count: 1,
    examples: [
      {
        title: 'A',
        doubt: 'spike',
        before: '3410000 USD',
        price: '34100000 USD',
        after: '3390000 USD',
        time: Date.parse(day(2)),
        fileName: 'a.jsonl',
        line: 2,
      },
    ],
  });
  expect(await shop.store.groupSuspects(collectionId)).toMatchObject([
    { doubt: 'not-positive', count: 1, example: { title: 'B', line: 2 } },
    { doubt: 'spike', count: 1 },
  ]);
});

test('items are filtered by a suspect price in their past, or now', async () => {
  const shop = await openShop();
  const records = [
    pricesOf([10, 100, 10], 'past'),
    pricesOf([10, 10, 100], 'now'),
    pricesOf([10, 11], 'never'),
  ];
  const { collectionId } = await shop.add(jsonl(records.flat()));
  const keys = async (suspect) =>
    (await shop.store.listItems(collectionId, { suspect }, 0, 9)).rows.map(({ key }) => key);
  expect([await keys('ever'), await keys('now')]).toEqual([['past', 'now'], ['now']]);
});

test.each([
  ['a new level that holds', [10, 10, 10, 100, 100, 100], []],
  ['a first price that later ones disprove', [100, 10, 10], [100]],
  ['a spike long ago', [10, 100, ...Array.from({ length: 20 }, (_, index) => 10 + index)], [100]],
])('later files revise the list: %s', async (_, prices, expected) => {
  const shop = await openShop();
  for (const record of pricesOf(prices)) await shop.add(jsonl([record]));
  expect((await listed(shop)).map(({ price }) => amountOf(price))).toEqual(expected);
});

test('the list is the same after any order of files, and after a rebuild', async () => {
  const prices = fc.array(fc.constantFrom(0, -1, 10, 10, 11, 100, null), { minLength: 1, maxLength: 2 });
  const days = fc.array(prices, { minLength: 1, maxLength: 30, size: 'max' });
  await fc.assert(
    fc.asyncProperty(days, fc.nat(30), async (drawn, cut) => {
      const files = drawn.map((ofDay, index) =>
        jsonl(
          ofDay.slice(0, index % 5 === 4 ? 2 : 1).map((price) => ({ sku: 'A', price, at: day(index + 1) })),
          `${'x'.repeat(index + 1)}.jsonl`,
        ),
      );
      const [whole, daily] = [await openShop(), await openShop()];
      await whole.add(files, SHOP_RECIPE);
      for (const file of [...files.slice(cut), ...files.slice(0, cut)]) await daily.add(file);
      const expected = await listed(whole);
      expect(await listed(daily)).toEqual(expected);
      await daily.store.rebuild(await daily.id());
      expect(await listed(daily)).toEqual(expected);
    }),
    { seed: 1, numRuns: runs(25) },
  );
});

test('a conflict counts for the file that won it too, and once in a drop', async () => {
  const files = [jsonl(pricesOf([10, 11]), 'old.jsonl', 1), jsonl(pricesOf([12, 11]), 'new.jsonl', 2)];
  const shop = await openShop();
  const { collectionId } = await shop.add(files[0]);
  const report = await shop.addAnyway(files[1]);
  expect(report).toMatchObject({ repeated: 2, problems: 1 });
  expect(await shop.store.listProblems(collectionId, report.files[0], 0, 9)).toMatchObject([
    { fileName: 'old.jsonl', line: 1, reason: 'conflict' },
  ]);
  expect(await shop.store.rebuild(collectionId)).toMatchObject({ problems: 1 });
  expect(await (await openShop()).addAnyway(files)).toMatchObject({ problems: 1 });
});
