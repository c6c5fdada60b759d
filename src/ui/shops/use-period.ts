import { type Period, periodOf } from '../../core/comparison/period.ts';
import { daysWithItems } from '../../core/overview/slice.ts';
import { useHealth } from '../health/use-health.ts';

/** All the days on which a source was scraped. Undefined until that is known, and null if there is only one. */
export function usePeriod(items: number): Period | null | undefined {
  const health = useHealth();
  if (!health) return undefined;
  const days = daysWithItems(health);
  const [from = 0, to = 0] = [days[0], days.at(-1)];
  return from < to ? periodOf(from, to, items) : null;
}
