import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { DAY, dayOf } from '../../core/days.ts';
import { describeFault } from '../../core/health/faults.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import { isOverdue } from '../../core/health/overdue.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { SourceHealth } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { countOf, formatDay } from '../shared/format.ts';
import { healthLink } from './health-link.ts';

const MOST_NOTICES = 3;

/** Says which sources' latest scrapes are broken or missing. */
export function HealthNotices({ health }: { health: SourceHealth[] }) {
  const { id } = useCollection();
  const broken = health.flatMap(({ source, days, state }) => {
    const run = days.slice(days.findLastIndex(({ healthy }) => healthy) + 1);
    const [first, last] = [run[0], run.at(-1)];
    return first && last && state === 'active' ? [{ source, first, last }] : [];
  });
  const today = dayOf(Date.now());
  const silent = health.filter(
    ({ days, state }) => state === 'stopped' || (state === 'active' && isOverdue(days, today)),
  );
  return (
    <>
      {silent.slice(0, MOST_NOTICES).map(({ source, days, state }) => (
        <div key={source} className="notice row" role="status">
          <span>
            <strong>{state === 'stopped' ? 'A source has stopped.' : 'A scrape is missing.'}</strong>{' '}
            {source === DEFAULT_SOURCE ? 'There has been no scrape' : `${source} has had no scrape`} since{' '}
            {formatDay((days.at(-1)?.day ?? 0) * DAY)}.{state === 'stopped' && ' Its items are out of view.'}
          </span>
          {health.length > 1 && <RetireButton source={source} state={state} />}
        </div>
      ))}
      {silent.length > MOST_NOTICES && (
        <p className="notice">
          Scrapes are missing for {countOf(silent.length - MOST_NOTICES, 'more source')}.
        </p>
      )}
      {broken.slice(0, MOST_NOTICES).map(({ source, first, last }) => (
        <div key={source} className="notice error row" role="status">
          <span>
            <strong>
              The scrape of {source} looks broken {first === last ? 'on' : 'since'}{' '}
              {formatDay(first.day * DAY)}.
            </strong>{' '}
            {last.faults.map(describeFault).join('. ')}. Nothing is delisted meanwhile.
          </span>
          <span className="row push">
            <Link to={healthLink(id, source, last.day)}>Details</Link>
            <AcceptButton source={source} day={first} className="button" />
          </span>
        </div>
      ))}
      {broken.length > MOST_NOTICES && (
        <p className="notice error">
          The latest scrape looks broken for {countOf(broken.length - MOST_NOTICES, 'more source')}.
        </p>
      )}
    </>
  );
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
