import type { ChartSpec } from '../../core/journal/entries.ts';
import { type ColumnCurrency, currencyOfColumn, type Query } from '../../core/sql/column-currency.ts';
import type { Cell, QueryResult, ResultColumn } from '../../core/sql/results.ts';
import { countOf, formatNumber } from '../format.ts';
import { SERIES_COLORS } from './palette.ts';

const MAX_POINTS = { line: 20_000, bar: 2000, scatter: 5000 };
const MAX_CATEGORIES = 30;
const MAX_CURRENCIES = 4;

export interface QueryPoint {
  /** Text on an axis of categories; else a number, or a time in milliseconds. */
  x: number | string;
  y: number;
  /** As the query gave it, with every digit. */
  exactY: string;
  series: string;
  currency: string;
  row: Cell[];
}

export interface QueryPoints {
  xKind: ResultColumn['kind'];
  series: string[];
  /** Whether a panel's currency is that of its values, and not only that of their rows. */
  isAmount: boolean;
  /** One for each currency, since amounts in different ones cannot share an axis. */
  panels: { currency: string; points: QueryPoint[] }[];
  /** What is left out, or may mislead. */
  notes: string[];
}

export const isNumeric = (kind: ResultColumn['kind']) => kind === 'number' || kind === 'decimal';
export const isTemporal = (kind: ResultColumn['kind']) => kind === 'time' || kind === 'date';

/** Why a result with these columns cannot be drawn so, if it cannot. */
export function misfitOf(columns: ResultColumn[], { x, y, series }: ChartSpec): string | undefined {
  const named = (wanted: string) => columns.find(({ name }) => name === wanted);
  const missing = [x, y, series].find((name) => name !== undefined && !named(name));
  if (missing !== undefined) return `The result has no column "${missing}".`;
  return isNumeric(named(y)?.kind ?? 'other') ? undefined : `The column "${y}" does not hold numbers.`;
}

/** What a chart draws of a result, or why it cannot be drawn. */
export function queryPoints(
  result: QueryResult,
  spec: ChartSpec,
  query: Query,
): QueryPoints | { problem: string } {
  const problem = misfitOf(result.columns, spec);
  if (problem) return { problem };

  const xKind = axisKindOf(result, spec.x);
  const currency = currencyOfColumn(spec.y, result.columns, query);
  const { points, notes } = withinLimits(pointsOf(result, spec, xKind, currency), spec);
  if (result.truncated) notes.unshift(`Only the first ${countOf(result.rows.length, 'row')} were read.`);
  if (points.length === 0) return { problem: `No row has both "${spec.x}" and "${spec.y}".` };
  if (spec.kind !== 'scatter' && hasRepeats(points)) {
    notes.push(`Some rows share a value of "${spec.x}". Group them in the query, or choose a series.`);
  }
  return {
    xKind,
    isAmount: currency.isAmount,
    series: distinct(points, 'series').sort(),
    panels: distinct(points, 'currency')
      .sort()
      .map((currency) => ({ currency, points: points.filter((point) => point.currency === currency) })),
    notes,
  };
}

/** Integers past 2^53 are ids, which a numeric axis would round into one another. */
function axisKindOf({ columns, rows }: QueryResult, name: string): ResultColumn['kind'] {
  const index = columns.findIndex((column) => column.name === name);
  const kind = columns[index]?.kind ?? 'other';
  return kind === 'number' && rows.some((row) => typeof row[index] === 'string') ? 'text' : kind;
}

function pointsOf(
  { columns, rows }: QueryResult,
  spec: ChartSpec,
  xKind: ResultColumn['kind'],
  { code = '', column: currencyName }: ColumnCurrency,
) {
  const names = columns.map(({ name }) => name);
  // A bar for each currency keeps them apart as it is.
  const isApart = spec.kind === 'bar' && spec.x === currencyName;
  const [x = -1, y = -1, series = -1, currency = -1] = [
    spec.x,
    spec.y,
    spec.series,
    isApart ? undefined : currencyName,
  ].map((wanted) => (wanted === undefined ? -1 : names.indexOf(wanted)));
  // In the legend of a chart in euros, a bare "GBP" would read as the unit.
  const prefix = code && spec.series?.endsWith('currency') ? 'from ' : '';
  return rows.map(
    (row): QueryPoint => ({
      x: positionOf(row[x], xKind),
      y: Number(row[y] ?? Number.NaN),
      exactY: String(row[y]),
      series: series === -1 ? '' : prefix + labelOf(row[series]),
      currency: currency === -1 ? code : String(row[currency] ?? 'no currency'),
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
