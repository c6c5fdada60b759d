import { X } from 'lucide-react';
import { Link } from 'react-router';
import { followedIndex } from '../../core/recipe/followed.ts';
import type { ItemView } from '../../core/views.ts';
import { formatTimeListed, labelOf } from '../../display/format.ts';
import { FieldValue } from '../item/FieldValue.tsx';
import { figuresFor } from '../item/figure-list.tsx';
import { StatusBadge } from '../item/StatusBadge.tsx';
import { useAmounts } from '../item/use-amounts.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { layoutOf, titleOf, ValueText } from '../shared/values.tsx';

export function ComparedItems({ items, onRemove }: { items: ItemView[]; onRemove(itemId: string): void }) {
  const { id, columns } = useCollection();
  const { followed, words, label } = useAmounts();
  const amountColumns: TableColumn<ItemView>[] = [
    {
      id: 'price',
      header: label,
      card: 'bare',
      numeric: true,
      cell: ({ values, suspect }) => (
        <>
          {suspect && <span className="badge">suspect</span>}{' '}
          <FieldValue values={values} column={followedIndex(columns)} />
        </>
      ),
    },
    {
      id: 'verdict',
      header: 'Verdict',
      cell: ({ figures }) => <ValueText value={figures.verdict} type="text" />,
    },
    ...figuresFor(words)
      .filter(({ of }) => items.some((item) => of(item) !== null))
      .map(({ label, of }) => ({
        id: label,
        header: label,
        numeric: true,
        cell: (item: ItemView) => of(item) ?? '–',
      })),
  ];
  const fieldColumns = columns.flatMap(({ name, type, tracked }, column): TableColumn<ItemView>[] =>
    tracked && name !== 'name' && type !== 'url' && items.some(({ values }) => values[column] !== null)
      ? [
          {
            id: `field ${name}`,
            header: labelOf(name),
            ...layoutOf(type),
            cell: ({ values }) => <FieldValue values={values} column={column} />,
          },
        ]
      : [],
  );
  const tableColumns: TableColumn<ItemView>[] = [
    {
      id: 'name',
      header: 'Item',
      isName: true,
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
    {
      id: 'source',
      header: 'Source',
      wraps: true,
      card: 'bare',
      cell: ({ source }) => source,
    },
    ...(followed ? amountColumns : fieldColumns),
    {
      id: 'days',
      header: 'Listed for',
      numeric: true,
      cell: formatTimeListed,
    },
  ];
  return (
    <DataTable label="Compared items" columns={tableColumns} fitRows={items.length} {...allRows(items)} />
  );
}
