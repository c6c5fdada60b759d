import { useQuery } from '@tanstack/react-query';
import { queryClient } from '../shared/data.ts';

const code = { queryKey: ['screen', 'ItemList'], queryFn: () => import('./ItemList.tsx'), gcTime: Infinity };

// On a return visit, its code loads while the store opens.
if (/\/items(\?|$)/.test(location.hash)) queryClient.prefetchQuery(code);

export function ItemsScreen() {
  const ItemList = useQuery({ ...code, throwOnError: true }).data?.ItemList;
  return ItemList && <ItemList />;
}
