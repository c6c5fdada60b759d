import { describe, expect, test, vi } from 'vitest';
import { product, script } from '../core/web/testing/pages.ts';
import { amountOf } from '../store/testing/harness.ts';
import { Site } from './site.ts';
import { openFetcher } from './testing/fetching.ts';

/** Larder takes the first price, and the user pays the second. */
const pageOf = (name, marked, paid) =>
  `<title>${name}</title>${script(product(name, marked, { offers: { '@type': 'Offer', price: marked, priceCurrency: 'USD' } }))}
  <h1>${name}</h1><p class="price">$${marked}</p><p>Ships in a week</p><p class="trade">Members pay $${paid}</p>`;

async function openMisread(settings = {}) {
  const larder = await openFetcher(settings, { size: 2 });
  const { shop, calls, store } = larder;
  async function fetchOn(day, prices) {
    for (const [sku, [marked, paid]] of Object.entries(prices))
      shop.products[sku].html = pageOf(sku, marked, paid);
    larder.onDay(day);
    await larder.run(true);
  }
  async function correct(typed, currency?) {
    const target = { fetcherId: 'f-id', url: shop.urlOf('p1') };
    const page = (await calls.storedPage('id', target)) ?? (await calls.fetchPageAgain('id', target));
    const [choice] = calls.listPrices(page, undefined, typed).choices;
    return calls.setSiteRule('id', {
      ...calls.pickPrice(page, undefined, choice, currency),
      url: target.url,
    });
  }
  async function historyOf(name) {
    const [{ id }] = (await store.listItems('id', { search: name }, 0, 1)).rows;
    const column = (await store.viewCollection('id')).columns.findIndex((one) => one.name === 'price');
    const { history } = await store.detailItem('id', id);
    return history.map(({ values, doubt }) => `${amountOf(values[column])}${doubt ? '?' : ''}`).join(' ');
  }
  async function drops() {
    await store.catchUpOnAlerts();
    const { rows } = await store.listAlerts('id', false, 0, 10);
    return rows.map(
      ({ item, oldPrice, price }) => `${item.title} ${amountOf(oldPrice)} to ${amountOf(price)}`,
    );
  }
  await fetchOn(1, { p1: [100, 70], p2: [200, 140] });
  await fetchOn(2, { p1: [110, 80], p2: [200, 140] });
  return { ...larder, fetchOn, correct, historyOf, drops };
}

test('a correction mends the stored pages of the whole site, raises no alert, and can be undone', async () => {
  const { correct, historyOf, drops, fetchOn, calls, shop } = await openMisread();
  const hits = shop.hits.length;
  expect(await correct('80')).toEqual({ mended: 4, doubted: 0 });
  expect([await historyOf('p1'), await historyOf('p2'), shop.hits.length]).toEqual(['70 80', '140', hits]);
  await calls.undoSiteRule('id', '127.0.0.1');
  expect([await historyOf('p1'), calls.listSiteRules('id')]).toEqual(['100 110', []]);

  await correct('80');
  await fetchOn(3, { p1: [110, 80], p2: [200, 120] });
  expect(await drops()).toEqual(['p2 140 to 120']);
  await calls.setSiteRule('id', { site: '127.0.0.1', rule: null });
  expect([await historyOf('p2'), await drops()]).toEqual(['200', []]);
});

describe('where the earlier pages are not stored', () => {
  test("the page is fetched again, and each item's misread prices are doubted as its page is next read", async () => {
    const { correct, historyOf, drops, fetchOn, onDay } = await openMisread({ keepDays: 0 });
    onDay(2, 1);
    expect(await correct('80')).toEqual({ mended: 0, doubted: 2 });
    expect([await historyOf('p1'), await historyOf('p2')]).toEqual(['100? 110? 80', '200']);
    await fetchOn(3, { p1: [110, 80], p2: [200, 140] });
    expect([await historyOf('p2'), await drops()]).toEqual(['200? 140', []]);
    await fetchOn(4, { p1: [110, 60], p2: [200, 140] });
    expect(await drops()).toEqual(['p1 80 to 60']);
  });

  test('a settled currency changes that of the earlier prices, and doubts none', async () => {
    const { correct, historyOf, rows, onDay } = await openMisread({ keepDays: 0 });
    onDay(2, 1);
    await correct('110', 'CAD');
    expect(await historyOf('p1')).toBe('100 110');
    expect(new Set((await rows('history')).map(({ price }) => price.slice(-3)))).toEqual(new Set(['CAD']));
  });
});

test.each([
  ['that read only markup', undefined],
  ['with another version', 0],
])('after a release %s, a price that is only read differently is no drop', async (_, extraction) => {
  const larder = await openFetcher({}, { size: 2 });
  const { shop, store } = larder;
  async function fetchOn(day, prices) {
    for (const [sku, [marked, shown]] of Object.entries(prices)) {
      const offers = { '@type': 'Offer', price: marked, priceCurrency: 'USD' };
      shop.products[sku].html =
        `${script(product(sku, marked, { offers }))}<h1>${sku}</h1><p class="price">${shown}</p>`;
    }
    larder.onDay(day);
    await larder.run(true);
  }
  const { read } = Site.prototype;
  const earlierRelease = vi.spyOn(Site.prototype, 'read').mockImplementation(function (...args) {
    const reading = read.apply(this, args);
    return { ...reading, attempt: { ...reading.attempt, extraction } };
  });
  await fetchOn(1, { p1: [100, '$100'], p2: [200, '$200'] }).finally(() => earlierRelease.mockRestore());
  await fetchOn(2, { p1: [100, '<del>$100</del> $80'], p2: [150, '<del>$200</del> $150'] });
  await fetchOn(3, { p1: [100, '<del>$100</del> $60'] });
  await store.catchUpOnAlerts();
  const { rows } = await store.listAlerts('id', false, 0, 10);
  expect(rows.map(({ oldPrice, price }) => [oldPrice, price].map(amountOf)).sort()).toEqual([
    [200, 150],
    [80, 60],
  ]);
  expect((await larder.rows('history')).filter(({ doubt }) => doubt)).toEqual([]);
});
