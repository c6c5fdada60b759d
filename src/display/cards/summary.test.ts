import { expect, test } from 'vitest';
import { Analytics } from '../../analytics/analytics.ts';
import { nodeEngines } from '../../analytics/testing/node-engines.ts';
import { jsonl, openShop, SHOP_RECIPE } from '../../store/testing/harness.ts';
import { epochDay, skus } from '../../store/testing/scrapes.ts';
import { reportOf } from '../report/report.ts';
import { plainTextOf } from '../text.ts';

const engines = await nodeEngines();
const RECIPE = { ...SHOP_RECIPE, source: { from: 'shop' } };

/** Ten items at 10 dollars, but for the changes. Null leaves an item out. `gap` is the seconds between records. */
function scrape(when, changes = {}, { shop = 'a', gap = 0 } = {}) {
  const prices = Object.entries({ ...Object.fromEntries(skus(10).map((sku) => [sku, 10])), ...changes });
  const at = (index) => new Date(Date.parse(`2024-01-0${when}:00Z`) + index * gap * 1000).toISOString();
  return prices.flatMap(([sku, price], index) =>
    price === null ? [] : { shop, sku, price, stock: price !== 9, at: at(index) },
  );
}

async function open(...scrapes) {
  const shop = await openShop();
  await shop.addAnyway(
    scrapes.map((records, index) => jsonl(records, `${index}.jsonl`)),
    RECIPE,
  );
  const id = await shop.id();
  const analytics = new Analytics(engines, shop.store);
  const asked = [];
  const ask = (sql) => asked.push(sql) && analytics.query(id, sql, 1000);
  /** The first card's paragraphs. Each figure in them is held to the number of rows that it links to. */
  async function summary(settings = {}, today = 1, shown = ['summary'], isWatchList = false) {
    const collection = await shop.store.viewCollection(id);
    const hidden =
      'summary drops rises turnover new delisted trend comparison now totals lows restocked health lifetimes fields'
        .split(' ')
        .filter((card) => !shown.includes(card));
    const health = await shop.store.viewHealth(id);
    const input = {
      collection: { ...collection, isWatchList, arrangement: { order: [], hidden } },
      health,
      settings,
      today: epochDay(today),
    };
    const { notices, sections } = await reportOf(input, ask);
    const blocks = [...notices, ...sections.flatMap((section) => section.blocks)];
    for (const { text, to } of blocks.flatMap((block) => block.text ?? []))
      if (to?.sql) expect((await ask(to.sql)).rows).toHaveLength(Number.parseInt(text, 10));
    return blocks.map((block) =>
      block.figures
        ? Object.fromEntries(block.figures.map(({ label, count }) => [label, count]))
        : plainTextOf(block.text)
            .replace(/, 2024/g, '')
            .replace(/\s/g, ' '),
    );
  }
  return { ...shop, id, summary, asked };
}

test('it tells what changed with the last scrape alone, as the totals of that day do', async () => {
  const { summary, asked, store, id } = await open(
    scrape('1T08:00'),
    scrape('2T08:00', { K0: 6, K9: null }),
    scrape('3T08:00', { K0: 6, K1: 9, K2: 8, K3: 15, K4: 1000, K8: null, K9: null, N: 10 }),
  );
  expect(await summary({ from: epochDay(3) }, 3, ['summary', 'totals'])).toEqual([
    'From Jan 2 to Jan 3, the price fell for 2 items and rose for 1. 1 item is new, 1 was delisted and 1 sold out. 1 item is missing, but not yet delisted.',
    'The biggest rise is K3, from $10.00 to $15.00 (+50%). The biggest drop is K2, from $10.00 to $8.00 (-20%).',
    '1 suspect price in the last scrape is left out of drops, rises and medians.',
    'Scraped on Jan 3: 9 items.',
    { Drops: 2, Rises: 1, New: 1, Returned: 0, Delisted: 1, 'Back in stock': 0, 'Sold out': 1 },
    expect.stringMatching(/^Drops and rises are/),
  ]);
  expect(asked.join()).not.toContain('sightings');
  expect((await summary({ to: epochDay(2) }, 9))[0]).toBe('From Jan 1 to Jan 2, the price fell for 1 item.');
  expect(await summary({ to: epochDay(1) })).toEqual([
    'This is the first scrape, from Jan 1, so there is nothing to compare it with yet.',
    'Scraped on Jan 1: 10 items.',
  ]);
  expect(await summary({ from: epochDay(8), to: epochDay(9) })).toContain(
    'Nothing was scraped in these days.',
  );

  await store.followField(id, null);
  expect((await summary())[0]).toMatch(/^From Jan 2 to Jan 3, 4 items changed\. 1 item is new/);
});

