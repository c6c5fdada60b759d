import { onTestFinished, vi } from 'vitest';
import { jsonl, pricesOf } from '../../testing/harness.ts';

export const dump = (sku, prices = [1, 2]) => jsonl(pricesOf(prices, sku), `${sku}.jsonl`);

/** Stops the clock, and gives a way to move it on by a minute. */
export function clock() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2024, 5, 1) });
  onTestFinished(() => vi.useRealTimers());
  return () => vi.setSystemTime(Date.now() + 60_000);
}

/** Each restores the other's backup, made before either did. */
export async function exchange(a, b) {
  const [fromA, fromB] = [await a.store.backup(), await b.store.backup()];
  await a.store.restore(fromB);
  await b.store.restore(fromA);
}
