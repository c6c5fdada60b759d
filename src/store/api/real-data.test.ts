import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isoDay } from '../../core/days.ts';
import { lacksSharedData, sharedData } from '../../core/testing/shared-data.ts';
import { amountOf, openShop } from '../testing/harness.ts';

async function importedUnaided(path) {
  const shop = await openShop();
  const report = await shop.addUnaided(new File([readFileSync(sharedData(path))], path.split('/').at(-1)));
  const [{ recipe }] = (await shop.store.viewCollection(await shop.id())).recipes;
  /** The price that the record at this line was given. */
  const priceAt = async (line) => (await shop.rows('history')).find(({ rawLine }) => rawLine === line).price;
  return { shop, report, recipe, priceAt };
}

const unhealthyDaysIn = async (shop) =>
  (await shop.rows('days')).flatMap(({ day, healthy }) => (healthy ? [] : isoDay(day)));

const sum = (amounts) => Math.round(amounts.reduce((total, amount) => total + amount, 0) * 10) / 10;

describe.skipIf(lacksSharedData)('with no recipe given', () => {
  test('fuel has its stations and prices, every day is healthy, and only the tenfold price is suspect', async () => {
    const { shop, report } = await importedUnaided('fuel/observations.jsonl.gz');
    expect(report).toMatchObject({ read: 193_458, new: 252, repeated: 0, problems: 0 });
    expect(sum(await shop.prices('items'))).toBe(81_237.4);
    const suspects = (await shop.rows('history')).filter(({ suspect }) => suspect);
    expect(suspects.map(({ price }) => amountOf(price))).toEqual([3410]);
    expect(await unhealthyDaysIn(shop)).toEqual([]);
  });

  test('wines is keyed on its name, and only its three short days are unhealthy', async () => {
    const { shop, report, recipe } = await importedUnaided('wines/observations.jsonl.gz');
    expect(recipe.key.map((field) => recipe.fields[field].from)).toEqual(['상품명']);
    expect(report).toMatchObject({ read: 265_144, new: 2255, changed: 8255 - 2255, repeated: 845 });
    expect(sum(await shop.prices('items'))).toBe(218_092_500);
    expect(await unhealthyDaysIn(shop)).toEqual(['2022-11-30', '2022-12-01', '2022-12-02']);
  });

  test('phones-brl reads 1.217 as thousands, and warns of instalments', async () => {
    const { shop, report } = await importedUnaided('phones-brl/data.jsonl');
    const phone = (await shop.rows('items')).filter(({ name }) =>
      name.startsWith('Motorola Moto G54 5G 256 GB Vegan'),
    );
    expect(phone.map(({ price }) => amountOf(price))).toContain(1217);
    expect(report.repeated).toBeGreaterThanOrEqual(56);
    expect(report.notes.join()).toMatch(/regular price/);
  });

  test('flats-pln has its prices, and 71 flats without one', async () => {
    const { shop, priceAt } = await importedUnaided('flats-pln/otodom.csv');
    expect([await priceAt(2), await priceAt(183), await priceAt(724)]).toEqual([
      '4851120000 PLN',
      '8835528000 PLN',
      '2968900000 EUR',
    ]);
    expect((await shop.prices('items')).filter((price) => price === null)).toHaveLength(71);
  });

  test('jsonld has the price of each shape of offer', async () => {
    const { report, priceAt } = await importedUnaided('jsonld/products.jsonl');
    expect(report.new).toBe(24);
    expect([await priceAt(1), await priceAt(4), await priceAt(11)]).toEqual([
      '249900000 CLP',
      '134000 EUR',
      '500000 GBP',
    ]);
  });
});
