import { expose } from 'comlink';
import { messageOf } from '../src/core/errors.ts';
import { LOBBY, type LobbyMessage, OWNER_LOCK } from '../src/core/tab-protocol.ts';
import { type FetchDoor, fetchDoor } from '../src/fetch/door.ts';
import type { Packer } from '../src/store/packer.ts';
import { openBrowserStorage } from '../src/store/platform/browser.ts';
import { tabHolders } from '../src/store/platform/holders.ts';
import { openStore, type Store as PlainStore } from '../src/store/store.ts';
import { onFirstUse } from './on-first-use.ts';

export type Store = PlainStore & FetchDoor;

const LOOK_INTERVAL_MS = 3000;
/** Workers lie one folder below the page. */
const APP_URL = new URL('..', location.href).href;

const lobby = new BroadcastChannel(LOBBY);
const announce = (message: LobbyMessage) => lobby.postMessage(message);

const withPacker = onFirstUse<Packer>(
  () => new Worker(new URL('./packer.ts', import.meta.url), { type: 'module' }),
);
const packer: Packer = {
  hashWhole: (file) => withPacker((worker) => worker.hashWhole(file)),
  hash: (slice, state) => withPacker((worker) => worker.hash(slice, state)),
  pack: (slice) => withPacker((worker) => worker.pack(slice)),
};

async function serveTabs(): Promise<never> {
  const { durable, ...storage } = await openBrowserStorage();
  const store = await openStore({ ...storage, packer, holders: tabHolders, onEvent: announce }, (keeper) =>
    fetchDoor(keeper, APP_URL),
  );
  const channels = new Map<string, BroadcastChannel>();
  lobby.onmessage = ({ data }: MessageEvent<LobbyMessage>) => {
    if (data.type !== 'hello' || channels.has(data.tab)) return;
    const channel = new BroadcastChannel(crypto.randomUUID());
    channels.set(data.tab, channel);
    expose(store, channel);
    announce({ type: 'welcome', tab: data.tab, channel: channel.name, durable });
  };
  announce({ type: 'owner-changed' });
  // Browsers do not say when a folder changes. The lock is held for as long as this runs.
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_INTERVAL_MS));
    await store.lookAround().catch(console.error);
    await store.lookForFetching().catch(console.error);
  }
}

// The page waits for this lock, which is the only way for it to learn that its worker has died.
const lifeline = crypto.randomUUID();
navigator.locks.request(lifeline, async () => {
  postMessage(lifeline);
  await navigator.locks
    .request(OWNER_LOCK, serveTabs)
    .catch((error) => announce({ type: 'failed', message: messageOf(error) }));
  await new Promise(() => {});
});
