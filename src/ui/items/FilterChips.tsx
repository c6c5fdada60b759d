import { X } from 'lucide-react';
import { conditionsIn, faultOf } from '../../core/items/conditions.ts';
import { describeCondition } from '../../core/items/describe-filter.ts';
import { followedIn, SHELF_PRICE } from '../../core/recipe/followed.ts';
import type { CollectionView } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { UNREADABLE } from './list-url.ts';
import type { List } from './use-list.ts';

/** Adds a condition, or edits the one at an index. */
export const editCondition = (collection: CollectionView, list: List, index?: number) =>
  attempt('The filter was not changed', async () =>
    (await import('./ConditionDialog.tsx')).askForCondition(collection, list, index),
  );

/** The conditions that have no control of their own. */
export function FilterChips({ list }: { list: List }) {
  const collection = useCollection();
  const { columns } = collection;
  const { category, stock, minPrice, maxPrice, conditions = [] } = list.filter;
  const lacks = (field: string) => !columns.some(({ name }) => name === field);
  const withoutControl = [
    lacks('category') && { filter: { category }, cleared: { category: '' } },
    lacks('in_stock') && { filter: { stock }, cleared: { stock: '' } },
    followedIn(columns)?.name !== SHELF_PRICE && {
      filter: { minPrice, maxPrice },
      cleared: { min: '', max: '' },
    },
  ].flatMap((one) =>
    one
      ? conditionsIn(one.filter, columns).map((condition) => ({
          condition,
          remove: () => list.update(one.cleared),
          edit: undefined,
        }))
      : [],
  );
  const own = conditions.map((condition, index) => ({
    condition,
    remove: () => list.setConditions(conditions.toSpliced(index, 1)),
    edit: () => editCondition(collection, list, index),
  }));
  const chips = [...withoutControl, ...own];
  if (chips.length === 0) return null;
  return (
    <ul className="row" aria-label="Filters">
      {chips.map(({ condition, remove, edit }, place) => {
        const text =
          condition.field === UNREADABLE.field
            ? 'unreadable filter'
            : describeCondition(condition, collection);
        return (
          <li key={place} className={faultOf(condition, columns) ? 'filter-chip faulty' : 'filter-chip'}>
            <button type="button" disabled={!edit} onClick={edit}>
              {text}
            </button>
            <button type="button" aria-label={`Remove the filter ${text}`} onClick={remove}>
              <X />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
