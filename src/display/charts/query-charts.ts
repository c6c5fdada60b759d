import type { ChartSpec } from '../../core/journal/entries.ts';
import type { Query } from '../../core/sql/column-currency.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { shortened } from './axes.ts';
import { seriesColor } from './palette.ts';
import { queryPlot } from './query-plot.ts';
import { distinct, type QueryPoint, queryPoints } from './query-points.ts';

/** The charts of a result, one for each currency, or why it cannot be drawn. */
export function queryCharts(label: string, result: QueryResult, spec: ChartSpec, query: Query) {
  const found = queryPoints(result, spec, query);
  if ('problem' in found) return found;
  const legendOf = (points: QueryPoint[]) =>
    distinct(points, 'series')
      .sort()
      .map((name) => ({ label: shortened(name, 40), color: seriesColor(found.series.indexOf(name)) }));
  const charts = found.panels.map((panel) => ({
    label: found.panels.length > 1 ? `${label} (${panel.currency})` : label,
    options: queryPlot(panel, found, spec),
    legend: spec.series === undefined ? [] : legendOf(panel.points),
  }));
  return { charts, notes: found.notes };
}
