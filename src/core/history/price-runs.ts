import { dayOf } from '../days.ts';
import type { Value } from '../values.ts';
import type { FoldRules } from './claim.ts';
import type { Doubt, HistoryRow } from './rows.ts';

/** A price, and the unbroken series of an item's history rows that show it. Rows with no price do not break it. */
export interface PriceRun extends Pick<HistoryRow, 'held' | 'confirmed' | 'outOfBounds' | 'mark'> {
  price: string;
  /** What a unit price is for. */
  unit: Value;
  /** The regular price that its first row states. */
  regular: Value | undefined;
  rows: [HistoryRow, ...HistoryRow[]];
  beganOnBrokenDay: boolean;
  /** Set if it is worked out from shelf prices, and all of them are suspect. */
  shelfDoubt: Doubt | null;
}

export function runsOf(rows: readonly HistoryRow[], rules: FoldRules): PriceRun[] {
  const { priceColumn, unitColumn, regularColumn, restsOnShelf, brokenDays } = rules;
  const runs: PriceRun[] = [];
  for (const row of rows) {
    const { time, values, held, confirmed, outOfBounds } = row;
    const [price, run] = [values[priceColumn], runs.at(-1)];
    if (typeof price !== 'string') continue;
    const unit = unitColumn === -1 ? null : (values[unitColumn] ?? null);
    const shelf = restsOnShelf ? row.shelf : null;
    const shelfDoubt = shelf?.doubt ?? null;
    // Whoever clears a shelf price vouches for what is worked out from it.
    const mark = row.mark ?? (shelf?.mark === false ? false : null);
    if (run?.price !== price || run.unit !== unit)
      runs.push({
        price,
        unit,
        regular: values[regularColumn],
        shelfDoubt,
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
      if (shelfDoubt === null) run.shelfDoubt = null;
    }
  }
  return runs;
}
