import { RefreshCw } from 'lucide-react';
import { Link } from 'react-router';
import { pairing } from '../../client/command.ts';
import {
  PAUSED,
  type PairingStatus,
  type PairingView,
  type ScheduleStatus,
} from '../../core/pairing-protocol.ts';
import { countOf, formatNumber, formatTime } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';

const utc = (time: number) => `${formatTime(time)} UTC`;

export function ChecksCard({ view, command }: { view: PairingView; command: PairingStatus }) {
  const { fetchers, schedules, failures, retryAt, isChecking } = command;
  const known = Object.entries(fetchers).filter(([id]) => schedules[id]);
  const hasSchedules = Object.keys(schedules).length > 0;
  return (
    <section className="card stack" aria-label="Checks">
      <div className="row">
        <h2>Checks</h2>
        <button
          type="button"
          className="button push"
          disabled={isChecking || view.fetching !== 'no' || (!hasSchedules && failures.length === 0)}
          onClick={() => attempt('The check did not start', () => pairing.checkNow())}
        >
          <RefreshCw /> {isChecking ? 'Checking…' : 'Check now'}
        </button>
      </div>
      {failures.length > 0 && (
        <p className="notice error" role="alert">
          {failures.join(' ')} {retryAt ? `It is tried again at ${utc(retryAt)}.` : ''}
        </p>
      )}
      {!hasSchedules && (
        <p>
          No schedule is on. <Link to="/">Paste a link</Link> to watch it, or give a fetcher a schedule.
        </p>
      )}
      {hasSchedules && known.length === 0 && failures.length === 0 && (
        <p className="muted">Reading the schedules…</p>
      )}
      {known.map(([id, status]) => (
        <Schedule key={id} status={status} isPaused={schedules[id]?.notBefore === PAUSED} />
      ))}
      {hasSchedules && (
        <p className="muted">
          “Check now” fetches every page. Where that would spend credits or a daily budget, it fetches only
          what is due.
        </p>
      )}
    </section>
  );
}

function Schedule({ status, isPaused }: { status: ScheduleStatus; isPaused: boolean }) {
  const { collection, collectionId, name, lastAt, failure } = status;
  return (
    <div className="schedule stack">
      <h3>
        <Link to={`/c/${collectionId}/fetch`}>
          {collection}: {name}
        </Link>
      </h3>
      <dl className="row">
        <div>
          <dt className="muted">Last check</dt>
          <dd>{lastAt ? utc(lastAt) : 'None yet'}</dd>
        </div>
        <div>
          <dt className="muted">Next check</dt>
          <dd>{isPaused ? 'When you resume its run' : describeNext(status)}</dd>
        </div>
      </dl>
      {failure && (
        <p className="notice error" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

function describeNext({ run, nextAt }: ScheduleStatus): string {
  if (run?.state === 'running') return `Now: ${formatNumber(run.done)} of ${countOf(run.pages, 'page')}`;
  return nextAt ? utc(nextAt) : 'No page comes due';
}
