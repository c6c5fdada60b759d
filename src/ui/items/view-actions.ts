import { store } from '../../client/store.ts';
import { LarderError } from '../../core/errors.ts';
import type { SavedView } from '../../core/items/filter.ts';
import type { CollectionView } from '../../core/views.ts';
import { countOf } from '../../display/format.ts';
import { askForName } from '../shared/ask.tsx';
import { queryClient } from '../shared/data.ts';
import { offerUndo } from '../shared/undo.tsx';
import type { List } from './use-list.ts';

/** Resolves once the screen knows of the view, so that a URL can name it. */
async function save({ id }: CollectionView, view: SavedView) {
  const { views = [] } = (await store.viewCollection(id)) ?? {};
  if (views.some((other) => other.id !== view.id && other.name.toLowerCase() === view.name.toLowerCase()))
    throw new LarderError(`There is already a view named "${view.name}".`);
  await store.saveView(id, view);
  await queryClient.refetchQueries({ queryKey: ['live', `collection ${id}`] });
}

function rulesNote({ rules }: CollectionView, view: SavedView): string {
  const count = rules.filter(({ viewId }) => viewId === view.id).length;
  return count > 0
    ? ` Its ${countOf(count, 'alert rule keeps', 'alert rules keep')} the filter as it was.`
    : '';
}

export function saveNewView(collection: CollectionView, list: List) {
  const id = crypto.randomUUID();
  return askForName({
    title: 'Save this view',
    action: 'Save',
    save: (name) => save(collection, { ...list.state, id, name }).then(() => list.openView(id)),
  });
}

export async function updateView(collection: CollectionView, { view, state, openView }: List) {
  if (!view) return;
  await save(collection, { ...state, id: view.id, name: view.name });
  openView(view.id);
  offerUndo(`Saved "${view.name}".${rulesNote(collection, view)}`, () => save(collection, view));
}

export const renameView = (collection: CollectionView, { view }: List) =>
  view &&
  askForName({
    title: 'Rename the view',
    action: 'Rename',
    initial: view.name,
    save: (name) => save(collection, { ...view, name }),
  });

export async function deleteView(collection: CollectionView, { view, openView }: List) {
  if (!view) return;
  openView();
  await store.deleteView(collection.id, view.id);
  offerUndo(`Deleted "${view.name}".${rulesNote(collection, view)}`, () =>
    save(collection, view).then(() => openView(view.id)),
  );
}
