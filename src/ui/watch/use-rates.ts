import { store } from '../../client/store.ts';
import { type RateSeries, Rates } from '../../core/rates/rates.ts';
import { useLive } from '../shared/data.ts';

/** Each currency's latest rate, which is the one that the next check will be compared at. */
export function useLatestRates(): Rates | undefined {
  const { data } = useLive('rates', () => store.viewRates());
  const series = data?.coverage.map(({ currency, firstDay, latest }): [string, RateSeries] => [
    currency,
    { days: [firstDay], perEuro: [latest] },
  ]);
  return series && new Rates(new Map(series));
}
