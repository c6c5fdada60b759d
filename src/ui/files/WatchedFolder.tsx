import { FolderSync } from 'lucide-react';
import { store } from '../../client/store.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { canPickFolders, pickFolder } from '../shared/folders.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { useWatch } from './use-watch.ts';

const startWatching = (collectionId: string, handle: FileSystemDirectoryHandle) =>
  store.watchFolder(collectionId, handle).then(() => store.poll());

export function WatchButton() {
  const { id } = useCollection();
  if (useWatch(id) !== null || !canPickFolders()) return null;
  const watch = (handle: FileSystemDirectoryHandle) => startWatching(id, handle);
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
  const stop = () =>
    attempt('The folder is still watched', async () => {
      await store.watchFolder(id);
      offerUndo(`${watch.handle.name} is no longer watched.`, () => startWatching(id, watch.handle));
    });
  return (
    <section className="notice good" aria-label="Watched folder">
      <div className="row">
        <p>
          New files in <strong>{watch.handle.name}</strong> come in while Larder is open.
        </p>
        <button type="button" className="link push" onClick={stop}>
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
