import { dot, lineY, type Markish, type PlotOptions, rectX, rectY, ruleY } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import type { ChartSpec } from '../../core/journal/entries.ts';
import { formatDay, formatNumber, formatTime } from '../format.ts';
import { marginFor, shortened } from './axes.ts';
import { dayAxis } from './day-axis.ts';
import { seriesColor } from './palette.ts';
import { distinct, isTemporal, type QueryPoint, type QueryPoints } from './query-points.ts';

const HEIGHT = 280;
const BAR_HEIGHT = 12;
const BAR_GAP = 10;
const FILLED_SHARE = 0.8;
const LABEL_WIDTH = 26;
const MOST_MARKED_POINTS = 60;

/** The plot of one panel of a result. */
export function queryPlot(
  { points, currency }: QueryPoints['panels'][number],
  { xKind, series, isAmount, panels }: QueryPoints,
  spec: ChartSpec,
): PlotOptions {
  const formatX = xKind === 'date' ? formatDay : xKind === 'time' ? formatTime : formatNumber;
  const unit = isAmount ? currency : panels.length > 1 ? `for rows in ${currency}` : '';
  const title = ({ x, exactY, series: name }: QueryPoint) =>
    [
      name,
      `${spec.x}: ${typeof x === 'string' ? x : formatX(x)}`,
      `${spec.y}: ${formatNumber(exactY as `${number}`)} ${unit}`,
    ]
      .join('\n')
      .trim();
  const common = {
    marginTop: 26,
    marginBottom: 36,
    color: { domain: series, range: series.map((_, index) => seriesColor(index)) },
  };
  const amounts = {
    label: unit ? `${spec.y} (${unit})` : spec.y,
    labelArrow: 'none',
    grid: true,
    nice: true,
    tickFormat: formatNumber,
    // On an axis from 0 to 0, a bar of nothing would fill the chart.
    ...(points.every(({ y }) => y === 0) && { domain: [0, 1] }),
  } as const;
  const categories = distinct(points, 'x').filter((x) => typeof x === 'string');
  const named = { domain: categories, label: null, tickFormat: (x: string) => shortened(x, LABEL_WIDTH) };
  const told = { title, tip: { lineHeight: 1.3 } };
  const namesWidth = marginFor(categories.map(named.tickFormat));

  if (categories.length > 0 && spec.kind === 'bar') {
    const { count, edges } = lanesOf(points, ({ x }) => categories.indexOf(String(x)), 1);
    const [y1, y2] = edges;
    return {
      ...common,
      height: common.marginTop + common.marginBottom + categories.length * (BAR_GAP + count * BAR_HEIGHT),
      marginLeft: namesWidth,
      x: { ...amounts, tickSpacing: 110 },
      y: {
        domain: [categories.length - 0.5, -0.5],
        ticks: [...categories.keys()],
        tickFormat: (index: number) => named.tickFormat(categories[index] ?? ''),
        tickSize: 0,
      },
      marks: [rectX(points, { x: 'y', y1, y2, fill: 'series', ...told })],
    };
  }
  const slanted = categories.length > 0 ? namesWidth * Math.SQRT1_2 : 0;
  return {
    ...common,
    height: HEIGHT + slanted,
    marginBottom: common.marginBottom + slanted,
    marginLeft: Math.max(
      slanted,
      marginFor(spec.kind === 'bar' ? stackedEnds(points) : distinct(points, 'y')),
    ),
    x:
      categories.length > 0
        ? { ...named, type: 'point', tickRotate: -45 }
        : isTemporal(xKind)
          ? timeAxis(points, xKind === 'date')
          : { type: 'linear', label: spec.x, labelArrow: 'none', tickFormat: formatNumber, inset: 6 },
    y: { ...amounts, ticks: 5 },
    marks: marksOf(points, spec.kind, isTemporal(xKind) ? DAY : 1, told),
  };
}

function timeAxis(points: QueryPoint[], areDates: boolean): PlotOptions['x'] {
  const times = distinct(points, 'x')
    .map(Number)
    .sort((a, b) => a - b);
  const ticks = areDates ? dayAxis(times[0] ?? 0, times.at(-1) ?? 0).ticks : undefined;
  return { type: 'utc', ticks, label: null, inset: 6 };
}

function marksOf(points: QueryPoint[], kind: ChartSpec['kind'], unit: number, told: object): Markish[] {
  const at = { x: 'x', y: 'y' };
  if (kind === 'scatter') return [dot(points, { ...at, fill: 'series', fillOpacity: 0.7, ...told })];
  const ordered = points.toSorted((a, b) => (typeof a.x === 'number' ? a.x - Number(b.x) : 0));
  if (kind === 'bar') {
    const [x1, x2] = lanesOf(points, ({ x }) => Number(x), leastGap(ordered) ?? unit).edges;
    return [rectY(points, { x1, x2, y: 'y', fill: 'series', ...told }), ruleY([0])];
  }
  return [
    dot(points.length <= MOST_MARKED_POINTS ? points : [], { ...at, r: 2.5, fill: 'series' }),
    lineY(ordered, { ...at, z: 'series', stroke: 'series', strokeWidth: 1.8, ...told }),
  ];
}

function leastGap(ordered: QueryPoint[]): number | undefined {
  const places = distinct(ordered, 'x').map(Number);
  const gaps = places.slice(1).map((place, index) => place - (places[index] ?? place));
  return gaps.length > 0 ? Math.min(...gaps) : undefined;
}

/** Series that meet at one place stand side by side, since a sum of prices or averages means nothing. */
function lanesOf(points: QueryPoint[], placeOf: (point: QueryPoint) => number, room: number) {
  const lanes = distinct(points, 'x').length < points.length ? distinct(points, 'series').sort() : [];
  const count = Math.max(1, lanes.length);
  const edge = (side: number) => (point: QueryPoint) => {
    const lane = Math.max(0, lanes.indexOf(point.series));
    return placeOf(point) + FILLED_SHARE * room * ((lane + side) / count - 0.5);
  };
  return { count, edges: [edge(0), edge(1)] };
}

/** How far the bars reach, up and down. Rows that share a place and a series are stacked. */
function stackedEnds(points: QueryPoint[]): number[] {
  const ends = new Map<string, number>();
  for (const { x, y, series } of points) {
    const stack = `${x} ${y < 0} ${series}`;
    ends.set(stack, (ends.get(stack) ?? 0) + y);
  }
  return [0, ...ends.values()];
}
