import type { ConnectionCalls, PairingCalls } from './protocol.ts';
import { remoteCalls } from './remote.ts';
import { store } from './store.ts';

export const command = remoteCalls<ConnectionCalls>(store.callCommand);
export const pairing = remoteCalls<PairingCalls>(store.callPairing);
