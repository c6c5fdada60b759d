import { type PlotOptions, ruleY, tickX } from '@observablehq/plot';
import { useMemo } from 'react';
import { DAY } from '../../core/days.ts';
import type { ImportSummary } from '../../core/judge/summary.ts';
import { marginFor, shortened } from '../../display/charts/axes.ts';
import { dayAxis } from '../../display/charts/day-axis.ts';
import { seriesColor } from '../../display/charts/palette.ts';
import { countOf, formatDay } from '../../display/format.ts';
import { Chart } from '../charts/Chart.tsx';

const MOST_SOURCES = 8;
const ROW_HEIGHT = 22;
const AXIS_HEIGHT = 40;

export default function ScrapeTimeline({ sources }: Pick<ImportSummary, 'sources'>) {
  const options = useMemo(() => plotOf(sources.slice(0, MOST_SOURCES)), [sources]);
  return <Chart label="Scrapes by source" options={options} seriesField="name" />;
}

function plotOf(sources: ImportSummary['sources']): PlotOptions {
  const names = sources.map(({ name }) => name);
  const labelOf = (name: string) => shortened(name, 20);
  const marks = sources.flatMap(({ name, days }, index) =>
    days.map(([day, records]) => ({ name, time: day * DAY, records, color: seriesColor(index) })),
  );
  const times = marks.map(({ time }) => time).sort((a, b) => a - b);
  return {
    height: sources.length * ROW_HEIGHT + AXIS_HEIGHT,
    marginTop: 4,
    marginRight: 44,
    marginBottom: AXIS_HEIGHT - 4,
    marginLeft: marginFor(names.map(labelOf)),
    x: { ...dayAxis(times[0] ?? 0, times.at(-1) ?? 0), inset: 6 },
    y: { type: 'band', domain: names, label: null, tickSize: 0, tickFormat: labelOf, padding: 0.25 },
    color: { type: 'identity' },
    marks: [
      ruleY(names, { y: (name) => name, dy: 0, strokeOpacity: 0.15 }),
      tickX(marks, {
        x: 'time',
        y: 'name',
        stroke: 'color',
        strokeWidth: 3,
        tip: true,
        title: ({ time, records }) => `${formatDay(time)}: ${countOf(records, 'record')}`,
      }),
    ],
  };
}
