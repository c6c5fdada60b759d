import type { Searcher, SearchResult } from '../src/core/matching/search.ts';

/** A worker for each search, since ending it is the only way to stop one, and also frees its index. */
export const searchInWorker: Searcher = (request, onProgress, signal) => {
  const worker = new Worker(new URL('./matching.ts', import.meta.url), { type: 'module' });
  return new Promise<SearchResult>((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = () => reject(signal.reason);
    worker.onerror = ({ message }) =>
      reject(new Error(message ?? 'A part of Larder did not load. Go online, and try again.'));
    worker.onmessage = ({ data }: MessageEvent<number | SearchResult>) =>
      typeof data === 'number' ? onProgress(data) : resolve(data);
    worker.postMessage(request);
  }).finally(() => worker.terminate());
};
