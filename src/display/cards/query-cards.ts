/** The cards that draw a query as the SQL screen would. */

import { dayOf } from '../../core/days.ts';
import type { ChartSpec, SavedQuery } from '../../core/journal/entries.ts';
import { fetchesIn } from '../../core/overview/queries.ts';
import type { QueryResult, Row } from '../../core/sql/results.ts';
import { sqlSchema } from '../../core/sql/schema.ts';
import { queryCharts } from '../charts/query-charts.ts';
import type { QueryPoint } from '../charts/query-points.ts';
import { rowOf, rowsOf, sumOf } from '../rows.ts';
import type { Target } from '../text.ts';
import { type Block, type Card, type CardContext, empty, note, notice } from './card.ts';

function chartsOf(
  { slice }: CardContext,
  { label, sql, spec }: { label: string; sql: string; spec: ChartSpec },
  result: QueryResult,
  targetOf: (row: Row) => Target,
): Block[] {
  const drawn = queryCharts(label, result, spec, { sql, tables: sqlSchema(slice.columns) });
  if ('problem' in drawn) return [notice(drawn.problem)];
  return [
    ...drawn.charts.map(
      (chart): Block => ({
        kind: 'chart',
        ...chart,
        targetOf: (point: QueryPoint) => targetOf(rowOf(result, point.row)),
      }),
    ),
    ...(drawn.notes.length > 0 ? [note(drawn.notes.join(' '))] : []),
  ];
}

export const pinnedCard = (context: CardContext, query: SavedQuery, spec: ChartSpec): Card => ({
  id: `pin ${query.id}`,
  title: query.name,
  pinned: query,
  inputs: query,
  async load(ask) {
    const { name, sql } = query;
    const result = await ask(sql);
    const blocks =
      result.rows.length > 0
        ? chartsOf(context, { label: name, sql, spec }, result, () => ({ sql }))
        : [empty('The query gives no rows.')];
    return { sql, blocks, sheets: [[name, sql]] };
  },
});

const FETCH_CHARTS: [id: string, title: string, ChartSpec][] = [
  ['fetch success', 'Fetch success rate', { kind: 'line', x: 'day', y: '% ok', series: 'source' }],
  ['spending', 'Spending', { kind: 'bar', x: 'day', y: 'credits', series: 'source' }],
];

export function fetchCards(context: CardContext): Card[] {
  const sql = `SELECT fetched_at::DATE AS day, source, count(*) AS attempts,
  round(100 * avg((outcome = 'ok')::INTEGER), 1) AS "% ok", sum(cost) AS credits
${fetchesIn(context.slice, context.settings.to)}
GROUP BY ALL ORDER BY day, source`;
  function attemptsOf(row: Row): Target {
    const day = dayOf(Date.parse(String(row.day)));
    return { sql: `SELECT * ${fetchesIn({ from: day, source: String(row.source) }, day)}` };
  }
  return FETCH_CHARTS.map(([id, title, spec]) => ({
    id,
    title,
    inputs: sql,
    async load(ask) {
      const result = await ask(sql);
      if (result.rows.length === 0) return { sql, blocks: [empty('Nothing was fetched in these days.')] };
      if (spec.y === 'credits' && sumOf(rowsOf(result), 'credits') === 0)
        return { sql, blocks: [empty('Nothing was spent in these days.')], sheets: [['Fetches', sql]] };
      return {
        sql,
        blocks: chartsOf(context, { label: title, sql, spec }, result, attemptsOf),
        sheets: [['Fetches', sql]],
      };
    },
  }));
}
