import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import { exportSql } from '../../core/items/export-sql.ts';
import type { ExportFormat } from '../../core/sql/results.ts';
import type { CollectionView } from '../../core/views.ts';
import { ask } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import type { ListState } from './list-url.ts';

/** The usual columns hold every field, so only a choice of columns calls for a question. */
export async function exportItems(
  { id, columns: fields }: CollectionView,
  { filter, columns, sort, descending }: ListState,
  format: ExportFormat,
  signal: AbortSignal,
): Promise<Blob> {
  const wanted = columns ? await askWhichColumns() : 'all';
  if (!wanted) throw new DOMException('The export was cancelled.', 'AbortError');
  const numbers = await store.findItems(id, { ...filter, sort, descending });
  return analyse(
    (engine) =>
      columns && wanted === 'shown'
        ? engine.exportQuery(id, exportSql(numbers, columns, fields), format)
        : engine.exportItems(id, numbers, format),
    signal,
  );
}

const askWhichColumns = () =>
  ask<'shown' | 'all'>((reply) => (
    <Dialog
      title="Export which columns?"
      onCancel={() => reply()}
      onSubmit={() => reply('shown')}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="button" className="button" onClick={() => reply('all')}>
            All columns
          </button>
          <button type="submit" className="button primary" data-autofocus>
            The columns shown
          </button>
        </>
      }
    >
      <p>Either way, the file has the items that pass the filter, in their present order.</p>
    </Dialog>
  ));
