import { isoDay } from '../../core/days.ts';
import { has, priceIn } from '../../core/overview/queries.ts';
import { chooseSlice } from '../../core/overview/slice.ts';
import { canBeOnSale, SHELF_PRICE } from '../../core/recipe/followed.ts';
import type { Overview } from '../../display/cards/overview.ts';
import { CurrencyPicker } from '../rates/CurrencyPicker.tsx';
import { DayInput } from '../shared/DayInput.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { useCategories } from '../shared/use-categories.ts';
import { ViewSelect } from './ViewSelect.tsx';

export function Filters({ overview: { collection, health, slice, withSales } }: { overview: Overview }) {
  const { sources } = collection;
  const lastDay = chooseSlice(collection, health, {}).to;
  const categories = useCategories();
  const price = priceIn(slice);
  const hasSales =
    canBeOnSale(slice.columns) &&
    ['regular_price', SHELF_PRICE].some((usual) => usual !== price?.field.name && has(slice, usual));
  const [, update] = useUrlState<'from' | 'to' | 'source' | 'category' | 'sales'>();
  return (
    <search className="row">
      <DayInput label="From" day={slice.from} onChange={(from) => update({ from })} />
      <span className="muted">to</span>
      <DayInput label="To" day={slice.to} onChange={(to) => update({ to })} />
      <button
        type="button"
        className="button quiet"
        onClick={() => update({ from: slice.from === lastDay ? '' : isoDay(lastDay), to: '' })}
      >
        {slice.from === lastDay ? 'Last 90 days' : 'Last scrape'}
      </button>
      {(sources.length > 1 || slice.source) && (
        <Select
          bare
          label="Source"
          none="All sources"
          value={slice.source}
          options={sources.map(({ name }) => name)}
          onChange={(source) => update({ source })}
        />
      )}
      {has(slice, 'category') && (
        <Select
          bare
          label="Category"
          none="All categories"
          value={slice.category}
          options={categories}
          onChange={(category) => update({ category })}
        />
      )}
      <ViewSelect bare />
      {hasSales && (
        <label>
          <input
            type="checkbox"
            checked={!withSales}
            onChange={() => update({ sales: withSales ? 'no' : '' })}
          />{' '}
          Leave sales out of drops and rises
        </label>
      )}
      {price && <CurrencyPicker />}
    </search>
  );
}
