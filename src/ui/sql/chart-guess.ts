import type { ChartSpec } from '../../core/journal/entries.ts';
import { currencyOfColumn, type Query } from '../../core/sql/column-currency.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { SERIES_COLORS } from '../../display/charts/palette.ts';
import { isNumeric, isTemporal } from '../../display/charts/query-points.ts';

/** Numbers and texts that say which row it is, and nothing about it. */
const IDENTIFIER = /(^|_)(id|hash|currency)$|^raw_/;

/** Lines over time, else bars by name, else one number against another. Undefined with nothing to measure. */
export function guessChart({ columns, rows }: QueryResult, query: Query): ChartSpec | undefined {
  const described = columns
    .map((column, index) => ({ ...column, variety: new Set(rows.map((row) => row[index])).size }))
    .sort((a, b) => Number(IDENTIFIER.test(a.name)) - Number(IDENTIFIER.test(b.name)));
  const numbers = described.filter(({ kind }) => isNumeric(kind));
  const texts = described.filter(({ kind }) => kind === 'text' || kind === 'boolean');
  const time = described.find(({ kind, variety }) => isTemporal(kind) && variety > 1);
  const name =
    texts.find(({ variety }) => variety === rows.length) ??
    texts.find(({ variety }) => variety > SERIES_COLORS);
  const x = time ?? name ?? texts[0] ?? described.find(({ kind }) => isTemporal(kind)) ?? numbers[0];
  const y = numbers.find((column) => column !== x) ?? numbers[0];
  if (!x || !y) return undefined;

  // Converted amounts share one panel, so the currencies that they came from can tell their series apart.
  const hasPanels = currencyOfColumn(y.name, columns, query).column !== undefined;
  const series =
    x.variety < rows.length
      ? texts.find(
          (column) =>
            column !== x &&
            column.variety > 1 &&
            column.variety <= SERIES_COLORS &&
            (!IDENTIFIER.test(column.name) || (!hasPanels && column.name.endsWith('currency'))),
        )
      : undefined;
  const hasOneValueEach = x.variety * (series?.variety ?? 1) >= rows.length;
  const kind = texts.includes(x) ? 'bar' : time && hasOneValueEach ? 'line' : 'scatter';
  return { kind, x: x.name, y: y.name, ...(series && { series: series.name }) };
}
