import { expose } from 'comlink';
import { messageOf } from '../src/core/errors.ts';
import { LOBBY, type LobbyMessage, OWNER_LOCK } from '../src/core/tab-protocol.ts';
import { openBrowserStorage } from '../src/store/platform/browser.ts';
import { openStore } from '../src/store/store.ts';

const lobby = new BroadcastChannel(LOBBY);
const announce = (message: LobbyMessage) => lobby.postMessage(message);

async function serveTabs(): Promise<never> {
  const { durable, ...storage } = await openBrowserStorage();
  const store = await openStore({ ...storage, onEvent: announce });
  const channels = new Map<string, BroadcastChannel>();
  lobby.onmessage = ({ data }: MessageEvent<LobbyMessage>) => {
    if (data.type !== 'hello' || channels.has(data.tab)) return;
    const channel = new BroadcastChannel(crypto.randomUUID());
    channels.set(data.tab, channel);
    expose(store, channel);
    announce({ type: 'welcome', tab: data.tab, channel: channel.name, durable });
  };
  announce({ type: 'owner-changed' });
  // The lock is held for as long as this worker lives.
  return new Promise(() => {});
}

navigator.locks
  .request(OWNER_LOCK, serveTabs)
  .catch((error) => announce({ type: 'failed', message: messageOf(error) }));
