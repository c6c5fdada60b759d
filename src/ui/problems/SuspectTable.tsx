import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { SuspectFilter, SuspectView } from '../../core/views.ts';
import { formatTime } from '../../display/format.ts';
import { useAmounts } from '../item/use-amounts.ts';
import { attempt } from '../shared/ask.tsx';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { RawLineLink } from '../shared/RawLineLink.tsx';
import { reasonOf } from './doubts.ts';

const SOURCE: TableColumn<SuspectView> = {
  id: 'source',
  header: 'Source',
  wraps: true,
  card: 'bare',
  cell: ({ source }) => source,
};

interface Props {
  filter: SuspectFilter;
  count: number;
  fitRows?: number;
}

export function SuspectTable({ filter, count, fitRows }: Props) {
  const collection = useCollection();
  const { label, format } = useAmounts();
  const rows = usePagedRows([...tablesKey(collection), 'suspects', filter], (start, limit) =>
    store.listSuspects(collection.id, filter, start, limit),
  );
  const clear = (suspect: SuspectView) =>
    attempt('The price was not cleared', () =>
      store.markPrice(collection.id, suspect.itemId, suspect, false),
    );

  const columns: TableColumn<SuspectView>[] = [
    {
      id: 'item',
      header: 'Item',
      isName: true,
      cell: ({ itemId, title }) => (
        <Link to={`/c/${collection.id}/items/${itemId}`} title={title}>
          {title}
        </Link>
      ),
    },
    { id: 'price', header: label, numeric: true, card: 'bare', cell: ({ price }) => format(price) },
    { id: 'reason', header: 'Why', card: 'bare', cell: (suspect) => reasonOf(suspect, format) },
    { id: 'time', header: 'When (UTC)', card: 'bare', cell: ({ time }) => formatTime(time) },
    ...(collection.sources.length > 1 ? [SOURCE] : []),
    { id: 'line', header: 'Raw line', card: 'bare', cell: (suspect) => <RawLineLink pointer={suspect} /> },
    {
      id: 'clear',
      header: 'Price check',
      card: 'bare',
      cell: (suspect) => (
        <button type="button" className="link" onClick={() => clear(suspect)}>
          Clear suspect
        </button>
      ),
    },
  ];
  return <DataTable label="Suspect prices" columns={columns} rowCount={count} fitRows={fitRows} {...rows} />;
}
