import { describe, expect, test } from 'vitest';
import { day, jsonl, openShop } from '../testing/harness.ts';

describe('what 1.217 means', () => {
  const priced = (prices, number = 1) =>
    jsonl(
      prices.map((price, index) => ({
        sku: `K-${index}`,
        name: `Kettle model ${index}`,
        price,
        at: day(number),
      })),
    );

  test('is settled by the column even where a given recipe is silent, and holds for later files', async () => {
    const shop = await openShop();
    await shop.add(priced(['1.459', '1.5']));
    await shop.add(priced(['1.469'], 2));
    expect(await shop.prices()).toEqual([1.459, 1.469, 1.5]);
  });

  test('is settled by a value far past the sample', async () => {
    const shop = await openShop();
    await shop.add(priced([...Array(70_000).fill('1.459'), '1.5']));
    expect((await shop.prices('items'))[0]).toBe(1.459);
  });

  test('is never guessed', async () => {
    const shop = await openShop();
    await expect(shop.addUnaided(priced(['1.459', '1.519']))).rejects.toThrow(/"1\.459".*"decimal"/);
    expect(await shop.store.listCollections()).toEqual([]);
  });

  test('follows a file that was saved again in another locale', async () => {
    const shop = await openShop();
    await shop.addUnaided(priced(['1,217', '24.99']));
    expect(await shop.addUnaided(priced(['1.217', '24,99'], 2))).toMatchObject({ unchanged: 2 });
  });
});
