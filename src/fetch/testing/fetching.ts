import { onTestFinished, vi } from 'vitest';
import { startScrapingBee } from '../../../e2e/support/providers/scrapingbee.ts';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { DAY } from '../../core/days.ts';
import { fetchingStore } from '../../store/api/fetching.ts';
import { openShop } from '../../store/testing/harness.ts';
import { fetchCalls } from '../calls.ts';
import { SERVICES } from '../providers/services.ts';
import { networkOf, started } from '../providers/testing/bench.ts';

const START = Date.UTC(2024, 0, 1, 8);

/** A collection with one fetcher, which gets a loopback shop's products through a loopback ScrapingBee. */
export async function openFetcher(settings = {}, { size = 3, before = async (_larder, _shop) => {} } = {}) {
  const shop = await started(startShop({ size }));
  const bee = await started(startScrapingBee(shop));
  const network = networkOf({ [SERVICES.scrapingbee.origin]: bee.origin });
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());

  const account = { key: bee.key };
  async function open(larder) {
    const calls = await fetchCalls({
      store: fetchingStore(larder.parts),
      network,
      accountOf: async () => account,
    });
    const save = (changes = {}, collectionId = 'id') => {
      const { urls = Object.keys(shop.products).map(shop.urlOf), ...fetcher } = {
        name: 'bee',
        provider: 'scrapingbee',
        ...settings,
        ...changes,
      };
      return calls.save(collectionId, { id: `f-${collectionId}`, fetcher, urls });
    };
    return {
      ...larder,
      shop,
      bee,
      network,
      account,
      calls,
      save,
      run: (everything = false) => calls.run('id', 'f-id', everything),
      forecast: () => calls.forecast('id', 'f-id'),
      onDay: (number, hours = 0) => vi.setSystemTime(START + (number - 1) * DAY + hours * 3_600_000),
      outcomes: async () =>
        (await larder.rows('fetches'))
          .map(({ url, outcome }) => `${url.split('/').at(-1)} ${outcome}`)
          .sort(),
      reopen: async (changes) => open(await larder.reopen(changes)),
    };
  }
  const larder = await openShop();
  await larder.store.createCollection('id', 'shop');
  await before(larder, shop);
  const opened = await open(larder);
  await opened.save();
  return opened;
}

export const rules = (fields, each) => ({
  each,
  fields: Object.entries(fields).map(([name, selector]) => ({ name, selector })),
});
