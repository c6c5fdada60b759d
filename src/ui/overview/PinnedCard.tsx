import { PinOff } from 'lucide-react';
import { useNavigate } from 'react-router';
import type { ChartSpec, SavedQuery } from '../../core/journal/entries.ts';
import { QueryChart } from '../charts/QueryChart.tsx';
import { useCollection } from '../shared/data.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { unpin } from '../sql/unpin.ts';
import { AnswerCard } from './Card.tsx';
import { useAnswer } from './use-answer.ts';

export function PinnedCard({ query, chart }: { query: SavedQuery; chart: ChartSpec }) {
  const { name, sql } = query;
  const { id } = useCollection();
  const navigate = useNavigate();
  const rows = sqlLink(id, sql);
  const controls = (
    <button
      type="button"
      className="button quiet"
      aria-label={`Unpin ${name}`}
      title="Unpin. The query stays saved."
      onClick={() => unpin(id, query)}
    >
      <PinOff />
    </button>
  );
  return (
    <AnswerCard
      layout="pinned"
      title={name}
      sql={sql}
      chart={chart}
      controls={controls}
      answer={useAnswer(sql, true)}
      none="The query gives no rows."
    >
      {(result) => (
        <QueryChart
          label={name}
          sql={sql}
          result={result}
          spec={chart}
          onPick={() => navigate(rows.to, rows)}
        />
      )}
    </AnswerCard>
  );
}
