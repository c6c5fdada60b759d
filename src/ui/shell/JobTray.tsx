import { jobs, store } from '../../client/store.ts';
import type { JobStatus } from '../../core/views.ts';
import { useObservable } from '../shared/data.ts';

/** Work in progress, whichever tab or script started it. */
export function JobTray() {
  return (
    <section className="job-tray" aria-label="Work in progress">
      {useObservable(jobs).map((job) =>
        job.failure ? <Stalled key={job.id} {...job} /> : <Running key={job.id} {...job} />,
      )}
    </section>
  );
}

function Running({ id, title, step, fraction, cancellable }: JobStatus) {
  return (
    <div className="card">
      <strong>{title}</strong>
      {cancellable && (
        <button type="button" className="link" onClick={() => store.cancelJob(id)}>
          Cancel
        </button>
      )}
      <progress value={fraction} aria-label={title} />
      <span className="muted">{step}</span>
    </div>
  );
}

function Stalled({ id, title, failure }: JobStatus) {
  return (
    <div className="card">
      <strong>{title}</strong>
      <span className="rise" role="alert">
        {failure}
      </span>
      <span className="row">
        <button type="button" className="button" onClick={() => store.retryJob(id)}>
          Try again
        </button>
        <button type="button" className="button" onClick={() => store.cancelJob(id)}>
          Give up
        </button>
      </span>
    </div>
  );
}
