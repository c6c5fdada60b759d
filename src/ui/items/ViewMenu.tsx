import { Bookmark } from 'lucide-react';
import { Link } from 'react-router';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Menu } from '../shared/Menu.tsx';
import { Select } from '../shared/Select.tsx';
import type { List } from './use-list.ts';

type Action = keyof typeof import('./view-actions.ts');

export function ViewMenu({ list }: { list: List }) {
  const collection = useCollection();
  const { view, isEdited } = list;
  const lazy = (action: Action) => () =>
    attempt('The view was not changed', async () =>
      (await import('./view-actions.ts'))[action](collection, list),
    );
  const views = collection.views.toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      {views.length > 0 && (
        <Select
          bare
          label="Saved view"
          none="No saved view"
          value={view?.id}
          options={views.map(
            ({ id, name }) => [id, isEdited && id === view?.id ? `${name} (changed)` : name] as const,
          )}
          onChange={list.openView}
        />
      )}
      {view ? (
        <>
          <Menu
            title="View actions"
            label={
              <>
                <Bookmark /> View
              </>
            }
            actions={[
              ...(isEdited
                ? [
                    { label: 'Save the changes', run: lazy('updateView') },
                    { label: 'Discard the changes', run: () => list.openView(view.id) },
                  ]
                : []),
              { label: 'Save as a new view…', run: lazy('saveNewView') },
              { label: 'Rename…', run: lazy('renameView') },
              { label: 'Delete', danger: true, run: lazy('deleteView') },
            ]}
          />
          {!isEdited && (
            <Link className="button" to={`../overview?view=${encodeURIComponent(view.id)}`}>
              Its overview
            </Link>
          )}
        </>
      ) : (
        <button type="button" className="button" onClick={lazy('saveNewView')}>
          <Bookmark /> Save view
        </button>
      )}
    </>
  );
}
