import type { Step } from '../overview/listed.ts';

/** More than these would take DuckDB over a few seconds. */
const MOST_LISTINGS = 1_500_000;
const MOST_POINTS = 200;

export interface Period {
  /** Days, both included. */
  from: number;
  to: number;
  step: Step;
}

/** The finest step at which this many items can be followed through these days. */
export function periodOf(from: number, to: number, items: number): Period {
  const points = Math.min(MOST_POINTS, MOST_LISTINGS / items);
  const days = to - from + 1;
  return { from, to, step: days <= Math.max(points, 14) ? 'day' : days <= 7 * points ? 'week' : 'month' };
}
