/** The tables that depend on an outlook, and not on the stored items alone. */
import { dayOf } from '../../core/days.ts';
import { describeFault } from '../../core/health/judge.ts';
import type { Turn } from '../../core/health/turnover.ts';
import type { Outlook } from '../outlook.ts';
import { scrapedSources } from './census.ts';
import type { StoredItem } from './stored-item.ts';
import type { Walk } from './walk.ts';

export const JUDGED_READERS = {
  absences(walk: Walk) {
    const statuses = walk.whole(walk.outlook.finder.column('status') ?? []);
    const item = [...statuses.keys()].filter((row) => statuses[row] !== 'live').map((row) => row + 1);
    return { item, status: item.map((number) => String(statuses[number - 1])) };
  },

  turnover(walk: Walk) {
    const rows = walk.items((row) =>
      turnsOf(walk.outlook, row).map((turn) => ({ item: row.number, ...turn })),
    );
    return columnsOf(rows, ['item', 'day', 'event']);
  },

  days(walk: Walk) {
    const rows = walk.whole(sourceDays(walk.outlook)).map((one) => ({
      ...one,
      fault: one.faults.map(describeFault).join('; ') || null,
    }));
    return columnsOf(rows, ['source', 'day', 'items', 'healthy', 'partial', 'fault']);
  },

  coverage(walk: Walk) {
    const rows = walk
      .whole(sourceDays(walk.outlook))
      .flatMap(({ source, day, coverage }) =>
        [...coverage].map(([field, filled]) => ({ source, day, field, filled })),
      );
    return columnsOf(rows, ['source', 'day', 'field', 'filled']);
  },

  rates(walk: Walk) {
    const series = walk.whole([...walk.outlook.rates.series]);
    return {
      currency: series.flatMap(([currency, { days }]) => days.map(() => currency)),
      day: series.flatMap(([, { days }]) => days),
      perEuro: series.flatMap(([, { perEuro }]) => perEuro),
    };
  },
};

const turnsOf = (outlook: Outlook, item: StoredItem): Turn[] =>
  outlook.mayHaveLost(item)
    ? outlook.turnoverOf(item)
    : [{ day: dayOf(item.standing.firstSeen), event: 'added' }];

const sourceDays = (outlook: Outlook) =>
  scrapedSources(outlook.tables).flatMap((source) =>
    outlook.calendarOf(source).days.map((day) => ({ source, ...day })),
  );

export function columnsOf<Row, Name extends keyof Row>(rows: readonly Row[], names: Name[]) {
  const columns = names.map((name) => [name, rows.map((row) => row[name])]);
  return Object.fromEntries(columns) as { [One in Name]: Row[One][] };
}
