import type { Change, Import, JournalEntry } from './entries.ts';
import { partsOf } from './parts.ts';
import type { LarderState } from './state.ts';

export const rawFilesOf = (imported: Import) => [
  ...partsOf(imported).map(({ sha256 }) => sha256),
  ...(imported.originals ?? []),
];

/** The SHA-256 of every raw file that a whole larder needs, or that some of its collections do. */
export function neededBy(scope: LarderState | LarderState['collections']): Set<string> {
  if ('collections' in scope) return new Set([...neededBy(scope.collections), ...scope.rateFiles.keys()]);
  const imports = [...scope.values()].flatMap((collection) => [...collection.imports.values()]);
  const lists = [...scope.values()].flatMap(({ fetchers, dueLists }) =>
    [...fetchers.values(), ...dueLists].flatMap(({ list }) => list ?? []),
  );
  return new Set([...imports.flatMap(rawFilesOf), ...lists.map(({ sha256 }) => sha256)]);
}

/** The SHA-256 of every raw file that was ever imported. */
export function everImported(entries: readonly JournalEntry[]): Set<string> {
  return new Set(entries.flatMap(({ changes }) => changes.flatMap((change) => fileIn(change)?.sha256 ?? [])));
}

export function fileIn(change: Change): { sha256: string } | undefined {
  if (change.type === 'add-import') return change.import;
  if (change.type === 'grow-import') return change.tail;
  if (change.type === 'set-fetcher' || change.type === 'list-due') return change.list;
  return change.type === 'add-rates' ? change.file : undefined;
}
