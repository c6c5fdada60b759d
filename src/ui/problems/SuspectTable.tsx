import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { SuspectFilter, SuspectView } from '../../core/views.ts';
import { useAmounts } from '../item/use-amounts.ts';
import { attempt } from '../shared/ask.tsx';
import { textColumn } from '../shared/column-width.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { formatTime } from '../shared/format.ts';
import { RawLineLink } from '../shared/RawLineLink.tsx';
import { reasonOf } from './doubts.ts';

const ROWS_MEASURED = 50;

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
  const { data: first = [] } = useQuery({
    queryKey: [...tablesKey(collection), 'first-suspects', filter],
    queryFn: () => store.listSuspects(collection.id, filter, 0, ROWS_MEASURED),
    placeholderData: keepPreviousData,
  });
  const text = textColumn(first, 90);
  const clear = (suspect: SuspectView) =>
    attempt('The price was not cleared', () =>
      store.markPrice(collection.id, suspect.itemId, suspect, false),
    );

  const columns: TableColumn<SuspectView>[] = [
    {
      ...text('item', 'Item', ({ title }) => title),
      grows: true,
      cell: ({ itemId, title }) => (
        <Link to={`/c/${collection.id}/items/${itemId}`} title={title}>
          {title}
        </Link>
      ),
    },
    { ...text('price', label, ({ price }) => format(price)), numeric: true },
    text('reason', 'Why', (suspect) => reasonOf(suspect, format)),
    text('time', 'When (UTC)', ({ time }) => formatTime(time)),
    ...(collection.sources.length > 1 ? [text('source', 'Source', ({ source }) => source)] : []),
    {
      ...text('line', 'Raw line', ({ fileName, line }) => `${fileName}:${line}`),
      cell: (suspect) => <RawLineLink pointer={suspect} />,
    },
    {
      id: 'clear',
      header: 'Price check',
      width: 120,
      cell: (suspect) => (
        <button type="button" className="link" onClick={() => clear(suspect)}>
          Clear suspect
        </button>
      ),
    },
  ];
  return <DataTable label="Suspect prices" columns={columns} rowCount={count} fitRows={fitRows} {...rows} />;
}
