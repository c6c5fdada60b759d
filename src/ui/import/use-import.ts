import { useCallback } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { store } from '../../client/store.ts';
import { attempt } from '../shared/ask.tsx';

/** Starts an import into the open collection, or into one that the user chooses. */
export function useImport({ staysPut = false } = {}): (files: File[] | Promise<File[]>) => void {
  const collectionId = useMatch('/c/:collectionId/*')?.params.collectionId;
  const navigate = useNavigate();
  return useCallback(
    (files) =>
      attempt('Nothing was imported', async () => {
        const [{ runImport }, given] = await Promise.all([import('./run-import.tsx'), files]);
        if (await store.holdsCrawleeStorages(given))
          await (await import('../crawlee/import-storages.tsx')).importStorages(given, navigate);
        else await runImport(given, { collectionId, navigate, staysPut });
      }),
    [collectionId, navigate, staysPut],
  );
}
