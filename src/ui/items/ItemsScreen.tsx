import './ItemsScreen.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartLine, Columns3 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link, useLocation } from 'react-router';
import { store } from '../../client/store.ts';
import type { ItemFilter } from '../../core/items/filter.ts';
import type { CollectionView, ItemView } from '../../core/views.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { AddAlertButton } from '../alerts/AddAlertButton.tsx';
import { compareLink } from '../compare/compare-link.ts';
import { ItemScreen } from '../screens.tsx';
import { attempt } from '../shared/ask.tsx';
import { DataTable } from '../shared/DataTable.tsx';
import { PAGE_SIZE, tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { ItemFilters } from './ItemFilters.tsx';
import { type Choosing, itemColumns } from './item-columns.tsx';
import { ConversionNote, FaultNote, UnitsNote } from './ListNotes.tsx';
import { ANY_STATUS } from './list-url.ts';
import { NoItems } from './NoItems.tsx';
import { type List, useList } from './use-list.ts';
import { ViewMenu } from './ViewMenu.tsx';

const AFTER_FIRST_PAINT_MS = 100;

export function ItemsScreen() {
  const collection = useCollection();
  const list = useList();
  const filter: ItemFilter = { ...list.filter, sort: list.sort, descending: list.descending };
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
  const shown = found?.total ?? collection.items;
  const gone = found?.filter.status === 'live' ? found.ofOtherStatus : 0;
  const showGone = () => list.update({ status: ANY_STATUS });
  const choosing = { chosen, setChosen };
  async function chooseColumns() {
    const columns = itemColumns(collection, choosing, list.columns, found?.isOneDay);
    await (await import('./ColumnsDialog.tsx')).chooseColumns(columns.all, columns.shown, list);
  }
  return (
    <div className="screen">
      <search className="row item-filters">
        <ItemFilters list={list} />
      </search>
      <div className="row item-actions">
        <ViewMenu list={list} />
        <span className="muted push" role="status">
          {shown !== collection.items && `${formatNumber(shown)} of `}
          {countOf(collection.items, 'item')}
        </span>
        {gone > 0 && shown > 0 && (
          <button type="button" className="link" onClick={showGone}>
            Show {formatNumber(gone)} no longer listed
          </button>
        )}
        {chosen.size > 0 && (
          <Link className="button" to={compareLink(collection.id, [...chosen])}>
            <ChartLine /> Compare {chosen.size}
          </Link>
        )}
        <button
          type="button"
          className="button"
          onClick={() => attempt('The columns were not changed', chooseColumns)}
        >
          <Columns3 /> Columns
        </button>
        <AddAlertButton
          scope={list.isLiveByDefault ? { ...list.filter, status: undefined } : list.filter}
          viewId={list.isEdited ? undefined : list.view?.id}
        />
        <ExportMenu
          name={`${collection.name} ${list.view?.name ?? 'items'}`}
          build={async (format, signal) =>
            (await import('./export-items.tsx')).exportItems(collection, list.state, format, signal)
          }
        />
      </div>
      <FaultNote list={list} />
      <UnitsNote list={list} />
      {found && <ConversionNote {...found} />}
      {shown === 0 ? (
        <Empty title={gone > 0 ? 'No live items match' : 'No items match'}>
          {gone > 0 && (
            <p>{countOf(gone, 'item does, but is', 'items do, but are')} delisted or out of view.</p>
          )}
          <button type="button" className="button" onClick={gone > 0 ? showGone : list.clearFilters}>
            {gone > 0 ? 'Show all' : 'Clear the filters'}
          </button>
        </Empty>
      ) : (
        found && <ItemTable {...found} choosing={choosing} list={list} />
      )}
    </div>
  );
}

interface TableProps {
  collection: CollectionView;
  filter: ItemFilter;
  total: number;
  firstRows: ItemView[];
  isOneDay: boolean;
  choosing: Choosing;
  list: List;
}

function ItemTable({ collection, filter, total, firstRows, isOneDay, choosing, list }: TableProps) {
  const visit = useLocation();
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
      columns={itemColumns(collection, choosing, list.columns, isOneDay).shown}
      rowCount={total}
      order={JSON.stringify(filter)}
      placeKey={`${visit.key} ${visit.pathname}${visit.search}`}
      {...rows}
      sort={{ id: filter.sort ?? '', descending: filter.descending ?? false }}
      onSort={({ id, descending }) => list.update({ sort: id, desc: descending ? '1' : '' })}
    />
  );
}
