import { ArchiveRestore, Download } from 'lucide-react';
import { askForPersistence, isPersistent } from '../../client/persistence.ts';
import { store } from '../../client/store.ts';
import { countOf, formatTime } from '../../display/format.ts';
import { Picker } from '../import/PickFiles.tsx';
import { attempt, tell } from '../shared/ask.tsx';
import { useBackupStatus, useObservable } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { MergeNotes } from './MergeNotes.tsx';

const backUp = () =>
  attempt('No backup was made', async () =>
    download(await store.backup(), `larder-backup-${new Date().toISOString().slice(0, 10)}.zip`),
  );

const restore = ([file]: File[]) =>
  attempt('The restore did not finish', async () => {
    if (!file) return;
    await store.restore(file);
    await tell(
      'Restored',
      <>
        <p>{file.name} is merged with what was here.</p>
        <MergeNotes />
      </>,
    );
  });

export function BackupCard() {
  const { data: status } = useBackupStatus();
  const isEmpty = status?.hasData === false;
  const persistent = useObservable(isPersistent);
  return (
    <section className="card stack" aria-label="Backup">
      <h2>Backup</h2>
      <p className="muted">
        One zip with every raw file, every Crawlee storage and every decision that you made. Restoring merges
        it with what is here, and brings back what was deleted.
      </p>
      {status?.hasData && status.lacking === 0 && (
        <p className={status.hasNewerData ? 'notice' : 'notice good'} role="status">
          {status.lastBackupAt === null
            ? 'There is no backup yet.'
            : `${status.hasNewerData ? 'There is data newer than' : 'Everything is in'} the last backup, of ${formatTime(status.lastBackupAt)} UTC.`}
        </p>
      )}
      {status && status.lacking > 0 && (
        <p className="notice error" role="alert">
          The last backup lacks {countOf(status.lacking, 'file')} that could not be read, so keep your earlier
          backups. "Check for damage" names them.
        </p>
      )}
      {!isEmpty &&
        (persistent ? (
          <p>
            The browser has promised not to clear this data to make room. Clearing the site's data yourself
            still deletes it.
          </p>
        ) : (
          <p className="notice">
            <strong>The browser may delete all of this data without asking</strong> when the disk runs low,
            and Safari does after seven days without a visit. Installing Larder as an app usually prevents
            that.{' '}
            <button type="button" className="link" onClick={askForPersistence}>
              Ask the browser again
            </button>
          </p>
        ))}
      <div className="row">
        <button type="button" className="button primary" disabled={isEmpty} onClick={backUp}>
          <Download /> Download a backup
        </button>
        <Picker className="button" input={{ accept: '.zip' }} onPick={restore}>
          <ArchiveRestore /> Restore a backup
        </Picker>
      </div>
    </section>
  );
}
