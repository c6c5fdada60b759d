import { ListFilter } from 'lucide-react';
import { followedIn, SHELF_PRICE } from '../../core/recipe/followed.ts';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useCategories } from '../shared/use-categories.ts';
import { editCondition, FilterChips } from './FilterChips.tsx';
import { ANY_STATUS, STATUSES, STOCK_FILTERS, SUSPECT_FILTERS } from './list-url.ts';
import type { List } from './use-list.ts';

export function ItemFilters({ list }: { list: List }) {
  const collection = useCollection();
  const categories = useCategories();
  const { filter, params: url, update } = list;
  const followsPrice = followedIn(collection.columns)?.name === SHELF_PRICE;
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
  return (
    <>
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
          value={filter.source}
          options={collection.sources.map(({ name }) => name)}
          onChange={(source) => update({ source })}
        />
      )}
      {has('category') && (
        <Select
          bare
          label="Category"
          none="All categories"
          value={filter.category}
          options={categories}
          onChange={(category) => update({ category })}
        />
      )}
      <Select
        bare
        label="Status"
        none="Any status"
        value={filter.status}
        options={STATUSES}
        onChange={(status) => update({ status: status ?? ANY_STATUS })}
      />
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
      {(collection.suspect > 0 || filter.suspect) && (
        <Select
          bare
          label="Suspect prices"
          none="All prices"
          value={filter.suspect}
          options={SUSPECT_FILTERS}
          onChange={(suspect) => update({ suspect })}
        />
      )}
      {followsPrice && bound('min', 'Min price')}
      {followsPrice && bound('max', 'Max price')}
      <button type="button" className="button" onClick={() => editCondition(collection, list)}>
        <ListFilter /> Add filter
      </button>
      <FilterChips list={list} />
    </>
  );
}
