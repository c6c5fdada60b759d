import './storages.css';
import { Ellipsis } from 'lucide-react';
import { Link, useNavigate, useParams } from 'react-router';
import { handles, storages } from '../../client/storages/this-tab.ts';
import { KIND_NAMES, type StorageInfo } from '../../core/storages/storage.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { useLive } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { Empty } from '../shared/Empty.tsx';
import { Menu } from '../shared/Menu.tsx';
import { DatasetTable } from './DatasetTable.tsx';
import { contentsOf, lifeOf } from './describe.ts';
import { ExportForCrawlee } from './ExportForCrawlee.tsx';
import { FeedButton } from './FeedButton.tsx';
import { QueueTable } from './QueueTable.tsx';
import { ResumeNote } from './ResumeNote.tsx';
import { ValuesTable } from './ValuesTable.tsx';

const CONTENTS = { dataset: DatasetTable, store: ValuesTable, queue: QueueTable };

export function StorageDetailScreen() {
  const { storageId } = useParams();
  const { data: all, error } = useLive('storages', () => storages.list());
  if (error) throw error;
  if (!all) return null;
  const storage = all.find(({ id }) => id === storageId);
  if (!storage) {
    return (
      <Empty title="This storage is not here">
        <p>It was dropped, or it is in another browser.</p>
        <Link to="/crawlee">See the storages</Link>
      </Empty>
    );
  }
  const Contents = CONTENTS[storage.kind];
  return (
    <div className="screen">
      <title>{`${storage.name} · Larder`}</title>
      <Header storage={storage} />
      <ResumeNote among={[storage]} />
      {storage.count > 0 ? (
        <Contents key={storage.id} storage={storage} />
      ) : (
        <Empty title="It is empty">
          <p>What a script adds shows here as it comes.</p>
        </Empty>
      )}
    </div>
  );
}

function Header({ storage }: { storage: StorageInfo }) {
  const { id, kind, name, scope } = storage;
  const navigate = useNavigate();
  const kept = kind === 'dataset' ? ' What a collection has taken in stays there.' : '';
  async function remove(action: 'Purge' | 'Drop') {
    if (!(await confirmLoss(`${action} ${name}?`, `This deletes its ${contentsOf(storage)}.${kept}`, action)))
      return;
    await attempt('It was not changed', async () => {
      const handle = await handles[kind]({ id });
      await (action === 'Purge' ? handle.purge() : handle.drop().then(() => navigate('/crawlee')));
    });
  }
  const saveAs = (format: 'csv' | 'jsonl') => ({
    label: format.toUpperCase(),
    run: () =>
      attempt('The export failed', async () =>
        download(await storages.exportDataset(id, format), `${name}.${format}`),
      ),
  });
  return (
    <header className="row">
      <div>
        <h1>{name}</h1>
        <p className="muted">
          <Link to="/crawlee">Storages</Link> · {KIND_NAMES[kind]} ·{' '}
          <span role="status">{contentsOf(storage)}</span> · kept {lifeOf(storage).toLowerCase()}
        </p>
      </div>
      <div className="row push">
        <FeedButton storage={storage} className="button primary" />
        <ExportForCrawlee ids={[id]} more={kind === 'dataset' ? [saveAs('csv'), saveAs('jsonl')] : []} />
        <Menu
          title="Storage actions"
          label={<Ellipsis />}
          actions={[
            { label: 'Purge', danger: true, run: () => remove('Purge') },
            ...(scope === 'app' ? [] : [{ label: 'Drop', danger: true, run: () => remove('Drop') }]),
          ]}
        />
      </div>
    </header>
  );
}
