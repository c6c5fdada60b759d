import { type PlotOptions, pointer, rectY, ruleY, tip } from '@observablehq/plot';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { DAY, dayOf } from '../../core/days.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { Chart } from '../charts/Chart.tsx';
import { dayAxis } from '../charts/day-axis.ts';
import { useCollection } from '../shared/data.ts';
import { formatDay, formatNumber } from '../shared/format.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { type Slice, turns, turnsPerDay } from './queries.ts';
import { rowsOf, useAnswer } from './use-answer.ts';

const COLORS = { added: 'var(--accent)', removed: 'var(--bad)' };
const LEGEND = [
  { label: 'Added', color: COLORS.added },
  { label: 'Removed', color: COLORS.removed },
];

interface Bar {
  time: number;
  turn: keyof typeof COLORS;
  height: number;
}

export function TurnoverCard({ slice }: { slice: Slice }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const sql = `${turnsPerDay(slice)}\nORDER BY day`;

  function showItems({ time, turn }: Bar) {
    const { to, state } = sqlLink(id, turns({ ...slice, from: dayOf(time), to: dayOf(time) }, turn));
    navigate(to, { state });
  }
  return (
    <AnswerCard
      title="Added and removed"
      sql={sql}
      answer={useAnswer(sql)}
      none="Nothing was added or removed in these days."
    >
      {(result) => <Bars result={result} from={slice.from} to={slice.to} onPick={showItems} />}
    </AnswerCard>
  );
}

function Bars({
  result,
  from,
  to,
  onPick,
}: {
  result: QueryResult;
  from: number;
  to: number;
  onPick(bar: Bar): void;
}) {
  const options = useMemo((): PlotOptions => {
    const bars = rowsOf(result).map(({ day, turn, items }): Bar => {
      const time = Date.parse(String(day));
      return turn === 'added'
        ? { time, turn, height: Number(items) }
        : { time, turn: 'removed', height: -Number(items) };
    });
    const title = ({ time, turn, height }: Bar) =>
      `${formatNumber(Math.abs(height))} ${turn}\n${formatDay(time)}`;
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
          y1: 0,
          y2: 'height',
          fill: ({ turn }: Bar) => COLORS[turn],
        }),
        ruleY([0], { strokeOpacity: 0.5 }),
        tip(bars, pointer({ x: 'time', y: 'height', title, maxRadius: 90, lineHeight: 1.3 })),
      ],
    };
  }, [result, from, to]);
  return (
    <Chart label="Listings added and removed per day" options={options} legend={LEGEND} onPick={onPick} />
  );
}
