/** Tells whether those who hold requests, such as tabs, are still there. */
export interface Holders {
  isAlive(holder: string): Promise<boolean>;
  whenGone(holder: string): Promise<void>;
}

/** Each tab keeps a Web Lock of its holder's name, which the browser frees however the tab ends. */
export const tabHolders: Holders = {
  isAlive: (holder) => navigator.locks.request(holder, { ifAvailable: true }, (lock) => lock === null),
  whenGone: (holder) => navigator.locks.request(holder, () => {}),
};

/** For a store that one process has to itself: holders last as long as it does. */
export const soleHolder: Holders = { isAlive: async () => false, whenGone: () => new Promise(() => {}) };
