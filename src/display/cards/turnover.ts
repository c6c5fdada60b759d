import { type PlotOptions, pointer, rectY, ruleY, stackY, tip } from '@observablehq/plot';
import { DAY, dayOf } from '../../core/days.ts';
import { TURNS, type TurnLabel, turns, turnsPerDay } from '../../core/overview/change-queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { dayAxis } from '../charts/day-axis.ts';
import { formatDay, formatNumber } from '../format.ts';
import { rowsOf, sumOf } from '../rows.ts';
import { type Card, type CardContext, empty } from './card.ts';

const COLORS: Record<TurnLabel, string> = {
  New: 'var(--accent)',
  Returned: 'var(--info)',
  Delisted: 'var(--bad)',
  'Out of view': 'var(--muted)',
};

interface Bar {
  time: number;
  turn: TurnLabel;
  height: number;
}

export const turnoverCard = ({ slice }: CardContext): Card => ({
  id: 'turnover',
  title: 'Came and went',
  isWide: true,
  async load(ask) {
    const sql = `${turnsPerDay(slice)}\nORDER BY day, turn`;
    const result = await ask(sql);
    if (result.rows.length === 0) return { sql, blocks: [empty('No item came or went in these days.')] };
    const rows = rowsOf(result);
    const legend = TURNS.flatMap((label) => {
      const items = sumOf(
        rows.filter(({ turn }) => turn === label),
        'items',
      );
      return items > 0 ? { label: `${label} ${formatNumber(items)}`, color: COLORS[label] } : [];
    });
    const targetOf = ({ time, turn }: Bar) => ({
      sql: turns({ ...slice, from: dayOf(time), to: dayOf(time) }, turn),
    });
    const options = plotOf(result, slice);
    return {
      sql,
      blocks: [
        {
          kind: 'chart',
          label: 'Items that came and went per day',
          options,
          legend,
          targetOf,
          seriesField: 'turn',
        },
      ],
      sheets: [['Came and went', sql]],
    };
  },
});

function plotOf(result: QueryResult, { from, to }: Slice): PlotOptions {
  const bars = rowsOf(result).map(({ day, turn, items }): Bar => {
    const sign = turn === 'New' || turn === 'Returned' ? 1 : -1;
    return { time: Date.parse(String(day)), turn: turn as TurnLabel, height: sign * Number(items) };
  });
  const title = ({ time, turn, height }: Bar) =>
    `${formatNumber(Math.abs(height))} ${turn.toLowerCase()}\n${formatDay(time)}`;
  return {
    height: 170,
    marginLeft: 52,
    x: dayAxis(from * DAY, to * DAY),
    y: {
      grid: true,
      ticks: 4,
      tickFormat: (items: number) => (Number.isInteger(items) ? formatNumber(Math.abs(items)) : ''),
      label: null,
    },
    color: { type: 'identity' },
    marks: [
      rectY(bars, {
        x1: ({ time }) => time - 0.42 * DAY,
        x2: ({ time }) => time + 0.42 * DAY,
        x: 'time',
        y: 'height',
        fill: ({ turn }: Bar) => COLORS[turn],
      }),
      ruleY([0], { strokeOpacity: 0.5 }),
      tip(bars, pointer(stackY({ x: 'time', y: 'height', title, maxRadius: 90, lineHeight: 1.3 }))),
    ],
  };
}
