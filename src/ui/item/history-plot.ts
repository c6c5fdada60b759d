import { areaY, dot, lineY, type PlotOptions, pointerX, rectX, tip } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { unitIn, withUnit } from '../../core/recipe/followed.ts';
import { approximate, moneyOf, type Value } from '../../core/values.ts';
import type { ItemDetail } from '../../core/views.ts';
import { marginFor } from '../../display/charts/axes.ts';
import { formatNumber, formatTime, formatValue } from '../../display/format.ts';
import { valueNamed } from '../shared/values.tsx';

/** A step chart of one field, with out-of-stock periods shaded. Null if the field never had a value. */
export function historyPlot(
  { history, item }: ItemDetail,
  field: Column,
  columns: Column[],
  formatAmount: (amount: Value, row: readonly Value[], field: Column) => string,
): PlotOptions | null {
  const { name, type, followed = false } = field;
  const latest = history.findLast(({ values }) => valueNamed(name, values, columns) !== null)?.values ?? [];
  const currency = moneyOf(valueNamed(name, latest, columns))?.currency;
  const unit = unitIn(latest, columns, field);
  const spans = history.map(({ time, values, doubt }, index) => {
    const value = valueNamed(name, values, columns);
    const stated = moneyOf(value);
    // Amounts in an earlier currency, or for an earlier unit, do not belong on this axis.
    const amount =
      stated && stated.currency === currency && unitIn(values, columns, field) === unit
        ? approximate(stated)
        : typeof value === 'number'
          ? value
          : Number.NaN;
    const suspect = followed && doubt !== null;
    const soldOut = valueNamed('in_stock', values, columns) === false;
    const text = stated ? formatAmount(value, values, field) : formatValue(value, type);
    const notes = [text, suspect && 'suspect', soldOut && 'out of stock'];
    return {
      from: time,
      to: history[index + 1]?.time ?? item.lastSeen,
      amount,
      suspect,
      soldOut,
      note: `${notes.filter(Boolean).join(', ')}\n${formatTime(time)}`,
    };
  });
  const priced = spans.filter(({ amount }) => !Number.isNaN(amount));
  if (priced.length === 0) return null;

  // A suspect price is pinned to the edge, so that it does not flatten the believed ones.
  const believed = priced.filter(({ suspect }) => !suspect);
  const amounts = (believed.length > 0 ? believed : priced).map(({ amount }) => amount).sort((a, b) => a - b);
  const [low = 0, high = 0] = [amounts[0], amounts.at(-1)];
  const margin = (high - low) * 0.12 || Math.abs(high) * 0.05 || 1;
  const steps = spans.flatMap(({ from, to, amount, suspect }) =>
    [from, to].map((time) => ({ time, amount: suspect ? Number.NaN : amount })),
  );
  const pad = item.firstSeen === item.lastSeen ? DAY : 0;
  const atChange = { x: 'from', y: 'amount' };

  return {
    height: 280,
    marginLeft: marginFor([low - margin, high + margin]),
    x: { type: 'utc', domain: [item.firstSeen - pad, item.lastSeen + pad], label: null },
    y: {
      domain: [low - margin, high + margin],
      clamp: true,
      grid: true,
      ticks: 5,
      tickFormat: formatNumber,
      label: withUnit(currency ?? '', unit) || null,
      labelArrow: 'none',
    },
    marks: [
      rectX(
        spans.filter(({ soldOut }) => soldOut),
        {
          x1: 'from',
          x2: 'to',
          fill: 'var(--bad)',
          fillOpacity: 0.14,
          insetRight: -1,
          className: 'out-of-stock',
        },
      ),
      areaY(steps, { x: 'time', y1: low - margin, y2: 'amount', fill: 'var(--accent)', fillOpacity: 0.07 }),
      lineY(steps, { x: 'time', y: 'amount', stroke: 'var(--accent)', strokeWidth: 2 }),
      dot(believed.length <= 40 ? believed : [], { ...atChange, r: 2.5, fill: 'var(--accent)' }),
      dot(
        priced.filter(({ suspect }) => suspect),
        { ...atChange, r: 4.5, symbol: 'times', stroke: 'var(--warn)', strokeWidth: 2, className: 'suspect' },
      ),
      tip(priced, pointerX({ ...atChange, title: 'note', maxRadius: 400, lineHeight: 1.3 })),
    ],
  };
}
