import type { ScaleOptions } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';

const FEW_DAYS = 10;

/** An axis of whole days, with room for a mark that is centred on the first and the last. */
export function dayAxis(first: number, last: number): ScaleOptions {
  const ticks = last - first < FEW_DAYS * DAY ? 'day' : undefined;
  return { type: 'utc', domain: [first - DAY / 2, last + DAY / 2], ticks, label: null };
}
