import { store } from '../../client/store.ts';
import { dayOf } from '../../core/days.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import type { SourceHealth } from '../../core/views.ts';
import type { Notice } from '../../display/cards/card.ts';
import { doubtsOf } from '../../display/cards/doubts.ts';
import { plainTextOf } from '../../display/text.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { LinkedText } from '../shared/LinkedText.tsx';

/** Says which sources' latest scrapes are broken or missing. */
export const HealthNotices = ({ health }: { health: SourceHealth[] }) => (
  <Notices notices={doubtsOf(health, dayOf(Date.now()))} />
);

export function Notices({ notices }: { notices: readonly Notice[] }) {
  return notices.map(({ text, isError, action }) => (
    <div key={plainTextOf(text)} className={`notice row ${isError ? 'error' : ''}`} role="status">
      <span>
        <LinkedText text={text} />
      </span>
      {action?.type === 'retire' && <RetireButton source={action.source} state={action.state} />}
      {action?.type === 'accept' && (
        <AcceptButton source={action.source} day={action.day} className="button push" />
      )}
    </div>
  ));
}

export function RetireButton({ source, state }: Pick<SourceHealth, 'source' | 'state'>) {
  const { id } = useCollection();
  const isRetired = state === 'retired';
  return (
    <button
      type="button"
      className="button push"
      title={
        isRetired
          ? undefined
          : 'Expect no more scrapes of it. Its history stays, and its items are out of view.'
      }
      onClick={() => attempt('The source was not changed', () => store.retireSource(id, source, !isRetired))}
    >
      {isRetired ? 'Undo retiring' : 'Retire source'}
    </button>
  );
}

export function AcceptButton({
  source,
  day,
  className,
}: {
  source: string;
  day: SourceDay;
  className: string;
}) {
  const { id } = useCollection();
  return (
    <button
      type="button"
      className={className}
      title={day.accepted ? undefined : 'Count this day as healthy, and judge later days against it'}
      onClick={() =>
        attempt('The level was not changed', () => store.acceptLevel(id, source, day.day, !day.accepted))
      }
    >
      {day.accepted ? 'Undo accepting' : 'Accept as new level'}
    </button>
  );
}
