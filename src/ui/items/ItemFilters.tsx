import type { ItemFilter } from '../../core/items/filter.ts';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { useCategories } from '../shared/use-categories.ts';

const STOCK_FILTERS = [
  ['in', 'In stock'],
  ['out', 'Out of stock'],
  ['unknown', 'Stock unknown'],
] as const;

const STATUSES = [
  ['live', 'Live'],
  ['delisted', 'Delisted'],
  ['out of view', 'Out of view'],
] as const;

const SUSPECT_FILTERS = [
  ['ever', 'Ever suspect'],
  ['now', 'Suspect now'],
] as const;

export const NO_FILTERS = {
  q: '',
  source: '',
  category: '',
  status: '',
  stock: '',
  suspect: '',
  min: '',
  max: '',
};

export function useItemFilter() {
  const [url, update] = useUrlState<keyof typeof NO_FILTERS | 'sort' | 'desc'>();
  const filter: ItemFilter = {
    search: url.q,
    source: url.source,
    category: url.category,
    status: STATUSES.find(([value]) => value === url.status)?.[0],
    stock: STOCK_FILTERS.find(([value]) => value === url.stock)?.[0],
    suspect: SUSPECT_FILTERS.find(([value]) => value === url.suspect)?.[0],
    minPrice: numberIn(url.min),
    maxPrice: numberIn(url.max),
    sort: url.sort,
    descending: url.desc !== undefined,
  };
  return { filter, url, update };
}

export function ItemFilters() {
  const collection = useCollection();
  const categories = useCategories();
  const { filter, url, update } = useItemFilter();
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
          value={url.source}
          options={collection.sources.map(({ name }) => name)}
          onChange={(source) => update({ source })}
        />
      )}
      {has('category') && (
        <Select
          bare
          label="Category"
          none="All categories"
          value={url.category}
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
        onChange={(status) => update({ status })}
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
      {has('price') && bound('min', 'Min price')}
      {has('price') && bound('max', 'Max price')}
    </>
  );
}

const numberIn = (text: string | undefined) =>
  text && Number.isFinite(Number(text)) ? Number(text) : undefined;
