import { type PlotOptions, pointer, rect, tip } from '@observablehq/plot';
import { DAY } from '../../core/days.ts';
import { describeFault } from '../../core/health/faults.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import { healthOf } from '../../core/overview/queries.ts';
import type { SourceHealth } from '../../core/views.ts';
import { shortened, widthOf } from '../charts/axes.ts';
import { dayAxis } from '../charts/day-axis.ts';
import { countOf, formatDay } from '../format.ts';
import { type Card, type CardContext, empty, note } from './card.ts';
import { healthPath } from './doubts.ts';

const MOST_SOURCES = 12;
const ROW_HEIGHT = 24;
const CHARACTER_WIDTH = 6.6;
/** In characters. Between these, the names may take a third of the chart. */
const NAME_WIDTHS = { least: 22, most: 70 };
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
function stripOf(health: SourceHealth[], from: number, to: number) {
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
  const cells = shown.flatMap(({ source, days }, row) => days.map((day): Cell => ({ ...day, source, row })));
  function atWidth(width: number): PlotOptions {
    const room = Math.min(Math.max(width / 3 / CHARACTER_WIDTH, NAME_WIDTHS.least), NAME_WIDTHS.most);
    const names = shown.map(({ source }) => shortened(source, Math.floor(room)));
    return {
      marginLeft: 16 + CHARACTER_WIDTH * Math.max(...names.map(widthOf)),
      y: {
        domain: [shown.length - 0.5, -0.5],
        ticks: [...names.keys()],
        tickFormat: (row: number) => names[row],
        tickSize: 0,
        label: null,
      },
    };
  }
  const plot: PlotOptions = {
    height: 54 + ROW_HEIGHT * shown.length,
    marginTop: 20,
    x: dayAxis(from * DAY, to * DAY),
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
  return { options: plot, atWidth, legend: legendOf(cells), sources: inRange.length };
}

export const healthCard = ({ slice, health }: CardContext): Card => ({
  id: 'health',
  title: 'Scrape health',
  more: { text: 'Details', to: { path: 'health' } },
  async load() {
    const sql = healthOf(slice);
    const { sources, ...strip } = stripOf(health, slice.from, slice.to);
    if (sources === 0) return { sql, blocks: [empty('Nothing was scraped in these days.')] };
    const targetOf = ({ source, day }: Cell) => ({ path: healthPath(source, day) });
    const cut = `These are ${MOST_SOURCES} of ${countOf(sources, 'source')}, those with the most faults first.`;
    return {
      sql,
      blocks: [
        {
          kind: 'chart',
          label: 'Health per source and day',
          ...strip,
          targetOf,
          targetLabel: 'See this day',
          seriesField: 'source',
        },
        ...(sources > MOST_SOURCES ? [note(cut)] : []),
      ],
      sheets: [['Scrape health', sql]],
    };
  },
});
