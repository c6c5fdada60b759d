import { FolderSync } from 'lucide-react';
import { store } from '../../client/store.ts';
import type { LinkedFolder } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { useBackupStatus } from '../shared/data.ts';
import { AllowButton, canPickFolders, pickFolder } from '../shared/folders.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { DeletedFiles } from './DeletedFiles.tsx';

export function BackupFolderCard() {
  const folder = useBackupStatus().data?.folder;
  return (
    <section className="card stack" aria-label="Backup folder">
      <h2>Backup folder</h2>
      <p className="muted">
        Larder keeps a backup up to date in a folder, and merges what other browsers add there. In a synced
        folder, that shares your collections between machines.
      </p>
      {folder && <Linked {...folder} />}
      {folder === null &&
        (canPickFolders() ? (
          <div className="row">
            <button
              type="button"
              className="button"
              onClick={() => pickFolder('backup', { mode: 'readwrite' }, store.linkBackupFolder)}
            >
              <FolderSync /> Choose a backup folder
            </button>
          </div>
        ) : (
          <p>This browser does not let a page keep a folder. Chrome and Edge do.</p>
        ))}
    </section>
  );
}

function Linked({ handle, needsPermission, failure }: LinkedFolder) {
  const unlink = () =>
    attempt('The folder is still in use', async () => {
      await store.linkBackupFolder();
      void offerUndo(`${handle.name} is no longer kept up to date.`, () => store.linkBackupFolder(handle));
    });
  return (
    <>
      <div className={needsPermission || failure ? 'notice row' : 'notice good row'}>
        <p role="status">
          <strong>{handle.name}</strong>{' '}
          {needsPermission
            ? 'needs your permission again.'
            : failure
              ? `is not up to date. ${failure}`
              : 'is kept up to date while Larder is open.'}
        </p>
        {needsPermission && <AllowButton handle={handle} mode="readwrite" />}
        <button type="button" className="link push" onClick={unlink}>
          Stop using it
        </button>
      </div>
      {!needsPermission && !failure && <DeletedFiles name="the backup folder" folder={store} />}
    </>
  );
}
