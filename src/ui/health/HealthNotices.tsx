import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { DAY } from '../../core/days.ts';
import { describeFault, type SourceDay } from '../../core/health/judge.ts';
import type { SourceHealth } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { countOf, formatDay } from '../shared/format.ts';
import { healthLink } from './health-link.ts';

const MOST_NOTICES = 3;

/** A source that has been silent for this long has been given up. */
const RETIRED_AFTER_DAYS = 30;

/** Whether its snapshots have stayed away for longer than they lately ever did, while other sources' came. */
function isOverdue(days: SourceDay[], latest: number): boolean {
  const recent = days
    .filter(({ partial }) => !partial)
    .slice(-8)
    .map(({ day }) => day);
  const longestGap = Math.max(...recent.map((day, index) => day - (recent[index - 1] ?? day)));
  const silence = latest - (days.at(-1)?.day ?? latest);
  return recent.length > 2 && silence > longestGap && silence <= longestGap + RETIRED_AFTER_DAYS;
}

/** Says which sources' latest scrapes are broken or missing. */
export function HealthNotices({ health }: { health: SourceHealth[] }) {
  const { id } = useCollection();
  const broken = health.flatMap(({ source, days }) => {
    const run = days.slice(days.findLastIndex(({ healthy }) => healthy) + 1);
    const [first, last] = [run[0], run.at(-1)];
    return first && last ? [{ source, first, last }] : [];
  });
  const latest = health.reduce((last, { days }) => Math.max(last, days.at(-1)?.day ?? last), -Infinity);
  const silent = health.filter(({ days }) => isOverdue(days, latest));
  return (
    <>
      {silent.length > 0 && (
        <p className="notice" role="status">
          <strong>A scrape is missing.</strong>{' '}
          {silent
            .slice(0, MOST_NOTICES)
            .map(
              ({ source, days }) =>
                `${source} has had none since ${formatDay((days.at(-1)?.day ?? 0) * DAY)}. `,
            )}
          {silent.length > MOST_NOTICES &&
            `Nor have ${countOf(silent.length - MOST_NOTICES, 'more source')}.`}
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
