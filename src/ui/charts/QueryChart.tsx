import { useMemo } from 'react';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { QueryResult, Row } from '../../core/sql/results.ts';
import { shortened } from '../../display/charts/axes.ts';
import { seriesColor } from '../../display/charts/palette.ts';
import { queryPlot } from '../../display/charts/query-plot.ts';
import { distinct, type QueryPoint, queryPoints } from '../../display/charts/query-points.ts';
import { Chart } from './Chart.tsx';
import { useQueryOf } from './use-query-of.ts';

interface Props {
  label: string;
  /** The query that gave the result. */
  sql: string;
  result: QueryResult;
  spec: ChartSpec;
  /** Gets the clicked mark's row, by column name. */
  onPick?: ((row: Row) => void) | undefined;
}

export function QueryChart({ label, sql, result, spec: { kind, x, y, series }, onPick }: Props) {
  const query = useQueryOf(sql);
  const drawn = useMemo(() => {
    const spec = { kind, x, y, series };
    const found = queryPoints(result, spec, query);
    if ('problem' in found) return found;
    return {
      ...found,
      panels: found.panels.map((panel) => ({ ...panel, options: queryPlot(panel, found, spec) })),
    };
  }, [result, query, kind, x, y, series]);
  if ('problem' in drawn) return <p className="notice">{drawn.problem}</p>;

  const legendOf = (points: QueryPoint[]) =>
    distinct(points, 'series')
      .sort()
      .map((name) => ({ label: shortened(name, 40), color: seriesColor(drawn.series.indexOf(name)) }));
  const pick = ({ row }: QueryPoint) =>
    onPick?.(Object.fromEntries(result.columns.map(({ name }, index) => [name, row[index] ?? null])));
  return (
    <div className="query-chart">
      {drawn.panels.map(({ currency, points, options }) => (
        <Chart
          key={currency}
          label={drawn.panels.length > 1 ? `${label} (${currency})` : label}
          options={options}
          legend={series === undefined ? [] : legendOf(points)}
          onPick={onPick && pick}
        />
      ))}
      {drawn.notes.length > 0 && <p className="muted">{drawn.notes.join(' ')}</p>}
    </div>
  );
}
