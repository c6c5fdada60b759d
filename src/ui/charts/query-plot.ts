import { barX, dot, lineY, type Markish, type PlotOptions, rectY, ruleX, ruleY } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import type { ChartSpec } from '../../core/journal/entries.ts';
import { formatDay, formatNumber, formatTime } from '../shared/format.ts';
import { marginFor, shortened } from './axes.ts';
import { seriesColor } from './palette.ts';
import { distinct, isTemporal, type QueryPoint, type QueryPoints } from './query-points.ts';

const HEIGHT = 280;
const BAR_HEIGHT = 22;
const LABEL_WIDTH = 22;
const MOST_MARKED_POINTS = 60;

/** The plot of one panel of a result. */
export function queryPlot(
  { points, currency }: QueryPoints['panels'][number],
  { xKind, series }: QueryPoints,
  spec: ChartSpec,
): PlotOptions {
  const formatX = xKind === 'date' ? formatDay : xKind === 'time' ? formatTime : formatNumber;
  const title = ({ x, y, series: name }: QueryPoint) =>
    [
      name,
      `${spec.x}: ${typeof x === 'string' ? x : formatX(x)}`,
      `${spec.y}: ${formatNumber(y)} ${currency}`,
    ]
      .join('\n')
      .trim();
  const told = { title, tip: { lineHeight: 1.3 } };
  const common = {
    marginTop: 26,
    marginBottom: 36,
    color: { domain: series, range: series.map((_, index) => seriesColor(index)) },
  };
  const amounts = {
    label: currency ? `${spec.y} (${currency})` : spec.y,
    labelArrow: 'none',
    grid: true,
    nice: true,
    tickFormat: formatNumber,
  } as const;
  const categories = distinct(points, 'x').filter((x) => typeof x === 'string');
  const named = { domain: categories, label: null, tickFormat: (x: string) => shortened(x, LABEL_WIDTH) };
  const namesWidth = marginFor(categories.map(named.tickFormat));

  if (categories.length > 0 && spec.kind === 'bar') {
    return {
      ...common,
      height: common.marginTop + common.marginBottom + categories.length * BAR_HEIGHT,
      marginLeft: namesWidth,
      x: { ...amounts, tickSpacing: 110 },
      y: { ...named, type: 'band', tickSize: 0 },
      marks: [barX(points, { x: 'y', y: 'x', fill: 'series', ...told }), ruleX([0])],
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
          ? { type: 'utc', label: null, inset: 6 }
          : { type: 'linear', label: spec.x, labelArrow: 'none', inset: 6 },
    y: { ...amounts, ticks: 5 },
    marks: marksOf(points, spec.kind, isTemporal(xKind) ? DAY : 1, told),
  };
}

function marksOf(points: QueryPoint[], kind: ChartSpec['kind'], unit: number, told: object): Markish[] {
  const at = { x: 'x', y: 'y' };
  if (kind === 'scatter') return [dot(points, { ...at, fill: 'series', fillOpacity: 0.7, ...told })];
  const ordered = points.toSorted((a, b) => (typeof a.x === 'number' ? a.x - Number(b.x) : 0));
  if (kind === 'bar') {
    const half = 0.42 * (leastGap(ordered) ?? unit);
    const [x1, x2] = [-half, half].map((side) => (point: QueryPoint) => Number(point.x) + side);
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

/** How far the bars reach, up and down, once stacked. */
function stackedEnds(points: QueryPoint[]): number[] {
  const ends = new Map<string, number>();
  for (const { x, y } of points) ends.set(`${x} ${y < 0}`, (ends.get(`${x} ${y < 0}`) ?? 0) + y);
  return [0, ...ends.values()];
}
