import { dayOf } from '../days.ts';
import type { FoldRules } from './claim.ts';
import type { HistoryRow } from './rows.ts';

/** A price, and the unbroken series of an item's history rows that show it. Rows with no price do not break it. */
export interface PriceRun extends Pick<HistoryRow, 'held' | 'confirmed' | 'outOfBounds' | 'mark'> {
  price: string;
  rows: [HistoryRow, ...HistoryRow[]];
  beganOnBrokenDay: boolean;
}

export function runsOf(rows: readonly HistoryRow[], { priceColumn, brokenDays }: FoldRules): PriceRun[] {
  const runs: PriceRun[] = [];
  for (const row of rows) {
    const { time, values, held, confirmed, outOfBounds, mark } = row;
    const [price, run] = [values[priceColumn], runs.at(-1)];
    if (typeof price !== 'string') continue;
    if (run?.price !== price)
      runs.push({
        price,
        held,
        confirmed,
        outOfBounds,
        mark,
        rows: [row],
        beganOnBrokenDay: brokenDays.has(dayOf(time)),
      });
    else {
      run.rows.push(row);
      run.held += held;
      run.confirmed ||= confirmed;
      run.mark = mark ?? run.mark;
    }
  }
  return runs;
}
