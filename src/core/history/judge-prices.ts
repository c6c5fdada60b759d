/** Decides which of an item's prices are believed, and how far each moved. */
import { currencyCodeOf } from '../values.ts';
import type { Rules } from './claim.ts';
import { doubtsAbout, type PriceRun } from './doubts.ts';
import { percentChange } from './percent-change.ts';
import type { HistoryRow } from './rows.ts';

/** A price is judged by two on either side, so the first two of an incomplete history cannot be judged again. */
const CONTEXT_MOVES = 2;
/** A later sighting revises at most the last three prices, and the move that leads to them. */
export const MOVES_TO_RESUME = CONTEXT_MOVES + 4;

interface Run extends PriceRun {
  rows: [HistoryRow, ...HistoryRow[]];
}

/**
 * Sets each row's verdict, and returns the move that led to the last row's price. Unless the rows are the whole
 * history, they start `MOVES_TO_RESUME` moves to a positive price before their end.
 */
export function judgePrices(rows: readonly HistoryRow[], rules: Rules, isWhole: boolean): number | null {
  const runs = runsOf(rows, rules.priceColumn);
  const doubts = doubtsAbout(runs);
  let context = isWhole ? 0 : CONTEXT_MOVES;
  let believed: Run | undefined;
  let changePct: number | null = null;
  for (const run of runs) {
    const [first] = run.rows;
    if (context === 0) {
      for (const row of run.rows) row.doubt = doubts.get(run) ?? null;
      first.isNewPrice = true;
      first.oldPrice = first.doubt === null && believed && isMove(believed, run) ? believed.price : null;
      first.changePct = first.oldPrice === null ? null : percentChange(first.oldPrice, run.price);
    } else if (first.oldPrice !== null && /^[1-9]/.test(run.price)) context--;
    if (first.doubt !== null) continue;
    if (run.price !== believed?.price) changePct = first.changePct;
    believed = run;
  }
  return believed?.rows.at(-1) === rows.at(-1) ? changePct : null;
}

const amountOf = (price: string) => price.replace('free', '0');

const isMove = (from: Run, to: Run) =>
  amountOf(from.price) !== amountOf(to.price) && currencyCodeOf(from.price) === currencyCodeOf(to.price);

/** Rows with no price do not break a run. */
function runsOf(rows: readonly HistoryRow[], priceColumn: number): Run[] {
  const runs: Run[] = [];
  for (const row of rows) {
    const { values, held, confirmed, outOfBounds, mark } = row;
    const [price, run] = [values[priceColumn], runs.at(-1)];
    if (typeof price !== 'string') continue;
    if (run?.price !== price) runs.push({ price, held, confirmed, outOfBounds, mark, rows: [row] });
    else {
      run.rows.push(row);
      run.held += held;
      run.confirmed ||= confirmed;
      run.mark = mark ?? run.mark;
    }
  }
  return runs;
}
