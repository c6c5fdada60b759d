import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { lacksSharedData, sharedCases, sharedData } from '../../core/testing/shared-data.ts';
import { amountOf, openShop } from '../testing/harness.ts';

function filesOf(folder) {
  const root = sharedCases(folder);
  return readdirSync(root, { recursive: true })
    .filter((path) => statSync(join(root, path)).isFile())
    .sort()
    .map((path) => new File([readFileSync(join(root, path))], path, { lastModified: Date.UTC(2026, 5, 1) }));
}

/** By folder, what its import must give, and the questions that it asks when its files come one by one. */
const CASES = {
  'blank-header-cells': { items: 4 },
  'column-per-date': { items: 3, history: 6, times: ['2024-01-01', '2024-01-02', '2024-01-03'] },
  'count-under-price': { prices: [309.99, 319.99, 329.99, 339.99, 349.99, 359.99], currency: 'TRY' },
  'date-in-title': { times: ['2024-03-27'] },
  'day-or-month-in-name': { asks: ['dateOrder'], times: ['2024-04-03'] },
  'history-in-record': { items: 4, history: 8 },
  'just-under-the-cap': { items: 1020 },
  'lost-decimal': { asks: ['factor'], history: 12, suspects: 0 },
  'month-in-name': {
    items: 8,
    history: 10,
    times: ['2023-08-01', '2023-09-01', '2023-10-01'],
    name: undefined,
  },
  'name-to-price': { prices: [1.5, 0.99, 2.1] },
  'one-item': { items: 1, history: 2 },
  partitioned: { sources: { 'a.example': 8, 'b.example': 8 } },
  'products-and-reviews': { items: 6, problems: 6 },
  'promotion-column': { items: 10, firstPrices: [29.99, 270, 22.99] },
  'rounded-barcodes': { items: 3, gtin: null, problems: 3 },
  'shop-urls': { items: 8, history: 16 },
  'short-year-in-name': { history: 5, times: ['2024-03-27', '2024-04-03', '2024-04-10'] },
  'two-amounts': { firstPrices: [254.79, 599.76, 310] },
  'two-shops': { asks: ['source'], sources: { north: 8, south: 8 } },
  'two-shops-in-folders': { asks: ['source'], sources: { north: 8, south: 8 } },
  'xml-feed': { prices: [1.5, 2.5, 3.5], currency: 'EUR' },
};
const ANSWERS = { dateOrder: 'dmy', factor: 'scale:2', source: 'other shop' };

describe.skipIf(lacksSharedData)('the small cases', () => {
  test.each(Object.entries(CASES))('%s', async (folder, { asks = [], ...right }) => {
    const files = filesOf(folder);
    for (const drops of [files.map((file) => [file]), ...(files.length > 1 ? [[files]] : [])]) {
      const shop = await openShop();
      const questions = [];
      for (const drop of drops) {
        const { asked, answer, refused } = await shop.preview(drop);
        expect(refused).toEqual([]);
        questions.push(...asked);
        await answer(...asked.map((kind) => ANSWERS[kind]));
      }
      expect(questions).toEqual(
        drops.length === files.length ? asks : asks.filter((kind) => kind !== 'source'),
      );
      const [items, history] = [await shop.rows('items'), await shop.rows('history')];
      const prices = items.map(({ price }) => amountOf(price));
      expect({
        ...{ items: items.length, history: history.length, problems: (await shop.rows('problems')).length },
        ...{ prices, firstPrices: prices.slice(0, 3), currency: items[0].price?.split(' ')[1] },
        ...{
          name: items[0].name,
          gtin: items[0].gtin ?? null,
          times: await shop.times(),
          sources: await shop.sources(),
        },
        suspects: history.filter(({ suspect }) => suspect).length,
      }).toMatchObject(right);
    }
  });
});

/** The rest come in one drop, which is far quicker. `npm run soak` takes each by itself. */
const DAYS_ONE_BY_ONE = 15;

describe.skipIf(lacksSharedData)('day by day, with no recipe and no question', () => {
  test.each([
    ['fuel', 252, 81_237.4],
    ['wines', 2255, 218_092_500],
  ])('%s', async (name, items, total) => {
    const days = new Map();
    for (const line of gunzipSync(readFileSync(sharedData(`${name}/observations.jsonl.gz`)))
      .toString()
      .split('\n')) {
      const [, day] = /"_snapshot_at": ?"(.{10})/.exec(line) ?? [];
      if (day && !days.get(day)?.push(line)) days.set(day, [line]);
    }
    const shop = await openShop();
    const files = [...days].map(([day, lines]) => new File([lines.join('\n')], `${name}-${day}.jsonl`));
    const oneByOne = process.env.LARDER_SOAK ? files.length : DAYS_ONE_BY_ONE;
    for (const file of files.splice(0, oneByOne)) await shop.addUnaided(file);
    if (files.length > 0) await shop.addUnaided(files);
    const prices = await shop.prices('items');
    expect(prices).toHaveLength(items);
    expect(prices.reduce((sum, price) => sum + price)).toBeCloseTo(total, 1);
  });
});
