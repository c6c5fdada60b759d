/** The part of a collection that the overview shows. */
import { breaksStock } from '../health/faults.ts';
import type { FilterContext } from '../items/conditions.ts';
import type { Filter } from '../items/filter.ts';
import type { Column } from '../recipe/columns.ts';
import type { SourceHealth } from '../views.ts';

const DEFAULT_DAYS = 90;

/** Some of a collection's items. */
export interface Scope extends FilterContext {
  columns: readonly Column[];
  source?: string;
  category?: string;
  /** That of a saved view. */
  view?: Filter;
}

/** For figures over time, which a test of today's status would skew towards the items that lasted. */
export const withAnyStatus = <Some extends Scope>(scope: Some): Some =>
  scope.view ? { ...scope, view: { ...scope.view, status: undefined } } : scope;

/** The time that one scrape of a source covers: from `since` to the end of `day`. */
export interface ScrapeSpan {
  source: string;
  since: number;
  day: number;
}

export interface Slice extends Scope {
  /** Days, both included. */
  from: number;
  to: number;
  /** Narrows the queries of changes to these scrapes. */
  scrapes?: readonly ScrapeSpan[];
  /** The scrapes whose stock is not to be believed. */
  brokenStock: { source: string; day: number; nextSoundDay: number | undefined }[];
}

/** In order. A day of nothing but rejected records may be dated by a file's modification, long after the data. */
export const daysWithItems = (health: readonly SourceHealth[]) =>
  health
    .flatMap(({ days }) => days.flatMap(({ day, items }) => (items > 0 ? day : [])))
    .sort((a, b) => a - b);

/** The range is the last 90 days of data, unless the user has chosen others. */
export function chooseSlice(
  { columns, currency, currencies }: Pick<Scope, keyof FilterContext>,
  health: readonly SourceHealth[],
  chosen: Partial<Pick<Slice, 'from' | 'to' | 'source' | 'category' | 'view'>>,
): Slice {
  const days = daysWithItems(health);
  const to = chosen.to ?? Math.max(days.at(-1) ?? 0, chosen.from ?? -Infinity);
  const first = Math.min(days[0] ?? to, to);
  const from = chosen.from ?? Math.max(first, to - DEFAULT_DAYS + 1);
  return {
    columns,
    currency,
    currencies,
    view: chosen.view,
    from: Math.min(from, to),
    to: Math.max(from, to),
    source: chosen.source ?? chosen.view?.source,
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
