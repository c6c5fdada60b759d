import type { ChartSpec } from '../../core/journal/entries.ts';

export const CHART_KINDS: ChartSpec['kind'][] = ['line', 'bar', 'scatter'];

/** A chart as the SQL screen's URL holds it. */
export const chartParams = (chart: ChartSpec | undefined) => ({
  view: chart ? 'chart' : '',
  kind: chart?.kind ?? '',
  x: chart?.x ?? '',
  y: chart?.y ?? '',
  series: chart?.series ?? '',
});

export const isSameChart = (a: ChartSpec | undefined, b: ChartSpec) =>
  JSON.stringify(chartParams(a)) === JSON.stringify(chartParams(b));

/** Props for a link that opens a query and runs it. Only the app can set `state`, so a pasted URL runs nothing. */
export function sqlLink(collectionId: string, sql: string, chart?: ChartSpec) {
  const params = Object.entries({ q: sql, ...chartParams(chart) }).filter(([, value]) => value);
  return { to: `/c/${collectionId}/sql?${new URLSearchParams(params)}`, state: { run: true } };
}
