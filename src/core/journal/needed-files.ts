import type { Change, JournalEntry } from './entries.ts';
import { partsOf } from './parts.ts';
import type { LarderState } from './state.ts';

/** The SHA-256 of every raw file that a whole larder needs, or that some of its collections do. */
export function neededBy(scope: LarderState | LarderState['collections']): Set<string> {
  if ('collections' in scope) return new Set([...neededBy(scope.collections), ...scope.rateFiles.keys()]);
  const imports = [...scope.values()].flatMap((collection) => [...collection.imports.values()]);
  const lists = [...scope.values()].flatMap(({ fetchers }) =>
    [...fetchers.values()].flatMap(({ list }) => list ?? []),
  );
  return new Set([...imports.flatMap(partsOf), ...lists].map(({ sha256 }) => sha256));
}

/** The SHA-256 of every raw file that was ever imported. */
export function everImported(entries: readonly JournalEntry[]): Set<string> {
  return new Set(entries.flatMap(({ changes }) => changes.flatMap((change) => fileIn(change)?.sha256 ?? [])));
}

export function fileIn(change: Change): { sha256: string } | undefined {
  if (change.type === 'add-import') return change.import;
  if (change.type === 'grow-import') return change.tail;
  if (change.type === 'set-fetcher') return change.list;
  return change.type === 'add-rates' ? change.file : undefined;
}
