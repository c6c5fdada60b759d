import { dot, line, type PlotOptions, pointer, tip } from '@observablehq/plot';
import { seriesColor } from '../../display/charts/palette.ts';
import { formatShare } from '../../display/format.ts';
import type { Trial } from './trials.ts';

const shares = new Intl.NumberFormat(undefined, { style: 'percent', minimumFractionDigits: 2 });

export const formatFreshness = (stale: number) => shares.format(1 - stale);

export const POLICIES = [
  { id: 'planner', label: 'Planner', color: seriesColor(0) },
  { id: 'roundRobin', label: 'Round robin', color: seriesColor(1) },
] as const;

export function freshnessPlot(trials: Trial[]): PlotOptions {
  const points = POLICIES.flatMap(({ id, label, color }) =>
    trials.map(({ budget, [id]: { stale } }) => ({
      budget,
      fresh: 1 - stale,
      color,
      note: `${label}: ${formatFreshness(stale)} fresh\nBudget: ${formatShare(budget)} a day`,
    })),
  );
  const place = { x: 'budget', y: 'fresh' };
  const lowest = Math.min(0.99, ...points.map(({ fresh }) => fresh));
  return {
    height: 280,
    marginTop: 28,
    marginLeft: 56,
    marginBottom: 40,
    x: {
      label: 'Items fetched a day',
      ticks: trials.map(({ budget }) => budget),
      tickFormat: '%',
      inset: 12,
    },
    y: { label: 'Fresh', domain: [lowest, 1], nice: true, grid: true, ticks: 5, tickFormat: '%' },
    color: { type: 'identity' },
    marks: [
      line(points, { ...place, stroke: 'color', strokeWidth: 2 }),
      dot(points, { ...place, fill: 'color', r: 3.5 }),
      tip(points, pointer({ ...place, title: 'note', lineHeight: 1.3 })),
    ],
  };
}
