import { dot, lineY, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import type { LinePoint } from '../../core/offers/price-lines.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import { approximate, moneyOf } from '../../core/values.ts';
import { marginFor } from '../../display/charts/axes.ts';
import { formatDay, formatNumber, formatPercent } from '../../display/format.ts';
import { formatRounded } from '../../display/rounded.ts';
import type { LegendEntry } from '../charts/Chart.tsx';

export type Measure = 'price' | 'percent';

export interface ComparedLine extends LegendEntry {
  itemId: string;
  /** What its unit price is for. */
  unit: string | null;
  points: LinePoint[];
}

type Format = (amount: string | null) => string;

export const unitsOf = (lines: ComparedLine[]) => [...new Set(lines.flatMap(({ unit }) => unit ?? []))];

/** A step line for each item, broken where it has no believed price or no rate. Null with nothing to draw. */
export function comparePlot(
  lines: ComparedLine[],
  measure: Measure,
  currency: string | null,
  format: Format,
): PlotOptions | null {
  const isPercent = measure === 'percent';
  const steps = lines.flatMap(({ points, ...line }) =>
    points.map((point) => ({
      ...line,
      ...point,
      value: (isPercent ? point.percent : amountOf(point)) ?? Number.NaN,
    })),
  );
  const drawn = steps.filter(({ value }) => !Number.isNaN(value));
  if (drawn.length === 0) return null;
  const lastOfEach = [...new Map(drawn.map((step) => [step.itemId, step])).values()];
  // The only tick of a flat line would be its amount, with every decimal.
  const [{ value: level = 0 } = {}] = drawn;
  const isFlat = !isPercent && level > 0 && drawn.every(({ value }) => value === level);
  const units = unitsOf(lines);
  const at = { x: 'time', y: 'value' };
  return {
    height: 340,
    marginTop: 26,
    marginLeft: marginFor(drawn.map(({ value }) => value)) + (isPercent ? 16 : 0),
    color: { type: 'identity' },
    x: { type: 'utc', label: null },
    y: {
      ...(isFlat && { domain: [0.95 * level, 1.05 * level] }),
      grid: true,
      nice: true,
      ticks: 6,
      tickFormat: isPercent ? formatPercent : formatNumber,
      label: isPercent ? null : currency && withUnit(currency, units.length === 1 ? units[0] : null),
      labelArrow: 'none',
    },
    marks: [
      ruleY(isPercent ? [0] : [], { strokeOpacity: 0.5 }),
      lineY(steps, { ...at, z: 'itemId', stroke: 'color', strokeWidth: 2, curve: 'step-after' }),
      dot(lastOfEach, { ...at, r: 3, fill: 'color' }),
      tip(drawn, pointer({ ...at, title: (step) => noteOf(step, format), lineHeight: 1.3 })),
    ],
  };
}

function amountOf({ converted }: LinePoint): number | null {
  const stated = moneyOf(converted);
  return stated && approximate(stated);
}

function noteOf(
  { label, unit, time, price, converted, percent }: Omit<ComparedLine, 'points'> & LinePoint,
  format: Format,
): string {
  const figures = [
    withUnit(format(price), unit),
    converted !== null && converted !== price && `≈ ${formatRounded(converted)}`,
    percent && `(${formatPercent(percent)})`,
  ];
  return `${label}\n${figures.filter(Boolean).join(' ')}\n${formatDay(time)}`;
}
