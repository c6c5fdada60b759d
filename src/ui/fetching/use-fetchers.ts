import { fetching } from '../../client/fetching.ts';
import { useCollection, useLive } from '../shared/data.ts';

export function useFetchers() {
  const { id } = useCollection();
  const { data, error } = useLive(`fetchers ${id}`, () => fetching.list(id));
  if (error) throw error;
  return data;
}
