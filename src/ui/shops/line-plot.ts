import { dot, lineY, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import type { Period } from '../../core/comparison/period.ts';
import { DAY } from '../../core/days.ts';
import { dayAxis } from '../../display/charts/day-axis.ts';
import { seriesColor } from '../../display/charts/palette.ts';
import { formatDay } from '../../display/format.ts';

export interface Point {
  time: number;
  series: string;
  value: number;
  /** What its tip says, above the date. */
  text: string;
}

/** A line for each series, around a level that means no difference. */
export function linePlot(
  points: readonly Point[],
  { from, to }: Pick<Period, 'from' | 'to'>,
  { level, tickFormat }: { level: number; tickFormat(value: number): string },
) {
  const latest = new Map(points.map((point) => [point.series, point]));
  const series = [...latest.keys()];
  const color = (point: Point) => seriesColor(series.indexOf(point.series));
  const place = { x: 'time', y: 'value' };
  const title = ({ text, time }: Point) => `${text}\n${formatDay(time)}`;
  const options: PlotOptions = {
    height: 250,
    marginLeft: 52,
    x: dayAxis(from * DAY, to * DAY),
    y: { grid: true, ticks: 5, tickFormat, label: null, inset: 6, nice: true },
    color: { type: 'identity' },
    marks: [
      ruleY([level], { strokeOpacity: 0.5 }),
      // Keeps an axis around a line that is flat.
      ruleY([level - 1, level + 1], { strokeOpacity: 0 }),
      lineY(points, { ...place, z: 'series', stroke: color, strokeWidth: 1.8 }),
      dot([...latest.values()], { ...place, fill: color, r: 2.5 }),
      tip(points, pointer({ ...place, title, maxRadius: 80, lineHeight: 1.3 })),
    ],
  };
  return { options, ends: [...latest.values()].map((point) => ({ point, color: color(point) })) };
}

export const STEP_NOTES = {
  day: '',
  week: ' Each point is the last scrape of a week.',
  month: ' Each point is the last scrape of a month.',
};
