/** The part of a collection that the overview shows. */
import { breaksStock } from '../health/faults.ts';
import type { Column } from '../recipe/columns.ts';
import type { SourceHealth } from '../views.ts';

const DEFAULT_DAYS = 90;

export interface Slice {
  columns: readonly Column[];
  /** Days, both included. */
  from: number;
  to: number;
  source?: string;
  category?: string;
  /** The scrapes whose stock is not to be believed. */
  brokenStock: { source: string; day: number; nextSoundDay: number | undefined }[];
}

/** The range is the last 90 days of data, unless the user has chosen others. */
export function chooseSlice(
  columns: readonly Column[],
  health: readonly SourceHealth[],
  chosen: Partial<Pick<Slice, 'from' | 'to' | 'source' | 'category'>>,
): Slice {
  // A day of nothing but rejected records may be dated by a file's modification, long after the data.
  const days = health.flatMap((source) => source.days.flatMap(({ day, items }) => (items > 0 ? [day] : [])));
  const to = chosen.to ?? days.reduce((last, day) => Math.max(last, day), days[0] ?? 0);
  const first = days.reduce((earliest, day) => Math.min(earliest, day), to);
  const from = chosen.from ?? Math.max(first, to - DEFAULT_DAYS + 1);
  return {
    columns,
    from: Math.min(from, to),
    to: Math.max(from, to),
    source: chosen.source,
    category: columns.some(({ name }) => name === 'category') ? chosen.category : undefined,
    brokenStock: health.flatMap(brokenStockOf),
  };
}

function brokenStockOf({ source, days }: SourceHealth): Slice['brokenStock'] {
  let nextSoundDay: number | undefined;
  return days.toReversed().flatMap(({ day, healthy, faults }) => {
    if (!healthy && faults.some(breaksStock)) return { source, day, nextSoundDay };
    nextSoundDay = day;
    return [];
  });
}
