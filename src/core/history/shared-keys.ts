/** Two products may share a key and alternate in the files. A switch from one to the other is not a price move. */
import { foldCase } from '../clean/words.ts';
import { MINUTE } from '../days.ts';
import type { Value } from '../values.ts';
import type { PriceRun } from './price-runs.ts';

/** Two prices that were stated together once may be a change in the middle of a scrape. */
export const CONTESTS_OF_TWO_PRODUCTS = 2;
const ONE_PASS = 10 * MINUTE;
/** No shop changes a price by this factor while it is being scraped, but a price that is logged by the minute may by less. */
const LARGE_STEP = 1.25;

/** The believed runs that belong to a different product than the believed run before. */
export function switchesAmong(
  runs: readonly PriceRun[],
  believed: readonly PriceRun[],
  nameColumn: number,
): Set<PriceRun> {
  const switches = new Set<PriceRun>();
  if (believed.length < 2) return switches;
  /** The switches that prices showed, and not names. */
  const unnamed = new Set<PriceRun>();
  const places = new Map(runs.map((run, place) => [run, place]));
  const nameOf = (run: PriceRun | undefined) => run?.rows[0].values[nameColumn] ?? null;
  believed.forEach((to, index) => {
    const [earlier, from, next] = [believed[index - 2], believed[index - 1], believed[index + 1]];
    if (!from) return;
    const [oldName, newName] = [from.rows.at(-1)?.values[nameColumn] ?? null, nameOf(to)];
    const nameReturns = newName === nameOf(earlier) || oldName === nameOf(next);
    const around = runs.slice(places.get(earlier ?? from), (places.get(to) ?? 0) + 1);
    const isOtherName = areOtherNames(oldName, newName, nameReturns);
    // The return from the other product may have no sign of its own. One with another name would have.
    const isBack = earlier && unnamed.has(from) && stepBetween(earlier, to) < stepBetween(from, to);
    if (!isOtherName && (areInOnePass(from, to) || wereRivals(from, to, around))) unnamed.add(to);
    if (isOtherName || unnamed.has(to) || isBack) switches.add(to);
  });
  return switches;
}

function stepBetween(a: PriceRun, b: PriceRun): number {
  const ratio = Number.parseFloat(a.price) / Number.parseFloat(b.price);
  return Math.max(ratio, 1 / ratio);
}

/** A shop may reword a name, or add "Sale" to it for a while. */
function areOtherNames(a: Value, b: Value, takeTurns: boolean): boolean {
  if (a === b || a === null || b === null) return false;
  const [first = [], second = []] = [a, b].map(
    (name): string[] => foldCase(String(name)).match(/[\p{L}\d]+/gu) ?? [],
  );
  const shared = first.filter((word) => second.includes(word)).length;
  return takeTurns
    ? shared < Math.min(first.length, second.length)
    : shared === 0 && !areJoined(first, second);
}

const areJoined = (a: string[], b: string[]) =>
  a.join('').includes(b.join('')) || b.join('').includes(a.join(''));

const areInOnePass = (from: PriceRun, to: PriceRun) =>
  from.rows[0].file === to.rows[0].file &&
  to.rows[0].time - from.rows[0].time <= ONE_PASS &&
  stepBetween(from, to) >= LARGE_STEP;

function wereRivals(from: PriceRun, to: PriceRun, around: readonly PriceRun[]): boolean {
  let contests = 0;
  for (const { price, rows } of around) {
    const other = price === from.price ? to.price : price === to.price ? from.price : undefined;
    for (const row of rows) if (row.rival === other) contests += row.contests;
  }
  return contests >= CONTESTS_OF_TWO_PRODUCTS;
}
