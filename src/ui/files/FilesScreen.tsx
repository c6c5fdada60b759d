import { Lookups, PickLookup } from '../lookups/Lookups.tsx';
import './files.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { Fragment } from 'react';
import { useParams } from 'react-router';
import { store } from '../../client/store.ts';
import { countOf, formatSize } from '../../display/format.ts';
import { rebuildCollection } from '../collection/menu-actions.ts';
import { PickFolder } from '../import/PickFiles.tsx';
import { ProblemTable } from '../problems/ProblemTable.tsx';
import { SuspectTable } from '../problems/SuspectTable.tsx';
import { allRows, DataTable } from '../shared/DataTable.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { FileDetail } from './FileDetail.tsx';
import { fileColumns } from './file-columns.tsx';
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
  if (imports.length + collection.lookups.length === 0) {
    return (
      <Empty title="No files yet">
        <p>Every file that you drop is kept here as it came. All else is worked out from these files.</p>
        <WatchButton />
        <PickLookup />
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
          <PickLookup />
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
      <Lookups />
      {selected && (
        <DataTable
          label="Files"
          columns={fileColumns(collection.id)}
          {...allRows(imports)}
          fitRows={10}
          isSelected={(row) => row === selected}
        />
      )}
      {selected && (
        <Fragment key={selected.id}>
          <FileDetail file={selected} files={imports} />
          {selected.suspect > 0 && (
            <>
              <h3>{countOf(selected.suspect, 'suspect price')}</h3>
              <SuspectTable filter={{ importIds: [selected.id] }} count={selected.suspect} fitRows={5} />
            </>
          )}
          {selected.tally.problems > 0 && (
            <>
              <h3>{countOf(selected.tally.problems, 'problem')}</h3>
              <ProblemTable filter={{ importId: selected.id }} count={selected.tally.problems} />
            </>
          )}
        </Fragment>
      )}
    </div>
  );
}
