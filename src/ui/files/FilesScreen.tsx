import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, RefreshCw, Trash2 } from 'lucide-react';
import { Link, useParams } from 'react-router';
import { store } from '../../client/store.ts';
import type { ImportView } from '../../core/views.ts';
import { rebuildCollection } from '../collection/actions.ts';
import { PickFolder } from '../import/PickFiles.tsx';
import { ProblemTable } from '../problems/ProblemTable.tsx';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { Empty } from '../shared/Empty.tsx';
import { countOf, formatNumber, formatSize, formatTime } from '../shared/format.ts';
import { TALLY_COUNTS, TallyFigures } from './TallyFigures.tsx';
import { WatchButton, WatchedFolder } from './WatchedFolder.tsx';

export function FilesScreen() {
  const collection = useCollection();
  const { importId } = useParams();
  const { data: imports } = useQuery({
    queryKey: [...tablesKey(collection), 'imports'],
    queryFn: () => store.listImports(collection.id),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  if (!imports) return null;
  if (imports.length === 0) {
    return (
      <Empty title="No files yet">
        <p>Every file that you drop is kept here as it came. All else is worked out from these files.</p>
        <WatchButton />
        <WatchedFolder />
      </Empty>
    );
  }
  const selected = imports.find(({ id }) => id === importId) ?? imports[0];
  return (
    <div className="screen">
      <div className="row">
        <p className="muted">
          {countOf(imports.length, 'file')}, {formatSize(imports.reduce((sum, { size }) => sum + size, 0))},
          kept as they came.
        </p>
        <div className="row push">
          <WatchButton />
          <PickFolder />
          <button
            type="button"
            className="button"
            title="Work out all tables again from these files"
            onClick={() => rebuildCollection(collection)}
          >
            <RefreshCw /> Rebuild
          </button>
        </div>
      </div>
      <WatchedFolder />
      <DataTable
        label="Files"
        columns={fileColumns(collection.id)}
        {...allRows(imports)}
        fitRows={10}
        isSelected={(row) => row === selected}
      />
      {selected && <FileDetail file={selected} />}
      {selected && selected.tally.problems > 0 && (
        <ProblemTable key={selected.id} filter={{ importId: selected.id }} count={selected.tally.problems} />
      )}
    </div>
  );
}

function FileDetail({ file }: { file: ImportView }) {
  const { id } = useCollection();
  const save = () =>
    attempt(`${file.name} could not be downloaded`, async () =>
      download(await store.originalFile(id, file.id), file.name.split('/').at(-1) ?? file.name),
    );
  async function remove() {
    const loss = "Its records are taken out of every item's history, and Larder's copy of it is deleted.";
    if (!(await confirmLoss(`Remove ${file.name}?`, loss, 'Remove'))) return;
    await attempt('The file was not removed', () => store.removeImport(id, file.id));
  }
  return (
    <section className="card stack" aria-label="Selected file">
      <div className="row">
        <div>
          <h2>{file.name}</h2>
          <p className="muted" title={`SHA-256 ${file.sha256}`}>
            {file.table && `${file.table} · `}Recipe{' '}
            <Link to={`/c/${id}/recipes/${file.recipeId}`}>{file.recipeName}</Link> · modified{' '}
            {formatTime(file.modified)} UTC
          </p>
        </div>
        <div className="row push">
          <button type="button" className="button" onClick={save}>
            <Download /> Download original
          </button>
          <button type="button" className="button" onClick={remove}>
            <Trash2 /> Remove
          </button>
        </div>
      </div>
      <TallyFigures tally={file.tally} />
    </section>
  );
}

function fileColumns(collectionId: string): TableColumn<ImportView>[] {
  return [
    {
      id: 'name',
      header: 'File',
      width: 200,
      grows: true,
      cell: ({ id, name }) => (
        <Link to={`/c/${collectionId}/files/${id}`} title={name} replace>
          {name}
        </Link>
      ),
    },
    {
      id: 'imported',
      header: 'Imported (UTC)',
      width: 180,
      cell: ({ importedAt }) => formatTime(importedAt),
    },
    { id: 'size', header: 'Size', width: 84, numeric: true, cell: ({ size }) => formatSize(size) },
    ...TALLY_COUNTS.map(({ count, label }) => ({
      id: count,
      header: label,
      width: 36 + 6 * Math.max(7, label.length),
      numeric: true,
      cell: ({ tally }: ImportView) => formatNumber(tally[count]),
    })),
  ];
}
