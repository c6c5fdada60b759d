import { store } from '../../client/store.ts';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { CollectionView } from '../../core/views.ts';
import { askForName } from '../shared/ask.tsx';

/** Saves a query, and pins it if it is given a chart. One that is saved over stays pinned. */
export function askToSave({ id, queries }: CollectionView, sql: string, pinned?: ChartSpec) {
  return askForName({
    ...(pinned ? { title: 'Pin to overview', action: 'Pin' } : { title: 'Save query', action: 'Save' }),
    initial: queries.find((query) => query.sql === sql)?.name ?? '',
    save(name) {
      const replaced = queries.find((query) => query.name === name);
      const chart = pinned ?? replaced?.chart;
      return store.saveQuery(id, {
        id: replaced?.id ?? crypto.randomUUID(),
        name,
        sql,
        ...(chart && { chart }),
      });
    },
  });
}
