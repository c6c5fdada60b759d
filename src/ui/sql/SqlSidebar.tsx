import { Pin, X } from 'lucide-react';
import { store } from '../../client/store.ts';
import type { ChartSpec, SavedQuery } from '../../core/journal/entries.ts';
import type { SqlTable } from '../../core/sql/schema.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { examplesFor } from './examples.ts';

interface Props {
  tables: SqlTable[];
  onPick(sql: string, chart?: ChartSpec): void;
}

export function SqlSidebar({ tables, onPick }: Props) {
  const { id, columns, queries } = useCollection();
  const pick = (name: string, sql: string, chart?: ChartSpec) => (
    <button type="button" className="link" onClick={() => onPick(sql, chart)}>
      {name}
    </button>
  );
  async function remove(query: SavedQuery) {
    if (
      !(await confirmLoss(
        `Delete "${query.name}"?`,
        `The saved query is deleted${query.chart ? ', and its chart leaves the overview' : ''}. No data changes.`,
        'Delete',
      ))
    )
      return;
    await attempt('The query was not deleted', () => store.deleteQuery(id, query.id));
  }

  return (
    <div className="sql-sidebar">
      {queries.length > 0 && (
        <section aria-label="Saved queries">
          <h2>Saved</h2>
          <ul>
            {queries.map((query) => (
              <li key={query.id}>
                {pick(query.name, query.sql, query.chart)}
                {query.chart && <Pin className="muted push" role="img" aria-label="Pinned to the overview" />}
                <button
                  type="button"
                  className="button quiet"
                  aria-label={`Delete ${query.name}`}
                  onClick={() => remove(query)}
                >
                  <X />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section aria-label="Examples">
        <h2>Examples</h2>
        <ul>
          {examplesFor(columns).map(({ name, sql }) => (
            <li key={name}>{pick(name, sql)}</li>
          ))}
        </ul>
      </section>
      <section aria-label="Schema">
        <h2>Tables and views</h2>
        {tables.map((table) => (
          <details key={table.name}>
            <summary>{table.name}</summary>
            <p className="muted">
              {table.about} {pick(`Show ${table.name}`, `SELECT * FROM ${table.name}`)}
            </p>
            <ul>
              {table.columns.map(({ name, type }) => (
                <li key={name}>
                  <code>{name}</code> <small className="muted">{type}</small>
                </li>
              ))}
            </ul>
          </details>
        ))}
      </section>
    </div>
  );
}
