import { dot, lineY, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import type { Slice } from '../../core/overview/slice.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { dayAxis } from '../charts/day-axis.ts';
import { seriesColor } from '../charts/palette.ts';
import { countOf, formatDay, formatPercent } from '../format.ts';
import { rowsOf } from '../rows.ts';
import type { AmountText } from './lists.ts';

export interface TrendPoint {
  time: number;
  series: string;
  /** A series of unit prices has a line for each unit. */
  line: string;
  percent: number;
  items: number;
  /** Empty in a trend of the same items. */
  median: string;
}

/** Draws either trend as the change since each line's first day. */
export function trendPlot(
  result: QueryResult,
  { from, to, currency }: Pick<Slice, 'from' | 'to' | 'currency'>,
  amountText: AmountText,
) {
  const points = rowsOf(result)
    .filter(({ price_index }) => price_index !== null)
    .map(
      (row): TrendPoint => ({
        time: Date.parse(String(row.day)),
        series: String(row.series),
        line: JSON.stringify([row.series, row.unit]),
        percent: Number(row.price_index) - 100,
        items: Number(row.items),
        median: amountText(row.median, currency, row.unit),
      }),
    );
  const latest = new Map(points.map((point) => [point.line, point]));
  const lines = [...latest.keys()];
  const nameOf = ({ series }: TrendPoint) => (series === DEFAULT_SOURCE ? 'All items' : series);
  const color = ({ line }: TrendPoint) => seriesColor(lines.indexOf(line));
  const place = { x: 'time', y: 'percent' };
  const change = ({ percent, median }: TrendPoint) =>
    `${formatPercent(percent)}${median && `, to ${median}`}`;
  const title = (point: TrendPoint) =>
    `${nameOf(point)}: ${change(point)}\n${formatDay(point.time)}, ${countOf(point.items, 'item')}`;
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
      lineY(points, { ...place, z: 'line', stroke: color, strokeWidth: 1.8 }),
      dot([...latest.values()], { ...place, fill: color, r: 2.5 }),
      tip(points, pointer({ ...place, title, maxRadius: 80, lineHeight: 1.3 })),
    ],
  };
  const legend = [...latest.values()].map((point) => ({
    label: `${nameOf(point)} ${change(point)}`,
    color: color(point),
  }));
  return { options, legend };
}
