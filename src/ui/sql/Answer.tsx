import { useMemo } from 'react';
import type { QueryResult } from '../../core/sql/results.ts';
import { useQueryOf } from '../charts/use-query-of.ts';
import { Empty } from '../shared/Empty.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { guessChart } from './chart-guess.ts';
import { ResultChart } from './ResultChart.tsx';
import { ResultTable } from './ResultTable.tsx';
import { CHART_KINDS, chartParams } from './sql-link.ts';

/** A result as a table or a chart, as the URL says. */
export function Answer({ sql, result }: { sql: string; result: QueryResult }) {
  const [{ view, kind: wantedKind, x, y, series }, update] = useUrlState<
    'view' | 'kind' | 'x' | 'y' | 'series'
  >();
  const isChart = view === 'chart';
  const query = useQueryOf(sql);
  const guess = useMemo(() => (isChart ? guessChart(result, query) : undefined), [isChart, result, query]);
  const has = (wanted: string) => result.columns.some(({ name }) => name === wanted);
  const kind = CHART_KINDS.find((known) => known === wantedKind);
  // Axes that were chosen for another query are replaced by a guess.
  const spec =
    kind && x && y && has(x) && has(y) ? { kind, x, y, ...(series && has(series) && { series }) } : guess;
  return (
    <>
      <fieldset className="result-switch" aria-label="Show the result as">
        <button type="button" className="button" aria-pressed={!isChart} onClick={() => update({ view: '' })}>
          Table
        </button>
        <button
          type="button"
          className="button"
          aria-pressed={isChart}
          onClick={() => update({ view: 'chart' })}
        >
          Chart
        </button>
      </fieldset>
      {!isChart && <ResultTable result={result} />}
      {isChart && spec && (
        <ResultChart sql={sql} result={result} spec={spec} onChange={(next) => update(chartParams(next))} />
      )}
      {isChart && !spec && (
        <Empty title="A chart needs a column of numbers">
          <p>
            Add one to the query, such as <code>count(*)</code> or <code>avg(price)</code>.
          </p>
        </Empty>
      )}
    </>
  );
}
