import { type Period, periodOf } from '../../core/comparison/period.ts';
import { useHealth } from '../health/use-health.ts';

/** All the days on which these sources were scraped. Undefined until that is known, and null if there is only one. */
export function usePeriod(sources: readonly string[], items: number): Period | null | undefined {
  const health = useHealth();
  if (!health) return undefined;
  const days = health
    .flatMap(({ source, days }) => (sources.includes(source) ? days : []))
    .flatMap(({ day, items }) => (items > 0 ? day : []))
    .sort((a, b) => a - b);
  const [from = 0, to = 0] = [days[0], days.at(-1)];
  return from < to ? periodOf(from, to, items) : null;
}
