import type { Change, Import, JournalEntry } from './entries.ts';
import { partsOf } from './parts.ts';
import { type LarderState, openConflicts } from './state.ts';

export const rawFilesOf = (imported: Import) => [
  ...hashesOf(partsOf(imported)),
  ...(imported.originals ?? []),
];

const hashesOf = (files: readonly ({ sha256: string } | undefined)[]) =>
  files.flatMap((file) => file?.sha256 ?? []);

type Scope = LarderState | LarderState['collections'];

/** The SHA-256 of every raw file without which a whole larder, or some of its collections, would lack something. */
export function neededBy(scope: Scope): Set<string> {
  if ('collections' in scope) return new Set([...neededBy(scope.collections), ...scope.rateFiles.keys()]);
  return new Set(
    [...scope.values()].flatMap(({ imports, fetchers, lookups }) =>
      hashesOf([
        ...[...imports.values()].flatMap(partsOf),
        ...[...fetchers.values()].map(({ list }) => list),
        ...lookups.values(),
      ]),
    ),
  );
}

/** Those, and the ones that are kept if they are there: for an undo, for the planner, or as one side of a conflict. */
export function keptBy(state: LarderState): Set<string> {
  const spare = [...state.collections.values()].flatMap(({ imports, dueLists }) => [
    ...[...imports.values()].flatMap(({ originals = [] }) => originals),
    ...hashesOf(dueLists.map(({ list }) => list)),
  ]);
  const ofConflicts = hashesOf(openConflicts(state).map(({ other }) => fileIn(other.change)));
  return new Set([...neededBy(state), ...spare, ...ofConflicts]);
}

/** The SHA-256 of every raw file that was ever imported. */
export function everImported(entries: readonly JournalEntry[]): Set<string> {
  return new Set(entries.flatMap(({ changes }) => changes.flatMap((change) => fileIn(change)?.sha256 ?? [])));
}

export function fileIn(change: Change): { sha256: string } | undefined {
  if (change.type === 'add-import') return change.import;
  if (change.type === 'set-lookup') return change.lookup;
  if (change.type === 'grow-import') return change.tail;
  if (change.type === 'set-fetcher' || change.type === 'list-due') return change.list;
  return change.type === 'add-rates' ? change.file : undefined;
}
