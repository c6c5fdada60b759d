import { useNavigate } from 'react-router';
import { dayOf } from '../../core/days.ts';
import type { ChartSpec } from '../../core/journal/entries.ts';
import { fetchesIn } from '../../core/overview/queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { Row } from '../../core/sql/results.ts';
import { QueryChart } from '../charts/QueryChart.tsx';
import { dayIn } from '../shared/DayInput.tsx';
import { useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { useAnswer } from './use-answer.ts';

const CHARTS: Record<string, ChartSpec> = {
  'Fetch success rate': { kind: 'line', x: 'day', y: '% ok', series: 'source' },
  Spending: { kind: 'bar', x: 'day', y: 'credits', series: 'source' },
};

export function FetchCards({ slice }: { slice: Slice }) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const [{ to }] = useUrlState<'to'>();
  const sql = `SELECT fetched_at::DATE AS day, source, count(*) AS attempts,
  round(100 * avg((outcome = 'ok')::INTEGER), 1) AS "% ok", sum(cost) AS credits
${fetchesIn(slice, dayIn(to))}
GROUP BY ALL ORDER BY day, source`;
  const answer = useAnswer(sql);

  function showAttempts(row: Row) {
    const day = dayOf(Date.parse(String(row.day)));
    const link = sqlLink(id, `SELECT * ${fetchesIn({ from: day, source: String(row.source) }, day)}`);
    navigate(link.to, link);
  }
  return Object.entries(CHARTS).map(([title, spec]) => (
    <AnswerCard key={title} title={title} sql={sql} answer={answer} none="Nothing was fetched in these days.">
      {(result) => <QueryChart label={title} sql={sql} result={result} spec={spec} onPick={showAttempts} />}
    </AnswerCard>
  ));
}
