import type { Condition } from '../../core/items/filter.ts';
import { useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';
import { type ListParams, paramsOf, spellConditions, stateOf } from './list-url.ts';

const BLANK = paramsOf({ filter: {} });

/** `view` in the URL stands for a saved view's settings. With `edited`, the URL has all of the settings itself. */
export function useList() {
  const { views } = useCollection();
  const [{ view: viewId, edited, ...given }, setUrl] = useUrlState<keyof ListParams | 'view' | 'edited'>();
  const view = views.find(({ id }) => id === viewId);
  const saved = view && paramsOf(view);
  const params: ListParams = { ...(edited ? {} : saved), ...given };
  // A view that was saved with no status is of all items.
  const isLiveByDefault = !params.status && viewId === undefined;
  const state = stateOf(isLiveByDefault ? { ...params, status: 'live' } : params);
  const update = (changes: ListParams) =>
    setUrl({ ...params, ...changes, view: view?.id, edited: view && '1' });
  return {
    ...state,
    state,
    params,
    view,
    isLiveByDefault,
    isViewMissing: viewId !== undefined && !view && !edited,
    isEdited: saved !== undefined && JSON.stringify(saved) !== JSON.stringify(paramsOf(state)),
    update,
    setConditions: (conditions: readonly Condition[]) => update({ where: spellConditions(conditions) }),
    clearFilters: () => update({ ...BLANK, cols: params.cols, sort: params.sort, desc: params.desc }),
    /** With no id, the live items. */
    openView: (id?: string) => setUrl({ ...BLANK, view: id, edited: '' }),
  };
}

export type List = ReturnType<typeof useList>;
