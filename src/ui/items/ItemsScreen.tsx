import './ItemsScreen.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import type { CollectionView, ItemFilter, ItemView } from '../../core/views.ts';
import { PickFiles, PickFolder } from '../import/PickFiles.tsx';
import { ItemScreen } from '../screens.tsx';
import { DataTable, type Sort } from '../shared/DataTable.tsx';
import { PAGE_SIZE, tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { countOf, formatNumber } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { itemColumns } from './item-columns.tsx';

const STOCK_FILTERS = [
  ['in', 'In stock'],
  ['out', 'Out of stock'],
  ['unknown', 'Stock unknown'],
] as const;

const AFTER_FIRST_PAINT_MS = 100;

export function ItemsScreen() {
  const collection = useCollection();
  const [url, update] = useUrlState<'q' | 'source' | 'stock' | 'min' | 'max' | 'sort' | 'desc'>();
  const filter: ItemFilter = {
    search: url.q,
    source: url.source,
    stock: STOCK_FILTERS.find(([value]) => value === url.stock)?.[0],
    minPrice: numberIn(url.min),
    maxPrice: numberIn(url.max),
    sort: url.sort,
    descending: url.desc !== undefined,
  };
  const { data: found } = useQuery({
    queryKey: [...tablesKey(collection), 'items', filter],
    // With its first rows ready, a new order replaces the old one in a single frame.
    async queryFn() {
      const { total, rows } = await store.listItems(collection.id, filter, 0, PAGE_SIZE);
      return { collection, filter, total, firstRows: rows };
    },
    placeholderData: keepPreviousData,
    throwOnError: true,
  });

  if (collection.items === 0) {
    return (
      <Empty title="No items yet">
        <p>
          Drop your scraper's files anywhere on this page. Larder shows how it would read them before it
          stores anything.
        </p>
        <div className="row">
          <PickFiles label="Choose files" />
          <PickFolder />
        </div>
      </Empty>
    );
  }
  const has = (field: string) => collection.columns.some(({ name }) => name === field);
  const bound = (name: 'min' | 'max', label: string) => (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder={label}
      value={url[name] ?? ''}
      onChange={({ target }) => update({ [name]: target.value })}
    />
  );
  const shown = found?.total ?? collection.items;
  return (
    <div className="screen">
      <search className="row item-filters">
        <input
          type="search"
          aria-label="Search items"
          placeholder="Search"
          value={url.q ?? ''}
          onChange={({ target }) => update({ q: target.value })}
        />
        {(collection.sources.length > 1 || url.source) && (
          <Select
            bare
            label="Source"
            none="All sources"
            value={url.source}
            options={collection.sources.map(({ name }) => name)}
            onChange={(source) => update({ source })}
          />
        )}
        {has('in_stock') && (
          <Select
            bare
            label="Stock"
            none="Any stock"
            value={filter.stock}
            options={STOCK_FILTERS}
            onChange={(stock) => update({ stock })}
          />
        )}
        {has('price') && bound('min', 'Min price')}
        {has('price') && bound('max', 'Max price')}
        <span className="muted push" role="status">
          {shown !== collection.items && `${formatNumber(shown)} of `}
          {countOf(collection.items, 'item')}
        </span>
        <ExportMenu
          name={`${collection.name} items`}
          build={async (format, signal) => {
            const numbers = await store.findItems(collection.id, filter);
            return analyse((engine) => engine.exportItems(collection.id, numbers, format), signal);
          }}
        />
      </search>
      {shown === 0 ? (
        <Empty title="No items match">
          <button
            type="button"
            className="button"
            onClick={() => update({ q: '', source: '', stock: '', min: '', max: '' })}
          >
            Clear the filters
          </button>
        </Empty>
      ) : (
        found && (
          <ItemTable
            {...found}
            onSort={({ id, descending }) => update({ sort: id, desc: descending ? '1' : '' })}
          />
        )
      )}
    </div>
  );
}

interface TableProps {
  collection: CollectionView;
  filter: ItemFilter;
  total: number;
  firstRows: ItemView[];
  onSort(sort: Sort): void;
}

function ItemTable({ collection, filter, total, firstRows, onSort }: TableProps) {
  const load = async (start: number, count: number) =>
    (await store.listItems(collection.id, filter, start, count)).rows;
  const rows = usePagedRows([...tablesKey(collection), 'item-rows', filter], load, firstRows);
  useEffect(() => {
    const timer = setTimeout(() => {
      store.prepareSearch(collection.id);
      // Should this fail, opening an item tries again and says why.
      ItemScreen.preload().catch(() => {});
    }, AFTER_FIRST_PAINT_MS);
    return () => clearTimeout(timer);
  }, [collection]);
  return (
    <DataTable
      label="Items"
      columns={itemColumns(collection)}
      rowCount={total}
      order={JSON.stringify(filter)}
      {...rows}
      sort={{ id: filter.sort ?? '', descending: filter.descending ?? false }}
      onSort={onSort}
    />
  );
}

const numberIn = (text: string | undefined) =>
  text && Number.isFinite(Number(text)) ? Number(text) : undefined;
