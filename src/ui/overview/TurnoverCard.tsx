import { type PlotOptions, pointer, rectY, ruleY, stackY, tip } from '@observablehq/plot';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { DAY, dayOf } from '../../core/days.ts';
import { TURNS, type TurnLabel, turns, turnsPerDay } from '../../core/overview/change-queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { dayAxis } from '../../display/charts/day-axis.ts';
import { Chart } from '../charts/Chart.tsx';
import { useCollection } from '../shared/data.ts';
import { formatDay, formatNumber } from '../shared/format.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

const COLORS: Record<TurnLabel, string> = {
  New: 'var(--accent)',
  Returned: 'var(--info)',
  Delisted: 'var(--bad)',
  'Out of view': 'var(--muted)',
};
const LEGEND = TURNS.map((label) => ({ label, color: COLORS[label] }));

interface Bar {
  time: number;
  turn: TurnLabel;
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
      title="Came and went"
      sql={sql}
      answer={useAnswer(sql)}
      none="No item came or went in these days."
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
  }, [result, from, to]);
  return <Chart label="Items that came and went per day" options={options} legend={LEGEND} onPick={onPick} />;
}
