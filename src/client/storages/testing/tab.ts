import { openShop } from '../../../store/testing/harness.ts';
import { remoteCalls } from '../../remote.ts';
import { gathered } from '../link.ts';
import { openStorages } from '../open-storages.ts';

/** A tab's handles on a real store. */
export function tabOf(shop, holder = 'tab') {
  const calls = remoteCalls(shop.store.callStorages);
  return { ...openStorages({ calls, holder: async () => holder }), calls, shop };
}

export const openTab = async (options = {}) => tabOf(await openShop(options));

export const pages = (...numbers) => numbers.map((number) => `https://shop.example/${number}`);
export const drain = async (queue) => (await gathered(queue)).map(({ url }) => Number(url.split('/').at(-1)));
export const namesIn = async (tab) =>
  (await tab.calls.list()).map(({ kind, name, count }) => `${kind} ${name} ${count}`).sort();
