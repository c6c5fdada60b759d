import { useNavigate } from 'react-router';
import { storages } from '../../client/storages/this-tab.ts';
import type { StorageInfo } from '../../core/storages/storage.ts';
import { attempt } from '../shared/ask.tsx';

interface Props {
  storage: StorageInfo;
  className: string;
  onStart?(): void;
}

/** Imports a dataset as any file is. The next time, only its new records are taken. */
export function FeedButton({ storage: { id, kind, count }, className, onStart }: Props) {
  const navigate = useNavigate();
  if (kind !== 'dataset' || count === 0) return null;
  async function feed() {
    onStart?.();
    const { runImport } = await import('../import/run-import.tsx');
    await runImport([await storages.datasetFile(id)], { navigate });
  }
  return (
    <button type="button" className={className} onClick={() => attempt('Nothing was imported', feed)}>
      Add to a collection
    </button>
  );
}
