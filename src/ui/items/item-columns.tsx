import { Link } from 'react-router';
import { isPageKey } from '../../core/formats/html/record-keys.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { followedIn, SHELF_PRICE, unitIn, unitIndex, withUnit } from '../../core/recipe/followed.ts';
import type { CollectionView, ItemView } from '../../core/views.ts';
import { formatDay, formatNumber, formatTimeListed, labelOf } from '../../display/format.ts';
import { formatOfField } from '../../display/rounded.ts';
import { Sparkline } from '../charts/Sparkline.tsx';
import { StatusBadge } from '../item/StatusBadge.tsx';
import type { TableColumn } from '../shared/DataTable.tsx';
import { layoutOf, PercentChange, titleOf, ValueText } from '../shared/values.tsx';

const VERDICT_STYLES = { low: 'drop', typical: 'muted', high: 'rise' };

export type ItemColumn = TableColumn<ItemView> & { header: string };

export interface Choosing {
  chosen: ReadonlySet<string>;
  setChosen(ids: ReadonlySet<string>): void;
}

/** These stay beside the followed field, since they say what it means at the till. */
const BESIDE_FOLLOWED = [SHELF_PRICE, 'unit_price', 'promotion'];
const FIELDS_IN_CARD = 5;

/**
 * Every column that can be shown, and those that are: the chosen ones, or else the usual ones. What people look for
 * first comes first, and the other fields follow in the recipe's order.
 */
export function itemColumns(
  { id, columns, sources, recipes }: CollectionView,
  { chosen, setChosen }: Choosing,
  chosenIds: readonly string[] | undefined,
  isOneDay = false,
): Record<'all' | 'shown', ItemColumn[]> {
  const fields = columns.map((column, index): ItemColumn => {
    const { name, type, followed } = column;
    const hasUnit = unitIndex(columns, column) !== -1;
    return {
      id: name,
      header: labelOf(name),
      ...layoutOf(type),
      card: cardOf(column, hasUnit),
      sortable: true,
      cell: ({ values, suspect }) => (
        <>
          {followed && suspect && (
            <>
              <span className="badge">suspect</span>{' '}
            </>
          )}
          {type === 'money' && typeof values[index] === 'string' ? (
            withUnit(formatOfField(values[index], name, recipes), unitIn(values, columns, column))
          ) : (
            <ValueText value={values[index]} type={name === 'in_stock' ? 'stock' : type} />
          )}
        </>
      ),
    };
  });
  const field = (name?: string) => fields.find((column) => column.id === name);
  const [name, price] = [field('name'), field(followedIn(columns)?.name)];
  const source: ItemColumn = {
    id: 'source',
    header: 'Source',
    wraps: true,
    card: 'bare',
    sortable: true,
    cell: (item) => item.source,
  };

  const leading: (ItemColumn | false | undefined)[] = [
    {
      id: name ? 'name' : 'key',
      header: name ? 'Name' : 'Key',
      isName: true,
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
    price,
    sources.length > 1 && source,
    ...(price ? BESIDE_FOLLOWED.map(field) : []),
  ];
  const moves: (ItemColumn | undefined)[] = [
    price && {
      id: 'price_change_pct',
      header: 'Last move',
      numeric: true,
      sortable: true,
      cell: ({ priceChangePct }) => priceChangePct !== null && <PercentChange percent={priceChangePct} />,
    },
    price && {
      id: 'price trend',
      header: 'Trend',
      card: 'hidden',
      cell: (item) => <Sparkline item={item} />,
    },
    price && {
      id: 'price verdict',
      header: price.id.endsWith('price') ? 'Price is' : 'Verdict',
      cell: ({ figures: { verdict } }) => (
        <span
          className={verdict ? VERDICT_STYLES[verdict] : 'faint missing'}
          title={verdict ? 'Against its 90-day average' : 'Too little history to say'}
        >
          {verdict ?? '–'}
        </span>
      ),
    },
  ];
  const offer = [field('in_stock')];
  const times: ItemColumn[] = [
    {
      id: 'last_change',
      header: 'Last change',
      wraps: true,
      card: 'hidden',
      sortable: true,
      cell: (item) => <LastChange item={item} columns={columns} />,
    },
    {
      id: 'last_seen',
      header: 'Last seen',
      card: 'hidden',
      sortable: true,
      cell: (item) => formatDay(item.lastSeen),
    },
    {
      id: 'listed_for',
      header: 'Listed for',
      card: 'hidden',
      numeric: true,
      sortable: true,
      cell: formatTimeListed,
    },
    {
      id: 'days_listed',
      header: 'Days seen',
      card: 'hidden',
      numeric: true,
      sortable: true,
      cell: ({ daysListed }) => formatNumber(daysListed),
    },
  ];
  const onRequest: ItemColumn[] = [
    {
      id: 'first_seen',
      header: 'First seen',
      sortable: true,
      cell: (item) => formatDay(item.firstSeen),
    },
    { id: 'status', header: 'Status', sortable: true, cell: (item) => item.status },
    {
      id: 'key',
      header: 'Key',
      wraps: true,
      sortable: true,
      cell: (item) => <ValueText value={item.key} type="text" />,
    },
    source,
  ];
  // A field may have the name of one of Larder's own columns, which then gives way.
  const ownTimes = times.filter((column) => !field(column.id));
  // Without prices, or with one day of them, the fields say more than the history does.
  const usual = withoutRepeats(
    price && !isOneDay
      ? [...leading, ...moves, ...offer, ...ownTimes, ...fields]
      : [...leading, ...offer, ...fields, ...moves, ...ownTimes],
  ).filter((column) => !isPageKey(column.id, recipes));
  const all = withoutRepeats([...usual, ...onRequest, ...fields]);
  const picked = chosenIds?.map((wanted) => all.find((column) => column.id === wanted));
  if (picked) return { all, shown: withoutRepeats([usual[0], ...picked]).map(keptInCard) };
  // Where no price decides, the first fields do.
  const kept = price ? 0 : FIELDS_IN_CARD;
  return { all, shown: usual.map((column, index) => (index <= kept ? keptInCard(column) : column)) };
}

function cardOf({ name, followed }: Column, hasUnit: boolean): ItemColumn['card'] {
  if (followed) return name === SHELF_PRICE || hasUnit ? 'bare' : undefined;
  if (name === 'in_stock' || hasUnit) return 'bare';
  return BESIDE_FOLLOWED.includes(name) ? undefined : 'hidden';
}

const keptInCard = (column: ItemColumn) =>
  column.card === 'hidden' ? { ...column, card: undefined } : column;

function withoutRepeats(columns: (ItemColumn | false | undefined)[]): ItemColumn[] {
  const byId = new Map<string, ItemColumn>();
  for (const column of columns) if (column && !byId.has(column.id)) byId.set(column.id, column);
  return [...byId.values()];
}

function LastChange({ item: { lastChange }, columns }: { item: ItemView; columns: Column[] }) {
  if (!lastChange) return <span className="faint missing">–</span>;
  const fields = lastChange.columns
    .map((column) => labelOf(columns[column]?.name ?? '').toLowerCase())
    .join(', ');
  return (
    <span title={fields}>
      {formatDay(lastChange.time)} <span className="muted">{fields}</span>
    </span>
  );
}
