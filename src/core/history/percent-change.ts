import { moneyOf } from '../values.ts';

/**
 * The change from one price to another in percent, to two decimals, or null where they cannot be compared.
 * It is worked out in integers, so that a half always rounds away from zero.
 */
export function percentChange(from: string, to: string): number | null {
  const [before, after] = [moneyOf(from), moneyOf(to)];
  if (!before || !after || before.currency !== after.currency || before.units <= 0n) return null;
  const change = after.units - before.units;
  const half = change < 0n ? -before.units : before.units;
  return Number((change * 20_000n + half) / (2n * before.units)) / 100;
}
