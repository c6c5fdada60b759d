import { type ReactNode, useMemo } from 'react';
import { Link, useNavigate } from 'react-router';
import { dayOf } from '../../core/days.ts';
import { type Grouping, has, movesOf, type Price } from '../../core/overview/queries.ts';
import { type Slice, withAnyStatus } from '../../core/overview/slice.ts';
import {
  marketOf,
  marketTrend,
  mostComeAndGo,
  sameItemsTrend,
  TREND_SERIES,
} from '../../core/overview/trend-queries.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import { Chart } from '../charts/Chart.tsx';
import { useCollection } from '../shared/data.ts';
import { countOf, labelOf } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { MarketNotes } from './MarketNotes.tsx';
import { type TrendPoint, trendPlot } from './trend-plot.ts';
import { rowsOf, useAnswer } from './use-answer.ts';

const METHODS = [
  ['same', 'Same items'],
  ['market', 'The market'],
] as const;

const GROUPINGS = [
  ['category', 'By category'],
  ['source', 'By source'],
] as const;

/** The chosen method, or else the one that suits the items. Undefined until that is known. */
function useMethod(slice: Slice) {
  const [url] = useUrlState<'trend'>();
  const chosen = METHODS.find(([method]) => method === url.trend)?.[0];
  const { result, error, isWorking } = useAnswer(chosen ? null : mostComeAndGo(slice));
  if (chosen || isWorking) return chosen;
  return !error && result?.rows[0]?.[0] ? 'market' : 'same';
}

export function TrendCard({ slice, price, health }: { slice: Slice; price: Price; health: SourceHealth[] }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const [url, update] = useUrlState<'by' | 'trend'>();
  const method = useMethod(slice);
  const isMarket = method === 'market';
  // A source that starts or stops would move a category's median, so the market starts by source.
  const isByCategory = url.by ? url.by === 'category' : !isMarket;
  const by: Grouping = has(slice, 'category') && isByCategory ? 'category' : 'source';
  const sql = (isMarket ? marketTrend : sameItemsTrend)(slice, price, by);
  const [title, words] = [`${labelOf(price.field.name)} trend`, wordsFor(price.field)];

  function showRows({ time, series }: TrendPoint) {
    const rows = isMarket
      ? marketOf(slice, price, by, series, dayOf(time))
      : movesOf({ ...withAnyStatus(slice), to: dayOf(time) }, by, series);
    const { to, state } = sqlLink(id, rows);
    navigate(to, { state });
  }
  const controls = method && (
    <>
      <Select
        bare
        label="Trend of"
        value={method}
        options={METHODS}
        onChange={(trend) => update({ trend })}
      />
      {has(slice, 'category') && (
        <Select
          bare
          label="Trend by"
          value={by}
          options={GROUPINGS}
          onChange={(chosen) => update({ by: chosen })}
        />
      )}
    </>
  );
  return (
    <AnswerCard
      layout="wide"
      title={title}
      sql={sql}
      controls={controls}
      answer={useAnswer(method ? sql : null)}
      none={`No ${words} was listed${isMarket ? ' in a healthy scrape' : ''} in these days.`}
    >
      {(result) => (
        <Trend title={title} result={result} slice={slice} onPick={showRows}>
          {isMarket ? (
            <>
              The market is the median {words} of all that is listed each day, so it also moves when items
              come and go. Same items would compare each item only with itself.
              {slice.view && " Here the view tests each day's values, and not the latest or the status."}
              <MarketNotes health={health} from={slice.from} to={slice.to} mixesSources={by !== 'source'} />
              <NoRate result={result} currency={slice.currency} />
            </>
          ) : (
            <>
              Same items compares each item only with itself, so one that comes or goes is no move. The market
              would show the median {words} of all that is listed each day.
              {slice.view?.status && " The view's test of status is left out here."}
            </>
          )}
        </Trend>
      )}
    </AnswerCard>
  );
}

interface TrendProps {
  title: string;
  result: QueryResult;
  slice: Slice;
  onPick(point: TrendPoint): void;
  children: ReactNode;
}

function Trend({ title, result, slice: { from, to, currency }, onPick, children }: TrendProps) {
  const { options, legend } = useMemo(
    () => trendPlot(result, { from, to, currency }),
    [result, from, to, currency],
  );
  return (
    <>
      <Chart label={title} options={options} legend={legend} onPick={onPick} />
      <p className="muted">
        {children}
        {legend.length === TREND_SERIES && ` At most the ${TREND_SERIES} biggest groups are drawn.`}
      </p>
    </>
  );
}

function NoRate({ result, currency }: { result: QueryResult; currency: string | null }) {
  const most = rowsOf(result).reduce((count, { no_rate }) => Math.max(count, Number(no_rate ?? 0)), 0);
  if (most === 0) return null;
  return (
    <>
      {' '}
      Left out of a day's median: up to {countOf(most, 'price')} with{' '}
      <Link to="/rates">no rate to {currency ?? 'a reporting currency'}</Link>.
    </>
  );
}
