import { useMemo } from 'react';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { queryCharts } from '../../display/charts/query-charts.ts';
import { Chart } from './Chart.tsx';
import { useQueryOf } from './use-query-of.ts';

interface Props {
  label: string;
  /** The query that gave the result. */
  sql: string;
  result: QueryResult;
  spec: ChartSpec;
}

export function QueryChart({ label, sql, result, spec: { kind, x, y, series } }: Props) {
  const query = useQueryOf(sql);
  const drawn = useMemo(
    () => queryCharts(label, result, { kind, x, y, series }, query),
    [label, result, query, kind, x, y, series],
  );
  if ('problem' in drawn) return <p className="notice">{drawn.problem}</p>;
  return (
    <div className="query-chart">
      {drawn.charts.map((chart) => (
        <Chart key={chart.label} {...chart} />
      ))}
      {drawn.notes.length > 0 && <p className="muted">{drawn.notes.join(' ')}</p>}
    </div>
  );
}
