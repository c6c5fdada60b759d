import { useEffect, useState } from 'react';
import { analyse } from '../../client/analytics.ts';
import type { Comparison } from '../../core/comparison/comparison.ts';
import {
  type ProductFilter,
  type ProductOrder,
  productCells,
  productIds,
  productSheet,
} from '../../core/comparison/product-queries.ts';
import { sharedCategories } from '../../core/comparison/queries.ts';
import { has } from '../../core/overview/queries.ts';
import type { Row } from '../../core/sql/results.ts';
import { countOf } from '../../display/format.ts';
import { rowsOf } from '../../display/rows.ts';
import { useAnswer } from '../overview/use-answer.ts';
import { DataTable } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { type ProductRow, productColumns, SHOP_COLUMN } from './product-columns.tsx';
import { UndercutButton } from './UndercutButton.tsx';
import { useWholeRows, wholeRows } from './whole-rows.ts';

const TYPING_PAUSE_MS = 250;

type Shown = NonNullable<ProductFilter['shown']>;
const OWN_FILTERS: [Shown, string][] = [
  ['undercut', 'Where I am undercut'],
  ['cheapest', 'Where I am cheapest'],
];
const ASIDE_FILTER: [Shown, string] = ['aside', 'With an offer set aside'];

function orderOf(column: string, descending: boolean): ProductOrder {
  if (column.startsWith(SHOP_COLUMN)) return { by: { shop: column.slice(SHOP_COLUMN.length) }, descending };
  return {
    by: column === 'category' || column === 'spread' || column === 'own' ? column : 'product',
    descending,
  };
}

/** Each search is a query over all products, so it waits for a pause in the typing. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export function ProductTable({ comparison, shops }: { comparison: Comparison; shops: string[] }) {
  const collection = useCollection();
  const [url, update] = useUrlState<'q' | 'category' | 'show' | 'sort' | 'desc'>();
  const hasOwn = shops[0] === comparison.ownSource;
  const filters = [...(hasOwn ? OWN_FILTERS : []), ASIDE_FILTER];
  const filter = { search: useSettled(url.q ?? ''), shown: filters.find(([name]) => name === url.show)?.[0] };
  const isWorstFirst = url.sort === undefined && filter.shown === 'undercut';
  const sort = {
    id: url.sort ?? (isWorstFirst ? 'own' : 'product'),
    descending: isWorstFirst || url.desc !== undefined,
  };
  const order = orderOf(sort.id, sort.descending);
  const sql = productIds(comparison, filter, order);
  const ids = useWholeRows(sql);
  const pages = usePagedRows([...tablesKey(collection), 'products', sql, ids?.length], (start, count) =>
    loadProducts(collection.id, comparison, ids?.slice(start, start + count) ?? []),
  );
  const categories = useAnswer(has(comparison, 'category') ? sharedCategories(comparison) : null).result;
  return (
    <>
      <search className="row">
        <input
          type="search"
          aria-label="Search products"
          placeholder="Search products"
          value={url.q ?? ''}
          onChange={({ target }) => update({ q: target.value })}
        />
        {has(comparison, 'category') && (
          <Select
            bare
            label="Category"
            none="All categories"
            value={comparison.category}
            options={categories ? rowsOf(categories).map(({ category }) => String(category)) : []}
            onChange={(category) => update({ category })}
          />
        )}
        <Select
          bare
          label="Show"
          none="All products"
          value={filter.shown}
          options={filters}
          onChange={(show) => update({ show })}
        />
        <span className="muted push" role="status">
          {ids && countOf(ids.length, 'product')}
        </span>
        {hasOwn && <UndercutButton />}
        <ExportMenu
          name={`${collection.name} shops`}
          build={(format, signal) =>
            analyse(
              (engine) =>
                engine.exportQuery(collection.id, productSheet(comparison, shops, filter, order), format),
              signal,
            )
          }
        />
      </search>
      {ids?.length === 0 ? (
        <Empty title="No product passes these filters">
          <button type="button" className="button" onClick={() => update({ q: '', category: '', show: '' })}>
            Clear the filters
          </button>
        </Empty>
      ) : (
        <DataTable
          label="Products"
          columns={productColumns(comparison, shops, collection.recipes)}
          rowCount={ids?.length ?? 0}
          order={sql}
          placeKey={`shops ${collection.id}`}
          sort={sort}
          onSort={({ id, descending }) => update({ sort: id, desc: descending ? '1' : '' })}
          {...pages}
        />
      )}
    </>
  );
}

async function loadProducts(
  collectionId: string,
  comparison: Comparison,
  ofIds: Row[],
): Promise<ProductRow[]> {
  if (ofIds.length === 0) return [];
  const ids = ofIds.map(({ product_id }) => String(product_id));
  const cells = Map.groupBy(
    await wholeRows(collectionId, productCells(comparison, ids)),
    (cell) => cell.product_id,
  );
  return ids.map((id) => cells.get(id) ?? []);
}
