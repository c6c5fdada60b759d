import { type PlotOptions, pointer, rect, tip } from '@observablehq/plot';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { DAY } from '../../core/days.ts';
import { describeFault } from '../../core/health/faults.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import type { SourceHealth } from '../../core/views.ts';
import { shortened } from '../../display/charts/axes.ts';
import { dayAxis } from '../../display/charts/day-axis.ts';
import { Chart } from '../charts/Chart.tsx';
import { useCollection } from '../shared/data.ts';
import { countOf, formatDay } from '../shared/format.ts';
import { healthLink } from './health-link.ts';

const MOST_SOURCES = 12;
const ROW_HEIGHT = 24;
const STATES = {
  Healthy: 'var(--accent)',
  Unhealthy: 'var(--bad)',
  Partial: 'var(--info)',
  Accepted: 'var(--warn)',
};

export function stateOf({ healthy, faults, partial }: SourceDay): keyof typeof STATES {
  if (faults.length > 0) return healthy ? 'Accepted' : 'Unhealthy';
  return partial ? 'Partial' : 'Healthy';
}

export const colorOf = (day: SourceDay) => STATES[stateOf(day)];

export const legendOf = (days: readonly SourceDay[]) =>
  Object.entries(STATES).flatMap(([label, color]) =>
    days.some((day) => stateOf(day) === label) ? [{ label, color }] : [],
  );

export const noteOn = (one: SourceDay) =>
  [`${formatDay(one.day * DAY)}: ${countOf(one.items, 'item')}`, ...one.faults.map(describeFault)].join('\n');

type Cell = SourceDay & { source: string; row: number };

/** A row for each source and a cell for each day. Of many sources, those with the most faults are drawn. */
export function HealthStrip({ health, from, to }: { health: SourceHealth[]; from: number; to: number }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const { options, legend } = useMemo(() => {
    const faultsIn = ({ days }: Pick<SourceHealth, 'days'>) => days.filter(({ healthy }) => !healthy).length;
    const inRange = health
      .map(({ source, days }) => ({
        source,
        days: days.filter(({ day }) => day >= from && day <= to),
      }))
      .filter(({ days }) => days.length > 0);
    const shown =
      inRange.length > MOST_SOURCES
        ? inRange.sort((a, b) => faultsIn(b) - faultsIn(a)).slice(0, MOST_SOURCES)
        : inRange;
    const cells = shown.flatMap(({ source, days }, row) =>
      days.map((day): Cell => ({ ...day, source, row })),
    );
    const names = shown.map(({ source }) => shortened(source, 22));
    const plot: PlotOptions = {
      height: 54 + ROW_HEIGHT * shown.length,
      marginTop: 20,
      marginLeft: 16 + 6.6 * Math.max(...names.map(({ length }) => length)),
      x: dayAxis(from * DAY, to * DAY),
      y: {
        domain: [shown.length - 0.5, -0.5],
        ticks: [...names.keys()],
        tickFormat: (row: number) => names[row],
        tickSize: 0,
        label: null,
      },
      color: { type: 'identity' },
      marks: [
        rect(cells, {
          x1: ({ day }) => (day - 0.44) * DAY,
          x2: ({ day }) => (day + 0.44) * DAY,
          y1: ({ row }) => row - 0.38,
          y2: ({ row }) => row + 0.38,
          fill: colorOf,
          fillOpacity: ({ faults }: Cell) => (faults.length > 0 ? 1 : 0.45),
        }),
        tip(
          cells,
          pointer({
            x: ({ day }) => day * DAY,
            y: 'row',
            title: (cell: Cell) => `${cell.source}\n${noteOn(cell)}`,
            lineHeight: 1.3,
          }),
        ),
      ],
      opacity: { type: 'identity' },
    };
    return { options: plot, legend: legendOf(cells) };
  }, [health, from, to]);
  return (
    <>
      <Chart
        label="Health per source and day"
        options={options}
        legend={legend}
        seriesField="source"
        pickLabel="See this day"
        onPick={({ source, day }: Cell) => navigate(healthLink(id, source, day))}
      />
      {health.length > MOST_SOURCES && (
        <p className="muted">
          These are {MOST_SOURCES} of {countOf(health.length, 'source')}, those with the most faults first.
        </p>
      )}
    </>
  );
}
