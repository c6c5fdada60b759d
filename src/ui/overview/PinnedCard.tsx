import { PinOff } from 'lucide-react';
import { useNavigate } from 'react-router';
import { store } from '../../client/store.ts';
import type { ChartSpec, SavedQuery } from '../../core/journal/entries.ts';
import { QueryChart } from '../charts/QueryChart.tsx';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AnswerCard } from './Card.tsx';
import { useAnswer } from './use-answer.ts';

export function PinnedCard({
  query: { id: queryId, name, sql },
  chart,
}: {
  query: SavedQuery;
  chart: ChartSpec;
}) {
  const { id } = useCollection();
  const navigate = useNavigate();
  const rows = sqlLink(id, sql);
  const unpin = (
    <button
      type="button"
      className="button quiet"
      aria-label={`Unpin ${name}`}
      title="Unpin. The query stays saved."
      onClick={() =>
        attempt('The chart was not unpinned', () => store.saveQuery(id, { id: queryId, name, sql }))
      }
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
      controls={unpin}
      answer={useAnswer(sql, true)}
      none="The query gives no rows."
    >
      {(result) => (
        <QueryChart label={name} result={result} spec={chart} onPick={() => navigate(rows.to, rows)} />
      )}
    </AnswerCard>
  );
}
