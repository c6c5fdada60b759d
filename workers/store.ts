import { expose } from 'comlink';
import { messageOf } from '../src/core/errors.ts';
import { OWNER_LOCK, TABS_CHANNEL, type TabMessage } from '../src/core/tab-protocol.ts';
import { type LazyFetching, lazyFetching } from '../src/fetch/lazy-fetching.ts';
import { openBrowserStore, type Packer } from '../src/store/api/browser.ts';
import type { Store as PlainStore } from '../src/store/api/store.ts';
import { onFirstUse } from './on-first-use.ts';

export type Store = PlainStore & LazyFetching;

const POLL_INTERVAL_MS = 3000;
/** Workers lie one folder below the page. */
const APP_URL = new URL('..', location.href).href;

const tabs = new BroadcastChannel(TABS_CHANNEL);
const announce = (message: TabMessage) => tabs.postMessage(message);

const withPacker = onFirstUse<Packer>(
  () => new Worker(new URL('./packer.ts', import.meta.url), { type: 'module' }),
);
const packer: Packer = {
  hashWhole: (file) => withPacker((worker) => worker.hashWhole(file)),
  hash: (slice, state) => withPacker((worker) => worker.hash(slice, state)),
  pack: (slice) => withPacker((worker) => worker.pack(slice)),
};

async function serveTabs(): Promise<never> {
  const { store, durable } = await openBrowserStore({ packer, onEvent: announce }, (fetching) =>
    lazyFetching(fetching, APP_URL),
  );
  const channels = new Map<string, BroadcastChannel>();
  tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => {
    if (data.type !== 'hello' || channels.has(data.tab)) return;
    const channel = new BroadcastChannel(crypto.randomUUID());
    channels.set(data.tab, channel);
    expose(store, channel);
    announce({ type: 'welcome', tab: data.tab, channel: channel.name, durable });
  };
  announce({ type: 'owner-changed' });
  // Browsers do not say when a folder changes. The lock is held for as long as this runs.
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    await store.poll().catch(console.error);
    await store.pollFetching().catch(console.error);
  }
}

// The page waits for this lock, which is the only way for it to learn that its worker has died.
const aliveLock = crypto.randomUUID();
navigator.locks.request(aliveLock, async () => {
  postMessage(aliveLock);
  await navigator.locks
    .request(OWNER_LOCK, serveTabs)
    .catch((error) => announce({ type: 'failed', message: messageOf(error) }));
  await new Promise(() => {});
});
