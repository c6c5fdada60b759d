import type { Calendar } from '../../core/health/calendar.ts';
import { daysToStaleByDay, LEAST_DAYS_TO_STALE } from '../../core/offers/staleness.ts';

const known = new WeakMap<Calendar, Map<number, number>>();

/** The lag at which a source's offer that was last seen on this day is stale. */
export function daysToStale(calendar: Calendar, day: number): number {
  const byDay = known.get(calendar) ?? daysToStaleByDay(calendar.days);
  known.set(calendar, byDay);
  return byDay.get(day) ?? LEAST_DAYS_TO_STALE;
}
