import { useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';

/** Links between the screen's views, which keep the field that is compared. */
export function useShopsLink() {
  const { id } = useCollection();
  const [{ by }] = useUrlState<'by'>();
  return (view: string, settings: Record<string, string> = {}) => ({
    pathname: `/c/${id}/shops${view && `/${view}`}`,
    search: String(new URLSearchParams({ ...(by && { by }), ...settings })),
  });
}
