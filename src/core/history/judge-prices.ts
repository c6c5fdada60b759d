/** Decides which of an item's prices are believed, and how far each moved. */
import { currencyCodeOf } from '../values.ts';
import type { FoldRules } from './claim.ts';
import { doubtsAbout } from './doubts.ts';
import { percentChange } from './percent-change.ts';
import { type PriceRun, runsOf } from './price-runs.ts';
import type { HistoryRow } from './rows.ts';
import { switchesAmong } from './shared-keys.ts';

/** A price is judged by two on either side, so the first two of an incomplete history cannot be judged again. */
const CONTEXT_MOVES = 2;
/** A later sighting revises at most the last three prices, and the two moves that lead to them. */
export const MOVES_TO_RESUME = CONTEXT_MOVES + 5;

/**
 * Sets each row's verdict, and returns the move that led to the last row's price. Unless the rows are the whole
 * history, they start `MOVES_TO_RESUME` moves to a positive price before their end. Where the shelf price is judged
 * too, they start that many moves before the row at which it would resume.
 */
export function judgePrices(rows: readonly HistoryRow[], rules: FoldRules, isWhole: boolean): number | null {
  const runs = runsOf(rows, rules);
  const doubts = doubtsAbout(runs);
  const open = isWhole ? runs : withoutContext(runs);
  for (const run of open) {
    for (const row of run.rows) row.doubt = doubts.get(run) ?? null;
    Object.assign(run.rows[0], { isNewPrice: true, oldPrice: null, changePct: null });
  }

  const believed = runs.filter((run) => run.rows[0].doubt === null);
  const switches = switchesAmong(runs, believed, rules.nameColumn);
  const openFrom = open[0]?.rows[0].time ?? Infinity;
  let changePct: number | null = null;
  believed.forEach((run, index) => {
    const [before, [first]] = [believed[index - 1], run.rows];
    if (before && first.time >= openFrom && isMove(before, run) && !switches.has(run)) {
      first.oldPrice = before.price;
      first.changePct = percentChange(before.price, run.price);
    }
    if (run.price !== before?.price || run.unit !== before.unit) changePct = first.changePct;
  });
  return believed.at(-1)?.rows.at(-1) === rows.at(-1) ? changePct : null;
}

function withoutContext(runs: PriceRun[]): PriceRun[] {
  const moves = runs.filter(({ price, rows }) => rows[0].oldPrice !== null && /^[1-9]/.test(price));
  const last = moves[CONTEXT_MOVES - 1];
  return last ? runs.slice(runs.indexOf(last) + 1) : [];
}

const amountOf = (price: string) => price.replace('free', '0');

const isMove = (from: PriceRun, to: PriceRun) =>
  amountOf(from.price) !== amountOf(to.price) &&
  currencyCodeOf(from.price) === currencyCodeOf(to.price) &&
  from.unit === to.unit;
