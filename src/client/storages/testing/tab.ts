import { openShop } from '../../../store/testing/harness.ts';
import { remoteCalls } from '../../remote.ts';
import { openStorages } from '../open-storages.ts';

/** A tab's handles on a real store. */
export function tabOf(shop, holder = 'tab') {
  const calls = remoteCalls(shop.store.callStorages);
  return { ...openStorages({ calls, holder: async () => holder }), calls, shop };
}

export const openTab = async (options = {}) => tabOf(await openShop(options));
