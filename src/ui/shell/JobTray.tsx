import { jobs, store } from '../../client/store.ts';
import { useObservable } from '../shared/data.ts';

/** Work in progress, whichever tab or script started it. */
export function JobTray() {
  return (
    <section className="job-tray" aria-label="Work in progress">
      {useObservable(jobs).map(({ id, title, step, fraction, cancellable }) => (
        <div key={id} className="card">
          <strong>{title}</strong>
          {cancellable && (
            <button type="button" className="link" onClick={() => store.cancelJob(id)}>
              Cancel
            </button>
          )}
          <progress value={fraction} aria-label={title} />
          <span className="muted">{step}</span>
        </div>
      ))}
    </section>
  );
}