test('each source is compared with its own previous scrape, however a day is cut into scrapes', async () => {
  const [daily, twice, nightly] = [
    { shop: 'daily' },
    { shop: 'twice', gap: 30 },
    { shop: 'nightly', gap: 120 },
  ];
  const { summary } = await open(
    scrape('1T08:00', {}, daily),
    scrape('2T08:00', {}, daily),
    scrape('3T08:00', {}, twice),
    scrape('4T08:00', { K0: 8 }, twice),
    scrape('4T18:00', { K0: 8, K1: 11, N: 5 }, twice),
    scrape('2T23:50', {}, nightly),
    scrape('3T23:50', { K0: 9, K9: 7 }, nightly),
    scrape('4T10:00', {}, { shop: 'quick' }),
    scrape('4T10:05', { K0: 9 }, { shop: 'quick' }),
    scrape('4T10:10', { K0: 9 }, { shop: 'quick' }),
    scrape('4T08:00', {}, { shop: 'young' }),
  );
  expect((await summary()).slice(0, 6)).toEqual([
    'At daily, from Jan 1 to Jan 2, no price rose or fell. Nothing came or went.',
    expect.stringMatching(
      /^At nightly, from Jan 3, 12:08 AM to Jan 4, 12:08 AM UTC, the price fell for 2 items\./,
    ),
    'At quick, from Jan 4, 10:05 AM to Jan 4, 10:10 AM UTC, no price rose or fell. Nothing came or went.',
    'At twice, from Jan 4, 8:04 AM to Jan 4, 6:05 PM UTC, the price rose for 1 item. 1 item is new.',
    expect.stringMatching(/^The biggest drop is K9 at nightly, .* The biggest rise is K1 at twice/),
    'This is the first scrape of young, from Jan 4, so there is nothing to compare it with yet.',
  ]);
});

test('a broken or late scrape is doubted, even with the card hidden', async () => {
  const short = Object.fromEntries(skus(7).map((sku) => [sku, null]));
  const { summary } = await open(
    scrape('1T08:00'),
    scrape('2T08:00'),
    scrape('3T08:00', short),
    scrape('4T08:00'),
  );
  const broken =
    'The scrape of a looks broken on Jan 3. Only 3 of the usual 10 items. Nothing is delisted meanwhile.';
  expect(await summary({ to: epochDay(3) }, 9)).toEqual([
    'From Jan 2 to Jan 3, no price rose or fell.',
    'Scraped on Jan 3: 3 items.',
    broken,
  ]);
  expect(await summary({}, 9, [])).toEqual([
    'A scrape is missing. a has had no scrape since Jan 4.',
    'The scrape of a on Jan 3 looked broken, so some of these changes may be older.',
  ]);
});

test('two checks of watched links are compared, though they are only a minute apart', async () => {
  const { summary } = await open(scrape('1T08:00', {}, { gap: 1 }), scrape('1T08:01', { K9: 8 }, { gap: 1 }));
  expect((await summary({}, 1, ['summary'], true))[0]).toMatch(
    /8:00 AM to .*8:01 AM UTC, the price fell for 1 item/,
  );
});
