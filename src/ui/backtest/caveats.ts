import type { Backtest } from '../../core/planning/backtest.ts';
import { countOf, formatNumber } from '../../display/format.ts';

const ENOUGH_DAYS = 30;
const ENOUGH_CHANGES = 100;
const TOLERABLE_GAPS = 0.2;

/** Why the figures may not hold for the days to come. */
export function caveatsOf({ days: { scored, missing }, everything: { changes } }: Backtest): string[] {
  const caveats: string[] = [];
  if (scored < ENOUGH_DAYS)
    caveats.push(`The test covers only ${countOf(scored, 'day')}, so one sale can decide the result.`);
  if (missing > TOLERABLE_GAPS * (scored + missing))
    caveats.push(
      `Nothing was scraped on ${formatNumber(missing)} of ${countOf(scored + missing, 'day')}. Those days are left out, with any change that came and went in them.`,
    );
  if (changes === 0) caveats.push('Nothing changed after the warm-up, so every budget looks perfect.');
  else if (changes < ENOUGH_CHANGES)
    caveats.push(`With only ${countOf(changes, 'change')}, a small difference between the two is chance.`);
  return caveats;
}
