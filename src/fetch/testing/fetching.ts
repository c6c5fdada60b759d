import { expect, onTestFinished, vi } from 'vitest';
import { startFirecrawl } from '../../../e2e/support/providers/firecrawl.ts';
import { startScrapingBee } from '../../../e2e/support/providers/scrapingbee.ts';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { startSparkProxy } from '../../../e2e/support/providers/sparkproxy.ts';
import { DAY } from '../../core/days.ts';
import { fetchingStore } from '../../store/api/fetching.ts';
import { openShop } from '../../store/testing/harness.ts';
import { fetchCalls } from '../calls.ts';
import { SERVICES } from '../providers/services.ts';
import { networkOf, started } from '../providers/testing/bench.ts';

const START = Date.UTC(2024, 0, 1, 8);

/** A collection with one fetcher, which gets a loopback shop's products through a loopback provider. */
export async function openFetcher(settings = {}, { size = 3, before = async (_larder, _shop) => {} } = {}) {
  const shop = await started(startShop({ size }));
  const { provider = 'scrapingbee' } = settings;
  const start = { scrapingbee: startScrapingBee, sparkproxy: startSparkProxy, firecrawl: startFirecrawl }[
    provider
  ];
  const bee = await started(start(shop));
  const network = networkOf({ [SERVICES[provider].origin]: bee.origin });
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());

  const account = { key: bee.key };
  async function open(larder, through = network) {
    const calls = await fetchCalls({
      store: fetchingStore(larder.parts),
      network: through,
      accountOf: async () => account,
    });
    const save = (changes = {}, collectionId = 'id') => {
      const { urls = Object.keys(shop.products).map(shop.urlOf), ...fetcher } = {
        name: 'bee',
        provider,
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
      reopen: async (changes, through?) => open(await larder.reopen(changes), through),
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

export const LISTING = {
  each: '.product',
  fields: [
    { name: 'name', selector: 'a' },
    { name: 'url', selector: 'a', attribute: 'href' },
    { name: 'price', selector: '.price' },
  ],
};

export const until = (holds) => expect.poll(holds, { timeout: 60_000, interval: 5 }).toBe(true);
