import type { ConnectionCalls } from './protocol.ts';
import { remoteCalls } from './remote.ts';
import { store } from './store.ts';

export const command = remoteCalls<ConnectionCalls>(store.callCommand);
