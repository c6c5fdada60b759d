/** The SQL behind Explore: a figure of one field, by another, now or over time. */
import type { ChartSpec } from '../journal/entries.ts';
import type { Column } from '../recipe/columns.ts';
import { MONEY_TYPE } from '../sql/declaration.ts';
import { quoted } from '../sql/quoted.ts';
import { listedEach, STEPS, type Step } from './listed.ts';
import { converted, currencyColumnOf, IS_LISTED, medianOf, text, unitIn, where } from './queries.ts';
import type { Scope } from './slice.ts';

export const MEASURES = ['median', 'mean', 'count'] as const;
export const PERIODS = ['now', 'ever', ...STEPS] as const;

export interface Question {
  measure: (typeof MEASURES)[number];
  /** With none, items are counted. */
  field: Column | undefined;
  by: Column | undefined;
  /** Where the ranges of `by` meet, in ascending order. With none, each value is a group. */
  edges: readonly number[];
  period: (typeof PERIODS)[number];
}

/** Not a field, but it groups like one. */
export const SOURCE: Column = { name: 'source', type: 'text', tracked: true };

export const isQuantity = ({ type }: Column) => type === 'money' || type === 'number';
export const isOverTime = (period: Question['period']): period is Step =>
  period !== 'now' && period !== 'ever';

/** The result's counts of items that are not in the figure. */
export const LEFT_OUT = ['no_value', 'suspect', 'no_rate'] as const;

const NO_VALUE = 'No value';

/** For groups such as "1 room" and "2 rooms", if all are so. */
const BY_LEADING_NUMBER = `CASE WHEN bool_and(labelled.label SIMILAR TO '\\W*\\d+ .*|${NO_VALUE}') OVER ()
  THEN TRY_CAST(regexp_extract(labelled.label, '\\d+') AS DOUBLE) END`;

function rowsFor(scope: Scope, period: Question['period']): string {
  if (isOverTime(period)) return listedEach(period, scope);
  const isLive = period === 'now' && scope.view?.status === undefined;
  return `WITH listed AS (
SELECT *, last_seen::DATE AS day, item_id IN (SELECT item_id FROM history WHERE valid_to IS NULL AND suspect) AS suspect
FROM items${where(scope, isLive && IS_LISTED)}
)`;
}

/** Other amounts are often computed from the followed one, so none is believed while that is suspect. */
const valueIn = (field: Column, { currency }: Scope) =>
  field.type === 'money'
    ? `CASE WHEN NOT suspect THEN ${converted('listed', field, currency, 'day')} END`
    : `listed.${quoted(field.name)}`;

/** One row, for `edgesFor`. */
export const spreadOf = (scope: Scope, field: Column) => `${rowsFor(scope, 'ever')}
SELECT count(DISTINCT value) AS distinct_values, quantile_disc(value, 0.02) AS low, quantile_disc(value, 0.98) AS high,
  min(value) AS least, max(value) AS most
FROM (SELECT (${valueIn(field, scope)})::DOUBLE AS value FROM listed)`;

export const commonestCurrency = (field: Column) =>
  `SELECT ${currencyColumnOf(field)} AS code FROM items WHERE ${quoted(field.name)} IS NOT NULL
GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1`;

export type Spread = Record<'distinct_values' | 'low' | 'high' | 'least' | 'most', number>;

/** Round numbers that cut the values into at most this many ranges, or none if there are no more values than that. */
export function edgesFor(spread: Spread, groups: number): number[] {
  if (spread.distinct_values <= groups) return [];
  const [low, high] = spread.high > spread.low ? [spread.low, spread.high] : [spread.least, spread.most];
  const narrowest = (high - low) / (groups - 1);
  const power = 10 ** Math.floor(Math.log10(narrowest));
  const width = power * ([1, 2, 5].find((factor) => factor * power >= narrowest) ?? 10);
  const first = Math.floor(low / width) + 1;
  const edges = Array.from({ length: groups - 1 }, (_, index) =>
    Number(((first + index) * width).toPrecision(15)),
  );
  return [...new Set(edges)].filter((edge) => edge <= high);
}

