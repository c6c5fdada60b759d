import { expose, transfer } from 'comlink';
import { messageOf } from '../src/core/errors.ts';
import type { Searcher } from '../src/core/matching/search.ts';
import { OWNER_LOCK, TABS_CHANNEL, type TabMessage } from '../src/core/tab-protocol.ts';
import { type LazyFetching, lazyFetching } from '../src/fetch/lazy-fetching.ts';
import { type BlockReaders, openBrowserStore, type Packer } from '../src/store/api/browser.ts';
import type { Store as PlainStore } from '../src/store/api/store.ts';
import type { Tasks } from '../src/store/api/tasks.ts';
import { workerPool } from './pool.ts';

export type Store = PlainStore & LazyFetching;

/** More threads would read faster than the store's own thread can ingest. */
const MOST_THREADS = 8;
const POLL_INTERVAL_MS = 3000;
/** Workers lie one folder below the page. */
const APP_URL = new URL('..', location.href).href;

const tabs = new BroadcastChannel(TABS_CHANNEL);
const announce = (message: TabMessage) => tabs.postMessage(message);

const threads = Math.min(navigator.hardwareConcurrency, MOST_THREADS);
const inPool = workerPool<Tasks>(
  threads,
  () => new Worker(new URL('./tasks.ts', import.meta.url), { type: 'module' }),
);
/** Posting a view would copy the whole buffer behind it. */
function copyOf(slice: Uint8Array) {
  const copy = slice.slice();
  return transfer(copy, [copy.buffer]);
}
const packer: Packer = {
  hash: (slice, state) => inPool((worker) => worker.hash(copyOf(slice), state)),
  pack: (slice) => inPool((worker) => worker.pack(copyOf(slice))),
};
// Reading has priority, so that compression uses the idle cores while the tables are written.
const blockReaders: BlockReaders = {
  threads,
  blockSize: 2 << 20,
  read: (task, block) => inPool((worker) => worker.readBlock(task, transfer(block, [block.bytes.buffer])), 1),
};

const searcher: Searcher = async (...args) => (await import('./search-in-worker.ts')).searchInWorker(...args);

async function serveTabs(): Promise<never> {
  const { store, durable } = await openBrowserStore(
    { packer, blockReaders, searcher, onEvent: announce },
    (fetching) => lazyFetching(fetching, APP_URL),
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
