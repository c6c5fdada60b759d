import { QueryClient, useQueries, useQuery } from '@tanstack/react-query';
import { useCallback, useState, useSyncExternalStore } from 'react';
import { useOutletContext } from 'react-router';
import type { Observable } from '../../client/observable.ts';
import { changeCount, store } from '../../client/store.ts';
import type { CollectionView } from '../../core/views.ts';

export const PAGE_SIZE = 200;

/** All data is local: it never goes stale by itself, needs no network, and fails the same way twice. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      gcTime: 30_000,
      retry: false,
      networkMode: 'always',
      structuralSharing: false,
    },
    mutations: { networkMode: 'always' },
  },
});

changeCount.subscribe(() => queryClient.invalidateQueries({ queryKey: ['live'] }));

/** Something that is read again whenever the store says that anything has changed. */
export function useLive<Data>(key: string, read: () => Promise<Data>) {
  return useQuery({ queryKey: ['live', key], queryFn: read, structuralSharing: true });
}

export function useObservable<Value>({ subscribe, get }: Observable<Value>): Value {
  return useSyncExternalStore(subscribe, get);
}

export function useCollections() {
  return useLive('collections', () => store.listCollections());
}

export function useCollectionView(id: string) {
  return useLive(`collection ${id}`, () => store.viewCollection(id));
}

export const useBackupStatus = () => useLive('backup', () => store.backupStatus());

/** The open collection, for the screens within its layout. */
export const useCollection = () => useOutletContext<CollectionView>();

/** The start of a query's key, for anything read from these tables. It changes when they do. */
export const tablesKey = ({ id, cacheKey }: CollectionView) => ['tables', id, cacheKey] as const;

/** Loads only the pages of a long list that are in view. */
export function usePagedRows<Row>(
  key: readonly unknown[],
  load: (start: number, count: number) => Promise<Row[]>,
  firstRows?: Row[],
) {
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(0);
  const pages = useQueries({
    queries: Array.from({ length: lastPage - firstPage + 1 }, (_, offset) => ({
      queryKey: [...key, firstPage + offset],
      queryFn: () => load((firstPage + offset) * PAGE_SIZE, PAGE_SIZE),
      initialData: firstPage + offset === 0 ? firstRows : undefined,
      throwOnError: true,
    })),
  });
  const onScroll = useCallback((first: number, last: number) => {
    setFirstPage(Math.floor(first / PAGE_SIZE));
    setLastPage(Math.floor(last / PAGE_SIZE));
  }, []);
  return {
    rowAt: (index: number) => pages[Math.floor(index / PAGE_SIZE) - firstPage]?.data?.[index % PAGE_SIZE],
    onScroll,
  };
}
