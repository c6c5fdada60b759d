import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';

/** The saved view that the URL names. */
export function useChosenView() {
  const { views } = useCollection();
  const [url] = useUrlState<'view'>();
  const view = views.find(({ id }) => id === url.view);
  return { view, isMissing: url.view !== undefined && !view };
}

export function ViewSelect({ bare }: { bare?: boolean }) {
  const { views } = useCollection();
  const [url, update] = useUrlState<'view'>();
  if (views.length === 0) return null;
  return (
    <Select
      bare={bare}
      label="View"
      none="All items"
      value={url.view}
      options={views.map(({ id, name }) => [id, name] as const)}
      onChange={(view) => update({ view })}
    />
  );
}

export function MissingView() {
  const [, update] = useUrlState<'view'>();
  return (
    <Empty title="This view is not here">
      <p>It was deleted, or it was saved in another browser.</p>
      <button type="button" className="button" onClick={() => update({ view: '' })}>
        Show all items
      </button>
    </Empty>
  );
}
