/** Tells whether the holders of queued requests, such as tabs, are still alive. */
export interface Holders {
  isAlive(holder: string): Promise<boolean>;
  whenGone(holder: string): Promise<void>;
}

/** Each tab holds a Web Lock under its holder name, which the browser releases however the tab ends. */
export const tabHolders: Holders = {
  isAlive: (holder) => navigator.locks.request(holder, { ifAvailable: true }, (lock) => lock === null),
  whenGone: (holder) => navigator.locks.request(holder, () => {}),
};

/** For a store that one process has to itself: holders last as long as it does. */
export const soleHolder: Holders = { isAlive: async () => false, whenGone: () => new Promise(() => {}) };
