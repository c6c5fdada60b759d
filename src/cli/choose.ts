/** Finds what a command's options name. */
import { LarderError } from '../core/errors.ts';
import { faultsOf } from '../core/items/conditions.ts';
import type { SavedView } from '../core/items/filter.ts';
import type { Collection } from '../core/journal/collection.ts';
import type { Column } from '../core/recipe/columns.ts';
import { listed } from '../core/wording.ts';
import { UsageError } from './command.ts';

export function onlyCollection([collection, ...others]: Collection[]): Collection {
  if (!collection) throw new LarderError('The folder has no collection.');
  if (others.length > 0)
    throw new UsageError(
      `It needs --collection: one of ${[collection, ...others].map(({ name }) => `"${name}"`).join(', ')}.`,
    );
  return collection;
}

export function usableView(name: string, views: SavedView[], columns: Column[]): SavedView {
  const view = views.find((one) => one.name.toLowerCase() === name.toLowerCase());
  if (!view) {
    const known =
      views.length > 0
        ? `There ${views.length > 1 ? 'are' : 'is'} ${listed(views.map((one) => one.name))}.`
        : 'Save one on the Items screen.';
    throw new LarderError(`There is no view "${name}". ${known}`);
  }
  const faults = faultsOf(view.filter, { columns });
  if (faults.length > 0)
    throw new LarderError(
      `The view "${view.name}" cannot be used. ${faults.join(' ')} Change its filter on the Items screen.`,
    );
  return view;
}
