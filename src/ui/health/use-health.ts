import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { store } from '../../client/store.ts';
import type { SourceHealth } from '../../core/views.ts';
import { tablesKey, useCollection } from '../shared/data.ts';

export const useHealth = (): SourceHealth[] | undefined => useHealthQuery().data;

export function useHealthQuery() {
  const collection = useCollection();
  return useQuery({
    queryKey: [...tablesKey(collection), 'health'],
    queryFn: () => store.viewHealth(collection.id),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
}
