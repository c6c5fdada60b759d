import { storages } from '../../client/storages/this-tab.ts';
import type { ListedRequest } from '../../core/storages/request.ts';
import type { StorageInfo } from '../../core/storages/storage.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { usePagedRows } from '../shared/data.ts';
import { ValueText } from '../shared/values.tsx';
import { showJson } from './show-json.tsx';

const COLUMNS: TableColumn<ListedRequest>[] = [
  {
    id: 'url',
    header: 'URL',
    width: 320,
    grows: true,
    cell: ({ request }) => <ValueText value={request.url} type="url" />,
  },
  {
    id: 'state',
    header: 'State',
    width: 110,
    cell: ({ state }) => <span className={state === 'handled' ? 'muted' : undefined}>{state}</span>,
  },
  { id: 'label', header: 'Label', width: 130, cell: ({ request }) => String(request.userData.label ?? '') },
  { id: 'method', header: 'Method', width: 80, cell: ({ request }) => request.method },
  { id: 'retries', header: 'Retries', width: 80, numeric: true, cell: ({ request }) => request.retryCount },
  {
    id: 'request',
    header: 'Request',
    width: 90,
    cell: ({ request }) => (
      <button type="button" className="link" onClick={() => showJson('Request', request)}>
        Show
      </button>
    ),
  },
];

export function QueueTable({ storage: { id, count } }: { storage: StorageInfo }) {
  const rows = usePagedRows(['live', 'requests', id], (start, wanted) =>
    storages.listRequests(id, start, wanted),
  );
  return <DataTable label="Requests" columns={COLUMNS} rowCount={count} {...rows} />;
}
