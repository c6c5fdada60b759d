import { onTestFinished, vi } from 'vitest';
import { HOUR } from '../../core/fetching/policies.ts';
import { fetchingStore } from '../../store/api/fetching.ts';
import { openShop } from '../../store/testing/harness.ts';
import { fetchCalls } from '../calls.ts';
import { networkOf } from '../providers/testing/bench.ts';

export const START = Date.UTC(2024, 0, 2, 1);

/** A device with an empty collection, and a shop whose links it may paste. */
export async function openDevice(shop, id = 'id') {
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const larder = await openShop();
  await larder.store.createCollection(id, 'shop');
  const network = networkOf();
  const calls = await fetchCalls({
    store: fetchingStore(larder.parts),
    network,
    accountOf: async () => ({}),
  });
  const urlOf = (sku) => (sku.includes(':') ? sku : shop.urlOf(sku));
  const paste = (...skus) => Promise.all(skus.map((sku) => calls.previewLink(urlOf(sku), id)));
  return {
    ...larder,
    calls,
    network,
    paste,
    async watch(skus, targets = {}) {
      await paste(...skus);
      return calls.watch(
        id,
        skus.map((sku) => ({ url: urlOf(sku), target: targets[sku] })),
      );
    },
    async checkAt(hours) {
      vi.setSystemTime(START + hours * HOUR);
      for (const fetcher of await calls.list(id)) await calls.run(id, fetcher.id);
    },
    alerts: async () =>
      (await larder.store.listAlerts(id, false, 0, 100)).rows
        .map(({ item, trigger }) =>
          `${item?.title ?? 'A link'}: ${trigger.kind} ${trigger.percent ?? ''}`.trim(),
        )
        .sort(),
  };
}

export const pagesAsked = (shop) => shop.hits.filter((path) => path !== '/robots.txt').sort();
