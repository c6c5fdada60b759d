import { X } from 'lucide-react';
import { Link } from 'react-router';
import type { ItemView } from '../../core/views.ts';
import { FIGURES } from '../item/figure-list.tsx';
import { StatusBadge } from '../item/StatusBadge.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { formatTimeListed } from '../shared/format.ts';
import { titleOf, ValueText, valueNamed } from '../shared/values.tsx';

export function ComparedItems({ items, onRemove }: { items: ItemView[]; onRemove(itemId: string): void }) {
  const { id, columns } = useCollection();
  const tableColumns: TableColumn<ItemView>[] = [
    {
      id: 'name',
      header: 'Item',
      width: 200,
      grows: true,
      cell: (item) => (
        <>
          <button
            type="button"
            className="link remove-item"
            aria-label={`Remove ${titleOf(item, columns)}`}
            onClick={() => onRemove(item.id)}
          >
            <X />
          </button>
          <StatusBadge status={item.status} />{' '}
          <Link to={`/c/${id}/items/${item.id}`}>{titleOf(item, columns)}</Link>
        </>
      ),
    },
    { id: 'source', header: 'Source', width: 130, cell: ({ source }) => source },
    {
      id: 'price',
      header: 'Price',
      width: 140,
      numeric: true,
      cell: ({ values, suspect }) => (
        <>
          {suspect && <span className="badge">suspect</span>}{' '}
          <ValueText value={valueNamed('price', values, columns)} type="money" />
        </>
      ),
    },
    { id: 'verdict', header: 'Verdict', width: 80, cell: ({ figures }) => figures.verdict ?? '–' },
    ...FIGURES.map(({ label, of }) => ({
      id: label,
      header: label,
      width: 130,
      numeric: true,
      cell: (item: ItemView) => of(item) ?? '–',
    })),
    {
      id: 'days',
      header: 'Listed for',
      width: 95,
      numeric: true,
      cell: formatTimeListed,
    },
  ];
  return (
    <DataTable label="Compared items" columns={tableColumns} fitRows={items.length} {...allRows(items)} />
  );
}
