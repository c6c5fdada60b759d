import type { NavigateFunction } from 'react-router';
import { storages } from '../../client/storages/this-tab.ts';
import { LarderError } from '../../core/errors.ts';
import { KIND_NAMES } from '../../core/storages/storage.ts';
import { countOf } from '../../display/format.ts';
import { Refusals } from '../import/ReportDialog.tsx';
import { ask } from '../shared/ask.tsx';
import { CloseButton, Dialog } from '../shared/Dialog.tsx';
import { contentsOf } from './describe.ts';
import { FeedButton } from './FeedButton.tsx';

export async function importStorages(files: File[], navigate: NavigateFunction): Promise<void> {
  const { storages: found, refused, others } = await storages.importCrawlee(files);
  if (found.length === 0)
    throw new LarderError(
      'It has no datasets, key_value_stores or request_queues folder, so it is not a storage folder of Crawlee.',
    );
  navigate('/crawlee');
  await ask((close) => (
    <Dialog
      title={`Imported ${countOf(found.length, 'storage')}`}
      size="medium"
      onCancel={() => close()}
      actions={<CloseButton>Done</CloseButton>}
    >
      {found.map((storage) => (
        <p key={storage.id} className="row">
          <span>
            The {KIND_NAMES[storage.kind]} <strong>{storage.name}</strong>: {contentsOf(storage)}
            {!storage.isNew && <span className="muted"> (it was here already)</span>}
          </span>
          <FeedButton storage={storage} className="button push" onStart={() => close()} />
        </p>
      ))}
      {others > 0 && (
        <p className="notice">
          {countOf(others, 'other file was', 'other files were')} left out. Import other files on their own.
        </p>
      )}
      {refused.length > 0 && <Refusals refused={refused} />}
    </Dialog>
  ));
}
