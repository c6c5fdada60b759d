import type { MatchingCalls } from './protocol.ts';
import { remoteCalls } from './remote.ts';
import { store } from './store.ts';

/** The store's calls for suggested matches and the decisions on them. */
export const matching = remoteCalls<MatchingCalls>((name, args) =>
  store.matching(name, args),
) as MatchingCalls;
