import { Link } from 'react-router';
import type { Column } from '../../core/recipe/columns.ts';
import type { CollectionView, ItemView } from '../../core/views.ts';
import { Sparkline } from '../charts/Sparkline.tsx';
import { StatusBadge } from '../item/StatusBadge.tsx';
import type { TableColumn } from '../shared/DataTable.tsx';
import { formatDay, formatNumber, formatTimeListed, labelOf } from '../shared/format.ts';
import { layoutOf, PercentChange, titleOf, ValueText } from '../shared/values.tsx';

const VERDICT_STYLES = { low: 'drop', typical: 'muted', high: 'rise' };

type ItemColumn = TableColumn<ItemView>;

export interface Choosing {
  chosen: ReadonlySet<string>;
  setChosen(ids: ReadonlySet<string>): void;
}

/** What people look for first comes first. The other fields follow in the recipe's order. */
export function itemColumns(
  { id, columns, sources }: CollectionView,
  { chosen, setChosen }: Choosing,
): ItemColumn[] {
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
      width: 280,
      grows: true,
      sortable: true,
      cell: (item) => (
        <>
          {price && (
            <input
              type="checkbox"
              className="item-choice"
              aria-label={`Compare ${titleOf(item, columns)}`}
              checked={chosen.has(item.id)}
              onChange={({ target }) =>
                setChosen(
                  new Set(
                    target.checked ? [...chosen, item.id] : [...chosen].filter((other) => other !== item.id),
                  ),
                )
              }
            />
          )}
          <StatusBadge status={item.status} />{' '}
          <Link className="item-link" to={`/c/${id}/items/${item.id}`} title={titleOf(item, columns)}>
            {titleOf(item, columns)}
          </Link>
        </>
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
    price && {
      id: 'price verdict',
      header: 'Price is',
      width: 84,
      cell: ({ figures: { verdict } }) => (
        <span
          className={verdict ? VERDICT_STYLES[verdict] : 'faint'}
          title={verdict ? 'Against its 90-day average' : 'Too little history to say'}
        >
          {verdict ?? '–'}
        </span>
      ),
    },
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
    { id: 'listed_for', header: 'Listed for', width: 100, numeric: true, cell: formatTimeListed },
    {
      id: 'days_listed',
      header: 'Days seen',
      width: 100,
      numeric: true,
      cell: ({ daysListed }) => formatNumber(daysListed),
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
