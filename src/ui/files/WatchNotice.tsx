import { useParams } from 'react-router';
import { store } from '../../client/store.ts';
import { countOf } from '../../display/format.ts';
import { useImport } from '../import/use-import.ts';
import { AllowButton } from '../shared/folders.tsx';
import { useWatch } from './use-watch.ts';

/** Shown on every screen of a collection whose folder needs the user. */
export function WatchNotice() {
  const { collectionId = '' } = useParams();
  const watch = useWatch(collectionId);
  const startImport = useImport({ staysPut: true });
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
