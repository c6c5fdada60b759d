import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import type { Attempt } from '../../core/fetching/attempt.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { formatNumber, formatTime } from '../shared/format.ts';
import { ValueText } from '../shared/values.tsx';
import { sqlLink } from '../sql/sql-link.ts';

const COLUMNS: TableColumn<Attempt>[] = [
  {
    id: 'url',
    header: 'URL',
    width: 260,
    grows: true,
    cell: ({ url }) => <ValueText value={url} type="url" />,
  },
  {
    id: 'outcome',
    header: 'Outcome',
    width: 130,
    cell: ({ outcome }) => <span className={outcome === 'ok' ? 'stock' : 'stock out'}>{outcome}</span>,
  },
  { id: 'status', header: 'Status', width: 70, numeric: true, cell: ({ status }) => status },
  {
    id: 'records',
    header: 'Records',
    width: 80,
    numeric: true,
    cell: ({ records }) => formatNumber(records),
  },
  { id: 'cost', header: 'Credits', width: 76, numeric: true, cell: ({ cost }) => formatNumber(cost) },
  { id: 'at', header: 'When (UTC)', width: 180, cell: ({ at }) => formatTime(at) },
  {
    id: 'note',
    header: 'Note',
    width: 220,
    grows: true,
    cell: ({ note, provider }) => (
      <span title={note}>{note ?? (provider === 'stored' ? 'From the stored page' : '')}</span>
    ),
  },
];

export function Attempts() {
  const collection = useCollection();
  const { id } = collection;
  const key = [...tablesKey(collection), 'attempts'];
  const { data } = useQuery({
    queryKey: key,
    queryFn: () => fetching.listAttempts(id, 0, 0),
    placeholderData: keepPreviousData,
  });
  const rows = usePagedRows(
    key,
    async (start, count) => (await fetching.listAttempts(id, start, count)).rows,
  );
  return (
    <section className="attempts">
      <div className="row">
        <h2>Attempts</h2>
        <Link className="push" {...sqlLink(id, 'SELECT * FROM fetches ORDER BY fetched_at DESC')}>
          Rows and SQL
        </Link>
      </div>
      <DataTable label="Attempts" columns={COLUMNS} rowCount={data?.total ?? 0} {...rows} />
    </section>
  );
}
