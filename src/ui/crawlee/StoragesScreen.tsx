import { FolderOpen, Upload } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { storages } from '../../client/storages/this-tab.ts';
import { KIND_NAMES, type StorageInfo } from '../../core/storages/storage.ts';
import { formatTime } from '../../display/format.ts';
import { Picker } from '../import/PickFiles.tsx';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useLive } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { contentsOf, lifeOf } from './describe.ts';
import { ExportForCrawlee } from './ExportForCrawlee.tsx';
import { FeedButton } from './FeedButton.tsx';
import { importStorages } from './import-storages.tsx';
import { ResumeNote } from './ResumeNote.tsx';

const COLUMNS: TableColumn<StorageInfo>[] = [
  {
    id: 'name',
    header: 'Name',
    isName: true,
    cell: ({ id, name }) => (
      <Link className="item-link" to={`/crawlee/${id}`}>
        {name}
      </Link>
    ),
  },
  { id: 'kind', header: 'Kind', card: 'bare', cell: ({ kind }) => KIND_NAMES[kind] },
  { id: 'holds', header: 'Holds', card: 'bare', cell: contentsOf },
  { id: 'life', header: 'Kept', cell: lifeOf },
  { id: 'modified', header: 'Changed (UTC)', cell: ({ modifiedAt }) => formatTime(modifiedAt) },
  {
    id: 'feed',
    header: 'Use',
    card: 'bare',
    cell: (storage) => <FeedButton storage={storage} className="link" />,
  },
];

export function StoragesScreen() {
  const navigate = useNavigate();
  const { data: all, error } = useLive('storages', () => storages.list());
  if (error) throw error;
  const take = (files: File[]) => attempt('Nothing was imported', () => importStorages(files, navigate));
  const pickers = (
    <>
      <Picker className="button" input={{ webkitdirectory: '' }} onPick={take}>
        <FolderOpen /> Import a folder
      </Picker>
      <Picker className="button" input={{ accept: '.zip' }} onPick={take}>
        <Upload /> Import a zip
      </Picker>
    </>
  );
  return (
    <div className="screen">
      <title>Crawlee storages · Larder</title>
      <div className="row">
        <h1>Crawlee storages</h1>
        {all && all.length > 0 && (
          <div className="row push">
            {pickers}
            <ExportForCrawlee />
          </div>
        )}
      </div>
      {all?.length === 0 && (
        <Empty title="No datasets, stores or queues yet">
          <p>
            Drop a Crawlee <code>storage</code> folder here, or a zip of one. A script can make them too, with{' '}
            <code>larder.Dataset.open()</code> and its like.
          </p>
          <div className="row">{pickers}</div>
        </Empty>
      )}
      {all && <ResumeNote among={all.filter(({ scope }) => scope !== 'app')} />}
      {all && all.length > 0 && <DataTable label="Storages" columns={COLUMNS} {...allRows(all)} />}
    </div>
  );
}
