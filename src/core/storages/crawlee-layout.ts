/** Where things are in the `storage/` folder of Crawlee, for JavaScript or Python. */
import type { RawRecord } from '../values.ts';
import type { StorageKind } from './storage.ts';

export const METADATA = '__metadata__.json';

export const KIND_FOLDERS: Record<StorageKind, string> = {
  dataset: 'datasets',
  store: 'key_value_stores',
  queue: 'request_queues',
};

export interface CrawleePath {
  kind: StorageKind;
  /** The folder that holds `datasets` and its like. It is empty, or ends in a slash. */
  root: string;
  storage: string;
  file: string;
}

const IN_A_STORAGE = /^(.*\/|)(datasets|key_value_stores|request_queues)\/([^/]+)\/([^/]+)$/;
const NUMBERED = /^\d{9}\.json$/;

export function crawleePathOf(path: string): CrawleePath | undefined {
  const [, root = '', folder, storage = '', file = ''] = IN_A_STORAGE.exec(path) ?? [];
  if (folder === KIND_FOLDERS.store) return { kind: 'store', root, storage, file };
  if (folder === KIND_FOLDERS.queue) return { kind: 'queue', root, storage, file };
  // People have folders named "datasets" too.
  return folder && (NUMBERED.test(file) || file === METADATA)
    ? { kind: 'dataset', root, storage, file }
    : undefined;
}

const OWN_FILE =
  /(^|[/.])__metadata__\.json$|(^|\/)(INPUT\.json$|SDK_(CRAWLER_STATISTICS|SESSION_POOL)|__RQ_STATE_|__CRAWLER_STATISTICS_)/;

/** Whether a file is Crawlee's bookkeeping, even if it has been taken out of its folder. */
export function isBookkeeping(path: string, [first = {}]: readonly RawRecord[] = []): boolean {
  const isRequest =
    ('orderNo' in first && 'uniqueKey' in first) || ('unique_key' in first && 'retry_count' in first);
  return isRequest || OWN_FILE.test(path) || (crawleePathOf(path)?.kind ?? 'dataset') !== 'dataset';
}