/** SQL for the name of the group whose value is `grouped`. */
function groupOf(by: Column, edges: readonly number[]): string {
  if (edges.length > 0) {
    const shown = edges.map((edge) => edge.toLocaleString('en', { maximumFractionDigits: 20 }));
    const ranges = edges.map(
      (edge, index) =>
        `WHEN grouped < ${edge} THEN '${index === 0 ? 'Under' : `${shown[index - 1]} to under`} ${shown[index]}'`,
    );
    return ['CASE', ...ranges, `WHEN grouped IS NOT NULL THEN '${shown.at(-1)} or more' END`].join('\n    ');
  }
  if (isQuantity(by)) return `regexp_replace(grouped::DOUBLE::VARCHAR, '\\.0$', '')`;
  if (by.type === 'time') return `strftime(grouped, '%Y-%m')`;
  if (by.type !== 'stock' && by.type !== 'boolean') return 'grouped';
  const [yes, no] = by.type === 'stock' ? ['In stock', 'Out of stock'] : ['Yes', 'No'];
  return `CASE grouped WHEN true THEN '${yes}' WHEN false THEN '${no}' END`;
}

function figureOf({ measure, field }: Question): string {
  if (!field || measure === 'count') return 'count(value)::INTEGER';
  if (field.type !== 'money') return `round(${measure === 'mean' ? 'avg' : 'median'}(value), 10)`;
  return measure === 'mean' ? `avg(value)::${MONEY_TYPE}` : medianOf('value');
}

/** The query, the chart of its result, and the names of the result's columns that depend on the question. */
export function explore(scope: Scope, question: Question) {
  const { field, by, edges, period } = question;
  const isCount = !field || question.measure === 'count';
  const figure = isCount ? 'count' : `${question.measure}_${field.name}`;
  const isMoney = !isCount && field.type === 'money';
  const isTaken = (name: string) => [figure, 'items', 'currency', ...LEFT_OUT].includes(name.toLowerCase());
  const group = !by ? 'group' : isTaken(by.name) ? `by_${by.name}` : by.name;

  const label = by ? `coalesce(${groupOf(by, edges)}, '${NO_VALUE}')` : `'All items'`;
  const unit = [isCount ? undefined : field, by]
    .map((one) => one && unitIn(scope.columns, one))
    .find(Boolean);
  const isPerUnit = unit !== undefined && by !== unit;
  const value = !field ? '1' : isCount ? `listed.${quoted(field.name)}` : valueIn(field, scope);
  const reason = [
    field && `WHEN listed.${quoted(field.name)} IS NULL THEN 'no_value'`,
    isMoney && `WHEN suspect THEN 'suspect' WHEN ${value} IS NULL THEN 'no_rate'`,
  ].filter(Boolean);
  const reasons = LEFT_OUT.slice(0, isMoney ? 3 : field ? 1 : 0);

  const inputs = [
    'day',
    by && `${valueIn(by, scope)} AS grouped`,
    isPerUnit && 'listed.unit',
    `${value} AS value`,
    field && `CASE ${reason.join(' ')} END AS reason`,
  ];
  const day = isOverTime(period) && 'day';
  const outputs = [
    day,
    `label AS ${quoted(group)}`,
    `${figureOf(question)} AS ${quoted(figure)}`,
    isMoney && scope.currency !== null && `${text(scope.currency)} AS currency`,
    !isCount && 'count(value)::INTEGER AS items',
    ...reasons.map((one) => `(count(*) FILTER (reason = '${one}'))::INTEGER AS ${one}`),
  ];
  // A chart takes the first groups, so the biggest come first where they have no order of their own.
  const isOrdered = by && (isQuantity(by) || by.type === 'time');
  const order = [
    day && 'day DESC',
    by?.type === 'text' && BY_LEADING_NUMBER,
    isOrdered ? 'min(labelled.grouped)' : 'count(labelled.value) DESC',
    'labelled.label',
  ];
  const list = (parts: (string | false | undefined)[], separator = ', ') =>
    parts.filter(Boolean).join(separator);
  const sql = `${rowsFor(scope, period)}, valued AS (
  SELECT ${list(inputs, ',\n    ')}
  FROM listed
), labelled AS (
  SELECT *, ${label}${isPerUnit ? ` || coalesce(', per ' || unit, '')` : ''} AS label FROM valued
)
SELECT ${list(outputs, ',\n  ')}
FROM labelled GROUP BY ${list([day, 'labelled.label'])}
ORDER BY ${list(order)}`;
  const chart: ChartSpec = day
    ? { kind: 'line', x: day, y: figure, ...((by || unit) && { series: group }) }
    : { kind: 'bar', x: group, y: figure };
  return { sql, chart, group, figure };
}
