import { FolderSync } from 'lucide-react';
import { store } from '../../client/store.ts';
import { useImport } from '../import/use-import.ts';
import { useCollection, useLive } from '../shared/data.ts';
import { AllowButton, canPickFolders, pickFolder } from '../shared/folders.tsx';
import { countOf } from '../shared/format.ts';

const useWatch = (collectionId: string) =>
  useLive(`watch ${collectionId}`, () => store.watchStatus(collectionId)).data;

export function WatchButton() {
  const { id } = useCollection();
  if (useWatch(id) !== null || !canPickFolders()) return null;
  const watch = (handle: FileSystemDirectoryHandle) => store.watchFolder(id, handle).then(() => store.poll());
  return (
    <button type="button" className="button" onClick={() => pickFolder('watched', { mode: 'read' }, watch)}>
      <FolderSync /> Watch a folder
    </button>
  );
}

export function WatchedFolder() {
  const { id } = useCollection();
  const watch = useWatch(id);
  if (!watch) return null;
  return (
    <section className="notice good" aria-label="Watched folder">
      <div className="row">
        <p>
          New files in <strong>{watch.handle.name}</strong> come in while Larder is open.
        </p>
        <button type="button" className="link push" onClick={() => store.watchFolder(id)}>
          Stop watching
        </button>
      </div>
      {watch.refused.length > 0 && (
        <ul>
          {watch.refused.map(({ name, reason }) => (
            <li key={name}>
              {name} was left out. {reason}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** Shown on every screen of a collection whose folder needs the user. */
export function WatchNotice({ collectionId }: { collectionId: string }) {
  const watch = useWatch(collectionId);
  const startImport = useImport();
  if (!watch) return null;
  const { handle, needsPermission, failure, waiting } = watch;
  return (
    <>
      {needsPermission && (
        <div className="notice banner row">
          Larder needs your permission to go on watching {handle.name}.{' '}
          <AllowButton handle={handle} mode="read" />
        </div>
      )}
      {failure && (
        <p className="notice error banner" role="alert">
          In the watched folder {handle.name}: {failure}
        </p>
      )}
      {waiting.length > 0 && (
        <div className="notice banner row">
          {waiting.length === 1 ? waiting[0]?.name : countOf(waiting.length, 'file')} in the folder “
          {handle.name}” {waiting.length === 1 ? 'needs' : 'need'} a look before coming in.
          <button type="button" className="button" onClick={() => startImport(waiting)}>
            Preview
          </button>
          <button type="button" className="link" onClick={() => store.skipWaitingFiles(collectionId)}>
            Leave out
          </button>
        </div>
      )}
    </>
  );
}
