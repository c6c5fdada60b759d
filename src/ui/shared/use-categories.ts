import { useQuery } from '@tanstack/react-query';
import { store } from '../../client/store.ts';
import { tablesKey, useCollection } from './data.ts';

export function useCategories(): string[] {
  const collection = useCollection();
  const { data = [] } = useQuery({
    queryKey: [...tablesKey(collection), 'categories'],
    queryFn: () => store.listCategories(collection.id),
    enabled: collection.columns.some(({ name }) => name === 'category'),
  });
  return data;
}
