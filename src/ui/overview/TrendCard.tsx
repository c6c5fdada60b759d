import { dot, lineY, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { DAY, dayOf } from '../../core/days.ts';
import { type Grouping, has, movesOf, priceTrend, TREND_SERIES } from '../../core/overview/queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { Chart } from '../charts/Chart.tsx';
import { dayAxis } from '../charts/day-axis.ts';
import { seriesColor } from '../charts/palette.ts';
import { useCollection } from '../shared/data.ts';
import { countOf, formatDay, formatPercent } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

interface Point {
  time: number;
  series: string;
  percent: number;
  items: number;
}

export function TrendCard({ slice }: { slice: Slice }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const [url, update] = useUrlState<'by'>();
  const by: Grouping = has(slice, 'category') && url.by !== 'source' ? 'category' : 'source';
  const sql = priceTrend(slice, by);

  function showMoves({ time, series }: Point) {
    const { to, state } = sqlLink(id, movesOf({ ...slice, to: dayOf(time) }, by, series));
    navigate(to, { state });
  }
  const grouping = has(slice, 'category') && (
    <Select
      bare
      label="Trend by"
      value={by}
      options={[
        ['category', 'By category'],
        ['source', 'By source'],
      ]}
      onChange={(chosen) => update({ by: chosen })}
    />
  );
  return (
    <AnswerCard
      layout="wide"
      title="Price trend"
      sql={sql}
      controls={grouping}
      answer={useAnswer(sql)}
      none="There are no prices in these days."
    >
      {(result) => <Trend result={result} from={slice.from} to={slice.to} onPick={showMoves} />}
    </AnswerCard>
  );
}

function Trend({
  result,
  from,
  to,
  onPick,
}: {
  result: QueryResult;
  from: number;
  to: number;
  onPick(point: Point): void;
}) {
  const { options, legend } = useMemo(() => trendPlot(result, from, to), [result, from, to]);
  return (
    <>
      <Chart label="Price trend" options={options} legend={legend} onPick={onPick} />
      <p className="muted">
        Each item is compared only with itself, so one that comes or goes is no price move.
        {legend.length === TREND_SERIES && ` At most the ${TREND_SERIES} biggest groups are drawn.`}
      </p>
    </>
  );
}

function trendPlot(result: QueryResult, from: number, to: number) {
  const points = rowsOf(result).map(
    (row): Point => ({
      time: Date.parse(String(row.day)),
      series: String(row.series),
      percent: Number(row.price_index) - 100,
      items: Number(row.items),
    }),
  );
  const latest = new Map(points.map((point) => [point.series, point]));
  const names = [...latest.keys()];
  const color = ({ series }: Point) => seriesColor(names.indexOf(series));
  const place = { x: 'time', y: 'percent' };
  const title = ({ series, percent, time, items }: Point) =>
    `${series}: ${formatPercent(percent)}\n${formatDay(time)}, ${countOf(items, 'item')}`;
  const options: PlotOptions = {
    height: 250,
    marginLeft: 52,
    x: dayAxis(from * DAY, to * DAY),
    y: { grid: true, ticks: 5, tickFormat: formatPercent, label: null, inset: 6, nice: true },
    color: { type: 'identity' },
    marks: [
      ruleY([0], { strokeOpacity: 0.5 }),
      // Keeps an axis around a trend that is flat.
      ruleY([-1, 1], { strokeOpacity: 0 }),
      lineY(points, { ...place, z: 'series', stroke: color, strokeWidth: 1.8 }),
      dot([...latest.values()], { ...place, fill: color, r: 2.5 }),
      tip(points, pointer({ ...place, title, maxRadius: 80, lineHeight: 1.3 })),
    ],
  };
  const legend = [...latest.values()].map((point) => ({
    label: `${point.series} ${formatPercent(point.percent)}`,
    color: color(point),
  }));
  return { options, legend };
}
