import { Link } from 'react-router';
import type { Column } from '../../core/recipe/columns.ts';
import type { CollectionView, ItemView } from '../../core/views.ts';
import { Sparkline } from '../charts/Sparkline.tsx';
import type { TableColumn } from '../shared/DataTable.tsx';
import { formatDay, labelOf } from '../shared/format.ts';
import { layoutOf, PercentChange, titleOf, ValueText } from '../shared/values.tsx';

type ItemColumn = TableColumn<ItemView>;

/** What people look for first comes first. The other fields follow in the recipe's order. */
export function itemColumns({ id, columns, sources }: CollectionView): ItemColumn[] {
  const fields = columns.map(
    ({ name, type }, index): ItemColumn => ({
      id: name,
      header: labelOf(name),
      ...layoutOf(type),
      sortable: true,
      cell: ({ values }) => <ValueText value={values[index]} type={name === 'in_stock' ? 'stock' : type} />,
    }),
  );
  const field = (name: string) => fields.find((column) => column.id === name);
  const [name, price, stock] = [field('name'), field('price'), field('in_stock')];

  const leading: (ItemColumn | false | undefined)[] = [
    {
      id: name ? 'name' : 'key',
      header: name ? 'Name' : 'Key',
      width: 260,
      grows: true,
      sortable: true,
      cell: (item) => (
        <Link className="item-link" to={`/c/${id}/items/${item.id}`} title={titleOf(item, columns)}>
          {titleOf(item, columns)}
        </Link>
      ),
    },
    price && {
      ...price,
      width: 150,
      cell: (item) => (
        <>
          {item.suspect && <span className="badge">suspect</span>} {price.cell(item)}
        </>
      ),
    },
    price && {
      id: 'price_change_pct',
      header: 'Last move',
      width: 96,
      numeric: true,
      sortable: true,
      cell: ({ priceChangePct }) => priceChangePct !== null && <PercentChange percent={priceChangePct} />,
    },
    price && { id: 'price trend', header: 'Trend', width: 120, cell: (item) => <Sparkline item={item} /> },
    stock,
    sources.length > 1 && {
      id: 'source',
      header: 'Source',
      width: 170,
      sortable: true,
      cell: ({ source }) => source,
    },
    {
      id: 'last_change',
      header: 'Last change',
      width: 190,
      sortable: true,
      cell: (item) => <LastChange item={item} columns={columns} />,
    },
    {
      id: 'last_seen',
      header: 'Last seen',
      width: 115,
      sortable: true,
      cell: ({ lastSeen }) => formatDay(lastSeen),
    },
  ];
  const others = fields.filter((column) => column !== name && column !== price && column !== stock);
  return [...leading.flatMap((column) => column || []), ...others];
}

function LastChange({ item: { lastChange }, columns }: { item: ItemView; columns: Column[] }) {
  if (!lastChange) return <span className="faint">–</span>;
  const fields = lastChange.columns
    .map((column) => labelOf(columns[column]?.name ?? '').toLowerCase())
    .join(', ');
  return (
    <span title={fields}>
      {formatDay(lastChange.time)} <span className="muted">{fields}</span>
    </span>
  );
}
