import { observable } from './observable.ts';
import { changeCount, store } from './store.ts';

/** Whether the browser has promised not to clear Larder's storage to make room. */
export const isPersistent = observable(false);

export async function askForPersistence(): Promise<void> {
  isPersistent.set((await navigator.storage?.persist?.().catch(() => false)) ?? false);
}

/** Some browsers ask the user for permission, so the request waits until there is data to lose. */
export function keepStorageOnceUsed(): void {
  let asked = false;
  async function askIfUsed() {
    if (asked || !(await store.holdsData())) return;
    asked = true;
    await askForPersistence();
  }
  changeCount.subscribe(askIfUsed);
  askIfUsed();
}
