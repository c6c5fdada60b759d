import { Pin, PinOff } from 'lucide-react';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { isNumeric } from '../../display/charts/query-points.ts';
import { labelOf } from '../../display/format.ts';
import { QueryChart } from '../charts/QueryChart.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { askToSave } from './save-query.ts';
import { CHART_KINDS, isSameChart } from './sql-link.ts';
import { unpin } from './unpin.ts';

interface Props {
  /** The query that gave the result, which the editor may no longer hold. */
  sql: string;
  result: QueryResult;
  spec: ChartSpec;
  onChange(spec: ChartSpec): void;
}

export function ResultChart({ sql, result, spec, onChange }: Props) {
  const collection = useCollection();
  const names = result.columns.map(({ name }) => name);
  const numbers = result.columns.filter(({ kind }) => isNumeric(kind)).map(({ name }) => name);
  const pinned = collection.queries.find((query) => query.sql === sql && isSameChart(query.chart, spec));
  return (
    <section className="card result-chart" aria-label="Chart">
      <div className="row">
        <Select
          label="Kind"
          value={spec.kind}
          options={CHART_KINDS.map((kind) => [kind, labelOf(kind)] as const)}
          onChange={(kind = spec.kind) => onChange({ ...spec, kind })}
        />
        <Select
          label="Value"
          value={spec.y}
          options={numbers}
          onChange={(y = spec.y) => onChange({ ...spec, y })}
        />
        <Select
          label="By"
          value={spec.x}
          options={names}
          onChange={(x = spec.x) => onChange({ ...spec, x })}
        />
        <Select
          label="Series"
          none="None"
          value={spec.series}
          options={names}
          onChange={(series) => onChange({ ...spec, series })}
        />
        {pinned ? (
          <button type="button" className="button push" onClick={() => unpin(collection.id, pinned)}>
            <PinOff /> Unpin from overview
          </button>
        ) : (
          <button type="button" className="button push" onClick={() => askToSave(collection, sql, spec)}>
            <Pin /> Pin to overview
          </button>
        )}
      </div>
      <QueryChart label={pinned?.name ?? `${spec.y} by ${spec.x}`} sql={sql} result={result} spec={spec} />
    </section>
  );
}
