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
    isName: true,
    cell: ({ request }) => <ValueText value={request.url} type="url" />,
  },
  {
    id: 'state',
    header: 'State',
    card: 'bare',
    cell: ({ state }) => <span className={state === 'handled' ? 'muted' : undefined}>{state}</span>,
  },
  { id: 'label', header: 'Label', wraps: true, cell: ({ request }) => String(request.userData.label ?? '') },
  { id: 'method', header: 'Method', card: 'bare', cell: ({ request }) => request.method },
  { id: 'retries', header: 'Retries', numeric: true, cell: ({ request }) => request.retryCount },
  {
    id: 'request',
    header: 'Request',
    card: 'bare',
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
