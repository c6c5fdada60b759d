import './ItemsScreen.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartLine } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import type { ItemFilter } from '../../core/items/filter.ts';
import type { CollectionView, ItemView } from '../../core/views.ts';
import { AddAlertButton } from '../alerts/AddAlertButton.tsx';
import { compareLink } from '../compare/compare-link.ts';
import { ItemScreen } from '../screens.tsx';
import { DataTable, type Sort } from '../shared/DataTable.tsx';
import { PAGE_SIZE, tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { countOf, formatNumber } from '../shared/format.ts';
import { ItemFilters, NO_FILTERS, useItemFilter } from './ItemFilters.tsx';
import { type Choosing, itemColumns } from './item-columns.tsx';
import { NoItems } from './NoItems.tsx';

const AFTER_FIRST_PAINT_MS = 100;

export function ItemsScreen() {
  const collection = useCollection();
  const { filter, update } = useItemFilter();
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const { data: found } = useQuery({
    queryKey: [...tablesKey(collection), 'items', filter],
    // With its first rows ready, a new order replaces the old one in a single frame.
    async queryFn() {
      const { rows, ...counts } = await store.listItems(collection.id, filter, 0, PAGE_SIZE);
      return { collection, filter, ...counts, firstRows: rows };
    },
    placeholderData: keepPreviousData,
    throwOnError: true,
  });

  if (collection.items === 0) return <NoItems />;
  const { status, suspect, sort, descending, ...scope } = filter;
  const shown = found?.total ?? collection.items;
  return (
    <div className="screen">
      <search className="row item-filters">
        <ItemFilters />
        <span className="muted push" role="status">
          {shown !== collection.items && `${formatNumber(shown)} of `}
          {countOf(collection.items, 'item')}
        </span>
        {chosen.size > 0 && (
          <Link className="button" to={compareLink(collection.id, [...chosen])}>
            <ChartLine /> Compare {chosen.size}
          </Link>
        )}
        <AddAlertButton scope={scope} />
        <ExportMenu
          name={`${collection.name} items`}
          build={async (format, signal) => {
            const numbers = await store.findItems(collection.id, filter);
            return analyse((engine) => engine.exportItems(collection.id, numbers, format), signal);
          }}
        />
      </search>
      {(sort === 'price' || filter.minPrice !== undefined || filter.maxPrice !== undefined) && (
        <ConversionNote unconverted={found?.unconverted ?? 0} />
      )}
      {shown === 0 ? (
        <Empty title="No items match">
          <button type="button" className="button" onClick={() => update(NO_FILTERS)}>
            Clear the filters
          </button>
        </Empty>
      ) : (
        found && (
          <ItemTable
            {...found}
            choosing={{ chosen, setChosen }}
            onSort={({ id, descending }) => update({ sort: id, desc: descending ? '1' : '' })}
          />
        )
      )}
    </div>
  );
}

function ConversionNote({ unconverted }: { unconverted: number }) {
  const { currency, currencies } = useCollection();
  if (currencies.length < 2) return null;
  return (
    <p className={unconverted > 0 ? 'notice' : 'muted'}>
      Prices are compared in {currency ?? 'the reporting currency'}.{' '}
      {unconverted > 0 && (
        <>
          {countOf(unconverted, 'price has', 'prices have')} no rate, and count as unknown.{' '}
          <Link to="/rates">Add rates</Link>
        </>
      )}
    </p>
  );
}

interface TableProps {
  collection: CollectionView;
  filter: ItemFilter;
  total: number;
  firstRows: ItemView[];
  choosing: Choosing;
  onSort(sort: Sort): void;
}

function ItemTable({ collection, filter, total, firstRows, choosing, onSort }: TableProps) {
  const load = async (start: number, count: number) =>
    (await store.listItems(collection.id, filter, start, count)).rows;
  const rows = usePagedRows([...tablesKey(collection), 'item-rows', filter], load, firstRows);
  useEffect(() => {
    const timer = setTimeout(() => {
      store.prepareSearch(collection.id);
      ItemScreen.preload();
    }, AFTER_FIRST_PAINT_MS);
    return () => clearTimeout(timer);
  }, [collection]);
  return (
    <DataTable
      label="Items"
      columns={itemColumns(collection, choosing)}
      rowCount={total}
      order={JSON.stringify(filter)}
      {...rows}
      sort={{ id: filter.sort ?? '', descending: filter.descending ?? false }}
      onSort={onSort}
    />
  );
}
