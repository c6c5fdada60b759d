import { useCallback } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { attempt } from '../shared/ask.tsx';

/** Starts an import into the open collection, or into one that the user chooses. */
export function useImport(): (files: File[] | Promise<File[]>) => void {
  const collectionId = useMatch('/c/:collectionId/*')?.params.collectionId;
  const navigate = useNavigate();
  return useCallback(
    (files) =>
      attempt('Nothing was imported', async () => {
        const { runImport } = await import('./run-import.tsx');
        await runImport(await files, collectionId, navigate);
      }),
    [collectionId, navigate],
  );
}
