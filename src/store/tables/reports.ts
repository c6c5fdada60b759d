import { sumTallies, type Tally } from '../../core/history/report.ts';
import { countProblemsIn } from './problems.ts';
import type { Tables } from './tables.ts';

/** What each import added when it was read, with the problems that it has now. */
export function talliesOf(tables: Tables, importIds?: ReadonlySet<string>): Map<string, Tally> {
  const rows = tables.database.all<{ number: number; tally: string }>(
    'SELECT number, tally FROM files WHERE tally IS NOT NULL',
  );
  return new Map(
    rows.flatMap(({ number, tally }) => {
      const { id } = tables.importAt(number);
      if (importIds && !importIds.has(id)) return [];
      return [[id, { ...JSON.parse(tally), problems: countProblemsIn(tables, number) }]];
    }),
  );
}

/** The report for a file that had been imported already. */
export function asRepeat({ read, rejected, problems }: Tally): Tally {
  return { ...sumTallies([]), read, rejected, problems, repeated: read - rejected };
}
