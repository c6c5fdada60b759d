import type { StoreEvent } from './views.ts';

/** Every tab starts a store worker. The one that holds this Web Lock owns the data and serves all tabs. */
export const OWNER_LOCK = 'larder-owner';

/** The BroadcastChannel on which tabs and the owner find each other. */
export const TABS_CHANNEL = 'larder-tabs';

export type TabMessage =
  | { type: 'owner-changed' }
  | { type: 'hello'; tab: string }
  | { type: 'welcome'; tab: string; channel: string; durable: boolean }
  | { type: 'failed'; message: string }
  | StoreEvent;
