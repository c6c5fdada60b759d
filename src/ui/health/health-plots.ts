import { type PlotOptions, pointer, pointerX, rect, rectY, tip } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import { colorOf, noteOn } from '../../display/cards/health.ts';
import { shortened } from '../../display/charts/axes.ts';
import { dayAxis } from '../../display/charts/day-axis.ts';
import { formatDay, formatNumber, formatShare } from '../../display/format.ts';

const MARGIN = 120;
const ROW_HEIGHT = 22;

const acrossDay = {
  x1: ({ day }: { day: number }) => (day - 0.44) * DAY,
  x2: ({ day }: { day: number }) => (day + 0.44) * DAY,
};
const onDay = ({ day }: { day: number }) => day * DAY;
const axisOver = (days: SourceDay[]) => dayAxis((days[0]?.day ?? 0) * DAY, (days.at(-1)?.day ?? 0) * DAY);

export const countPlot = (days: SourceDay[]): PlotOptions => ({
  height: 170,
  marginLeft: MARGIN,
  x: axisOver(days),
  y: {
    grid: true,
    ticks: 4,
    tickFormat: (items: number) => (Number.isInteger(items) ? formatNumber(items) : ''),
    label: null,
  },
  color: { type: 'identity' },
  opacity: { type: 'identity' },
  marks: [
    rectY(days, {
      ...acrossDay,
      y1: 0,
      y2: 'items',
      fill: colorOf,
      fillOpacity: ({ faults }) => (faults.length > 0 ? 1 : 0.45),
    }),
    tip(days, pointerX({ x: onDay, y: 'items', title: noteOn, lineHeight: 1.3 })),
  ],
});

/** A row for each field, in which a day's bar is as tall as the share of records that fill it. */
export function coveragePlot(days: SourceDay[]): PlotOptions {
  const fields = [...new Set(days.flatMap(({ coverage }) => [...coverage.keys()]))];
  const cells = days.flatMap(({ day, coverage, faults }) =>
    [...coverage].map(([field, share]) => ({
      day,
      share,
      row: fields.indexOf(field),
      isFault: faults.some((fault) => fault.kind === 'empty' && fault.field === field),
      note: `${field}: ${formatShare(share)} filled\n${formatDay(day * DAY)}`,
    })),
  );
  const bar = { ...acrossDay, y1: ({ row }: { row: number }) => row + 0.38 };
  return {
    height: 54 + ROW_HEIGHT * fields.length,
    marginTop: 20,
    marginLeft: MARGIN,
    x: axisOver(days),
    y: {
      domain: [fields.length - 0.5, -0.5],
      ticks: [...fields.keys()],
      tickFormat: (row: number) => shortened(fields[row] ?? '', 16),
      tickSize: 0,
      label: null,
    },
    color: { type: 'identity' },
    marks: [
      rect(cells, {
        ...bar,
        y2: ({ row }) => row - 0.38,
        fill: ({ isFault }) => (isFault ? 'var(--bad)' : 'var(--soft-line)'),
      }),
      rect(cells, {
        ...bar,
        y2: ({ row, share }) => row + 0.38 - 0.76 * share,
        fill: 'var(--accent)',
        fillOpacity: 0.55,
      }),
      tip(cells, pointer({ x: onDay, y: 'row', title: 'note', lineHeight: 1.3 })),
    ],
  };
}
