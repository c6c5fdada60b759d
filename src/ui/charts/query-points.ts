import type { ChartSpec } from '../../core/journal/entries.ts';
import type { Cell, QueryResult, ResultColumn } from '../../core/sql/results.ts';
import { countOf, formatNumber } from '../shared/format.ts';
import { SERIES_COLORS } from './palette.ts';

const MAX_POINTS = { line: 20_000, bar: 2000, scatter: 5000 };
const MAX_CATEGORIES = 30;
const MAX_CURRENCIES = 4;

export interface QueryPoint {
  /** Text on an axis of categories; else a number, or a time in milliseconds. */
  x: number | string;
  y: number;
  series: string;
  currency: string;
  row: Cell[];
}

export interface QueryPoints {
  xKind: ResultColumn['kind'];
  series: string[];
  /** One for each currency, since amounts in different ones cannot share an axis. */
  panels: { currency: string; points: QueryPoint[] }[];
  /** What is left out, or may mislead. */
  notes: string[];
}

export const isNumeric = (kind: ResultColumn['kind']) => kind === 'number' || kind === 'decimal';
export const isTemporal = (kind: ResultColumn['kind']) => kind === 'time' || kind === 'date';

/** What a chart draws of a result, or why it cannot be drawn. */
export function queryPoints(result: QueryResult, spec: ChartSpec): QueryPoints | { problem: string } {
  const named = (wanted: string | undefined) => result.columns.find(({ name }) => name === wanted);
  const [x, y] = [named(spec.x), named(spec.y)];
  const missing = [spec.x, spec.y, spec.series].find((name) => name !== undefined && !named(name));
  if (!x || !y || missing !== undefined) return { problem: `The result has no column "${missing}".` };
  if (!isNumeric(y.kind)) return { problem: `The column "${y.name}" does not hold numbers.` };

  const { points, notes } = withinLimits(pointsOf(result, spec, x.kind), spec);
  if (result.truncated) notes.unshift(`Only the first ${countOf(result.rows.length, 'row')} were read.`);
  if (points.length === 0) return { problem: `No row has both "${x.name}" and "${y.name}".` };
  if (spec.kind !== 'scatter' && hasRepeats(points)) {
    notes.push(`Some rows share a value of "${x.name}". Group them in the query, or choose a series.`);
  }
  return {
    xKind: x.kind,
    series: distinct(points, 'series').sort(),
    panels: distinct(points, 'currency')
      .sort()
      .map((currency) => ({ currency, points: points.filter((point) => point.currency === currency) })),
    notes,
  };
}

function pointsOf({ columns, rows }: QueryResult, spec: ChartSpec, xKind: ResultColumn['kind']) {
  const names = columns.map(({ name }) => name);
  const currencyName =
    [`${spec.y}_currency`, 'currency'].find((name) => names.includes(name)) ??
    names.find((name) => name.endsWith('_currency'));
  // A bar for each currency keeps them apart as it is.
  const isApart = spec.kind === 'bar' && spec.x === currencyName;
  const [x = -1, y = -1, series = -1, currency = -1] = [
    spec.x,
    spec.y,
    spec.series,
    isApart ? undefined : currencyName,
  ].map((wanted) => (wanted === undefined ? -1 : names.indexOf(wanted)));
  return rows.map(
    (row): QueryPoint => ({
      x: positionOf(row[x], xKind),
      y: Number(row[y] ?? Number.NaN),
      series: series === -1 ? '' : labelOf(row[series]),
      currency: currency === -1 ? '' : String(row[currency] ?? 'no currency'),
      row,
    }),
  );
}

function positionOf(cell: Cell | undefined, kind: ResultColumn['kind']): number | string {
  if (isTemporal(kind)) return Date.parse(String(cell));
  return isNumeric(kind) ? Number(cell ?? Number.NaN) : labelOf(cell);
}

const labelOf = (cell: Cell | undefined) => (typeof cell === 'object' ? JSON.stringify(cell) : String(cell));

function withinLimits(all: QueryPoint[], spec: ChartSpec) {
  const notes: string[] = [];
  let points = all.filter(({ x, y }) => Number.isFinite(y) && (typeof x === 'string' || Number.isFinite(x)));
  if (points.length < all.length) {
    notes.push(`Left out: ${countOf(all.length - points.length, 'row')} with no "${spec.x}" or "${spec.y}".`);
  }
  const noteCut = (kept: number, total: number, what: string) =>
    notes.push(`Showing the first ${formatNumber(kept)} of ${formatNumber(total)} ${what}.`);
  function limit(part: 'currency' | 'series' | 'x', most: number, what: string) {
    const values = distinct(points, part);
    if (values.length <= most) return;
    const kept = new Set(values.slice(0, most));
    points = points.filter((point) => kept.has(point[part]));
    noteCut(most, values.length, what);
  }
  limit('currency', MAX_CURRENCIES, 'currencies');
  limit('series', SERIES_COLORS, 'series');
  if (typeof points[0]?.x === 'string') limit('x', MAX_CATEGORIES, `values of "${spec.x}"`);
  const most = MAX_POINTS[spec.kind];
  if (points.length > most) noteCut(most, points.length, 'rows');
  return { points: points.slice(0, most), notes };
}

/** In the order of the result. */
export const distinct = <Part extends keyof QueryPoint>(points: QueryPoint[], part: Part) => [
  ...new Set(points.map((point) => point[part])),
];

const hasRepeats = (points: QueryPoint[]) =>
  new Set(points.map(({ x, series, currency }) => JSON.stringify([x, series, currency]))).size <
  points.length;
