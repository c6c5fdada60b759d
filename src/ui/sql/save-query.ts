import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import type { ChartSpec, SavedQuery } from '../../core/journal/entries.ts';
import type { CollectionView } from '../../core/views.ts';
import { misfitOf } from '../../display/charts/query-points.ts';
import { askForName, confirmLoss } from '../shared/ask.tsx';
import { isSameChart } from './sql-link.ts';

/** Saves a query, and pins it if it is given a chart. It asks before it replaces another's text or chart. */
export function askToSave(
  { id, queries }: CollectionView,
  sql: string,
  pinned?: ChartSpec,
  proposedName = '',
) {
  return askForName({
    ...(pinned ? { title: 'Pin to overview', action: 'Pin' } : { title: 'Save query', action: 'Save' }),
    initial: queries.find((query) => query.sql === sql)?.name ?? proposedName,
    async save(name) {
      // Another tab may have taken the name since the dialog opened.
      const old = (await store.viewCollection(id))?.queries.find((query) => query.name === name);
      const chart = pinned ?? (old && (await keptChart(id, old, sql)));
      const loss = old && lossOf(old, sql, chart);
      if (loss && !(await confirmLoss(`Replace "${name}"?`, loss, 'Replace'))) return false;
      return store.saveQuery(id, { id: old?.id ?? crypto.randomUUID(), name, sql, ...(chart && { chart }) });
    },
  });
}

/** The old query's chart, if it can be drawn from the new text. */
async function keptChart(collectionId: string, { sql: oldSql, chart }: SavedQuery, sql: string) {
  if (!chart || sql === oldSql) return chart;
  const noRows = `FROM (\n${sql.replace(/;\s*(--.*\s*)*$/, '')}\n) LIMIT 0`;
  const result = await analyse((engine) => engine.query(collectionId, noRows, 0)).catch(() => undefined);
  return result && !misfitOf(result.columns, chart) ? chart : undefined;
}

function lossOf(old: SavedQuery, sql: string, chart: ChartSpec | undefined): string {
  const isOtherText = old.sql !== sql;
  const losses = isOtherText ? ['Another query is saved under this name, and its text will be lost.'] : [];
  if (!old.chart) return losses.join('');
  if (!chart) losses.push('Its chart leaves the overview, since it cannot be drawn from this query.');
  else if (!isSameChart(old.chart, chart))
    losses.push('This chart takes the place of the one that is pinned.');
  else if (isOtherText) losses.push('Its chart on the overview will show this query.');
  return losses.join(' ');
}
