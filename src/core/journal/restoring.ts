/** What to add to two journals' union, so that it lacks nothing which either side has. */
import type { Collection } from './collection.ts';
import { deletionsToUndo } from './deletions.ts';
import type { Change, JournalEntry } from './entries.ts';
import { neededBy } from './needed-files.ts';
import { partsOf } from './parts.ts';
import { collectionIn, entriesBeyond, type LarderState, stateOf, toRecord } from './state.ts';

export type Decision = Pick<JournalEntry, 'changes' | 'withdraws'>;

export function decisionsToRestore(
  ours: readonly JournalEntry[],
  theirs: readonly JournalEntry[],
): Decision[] {
  const sides = [stateOf(ours), stateOf(theirs)];
  const union = [...ours, ...entriesBeyond(ours, theirs)];
  const withdraws = deletionsToUndo(sides, union);
  const merged = stateOf(union, withdraws);
  const present = new Set(sides.flatMap((side) => [...neededBy(side)]));
  const changes = [
    ...withoutLostFiles(merged, (sha256) => !present.has(sha256), sides),
    ...sides.flatMap((side) => [...side.collections.values()].flatMap((one) => chartsPinnedIn(one, merged))),
  ];
  return [
    ...(withdraws.length > 0 ? [{ changes: [], withdraws }] : []),
    ...changes.map((change) => ({ changes: toRecord(merged, [change]) })),
  ];
}

/**
 * A collection that is brought back may name files that came after its last copy was made, and were deleted with it.
 * A fetcher whose list is lost, or a table whose file is, goes back to how one of `sides` has it.
 */
export function withoutLostFiles(
  { collections }: LarderState,
  isLost: (sha256: string) => boolean,
  sides: readonly LarderState[] = [],
): Change[] {
  return [...collections.values()].flatMap(({ id: collectionId, imports, fetchers, lookups }) => [
    ...[...lookups.values()].flatMap(({ name, sha256 }): Change[] => {
      if (!isLost(sha256)) return [];
      const [lookup] = sides.flatMap((side) => collectionIn(side, collectionId)?.lookups.get(name) ?? []);
      return [
        lookup
          ? { type: 'set-lookup', collectionId, lookup }
          : { type: 'delete-lookup', collectionId, name, reason: 'lost' },
      ];
    }),
    ...[...imports.values()].flatMap((log): Change[] => {
      const [importId, kept] = [log.id, partsOf(log).findIndex(({ sha256 }) => isLost(sha256))];
      if (kept === -1) return [];
      return [
        kept === 0
          ? { type: 'remove-import', collectionId, importId }
          : { type: 'shorten-import', collectionId, importId, tails: kept - 1 },
      ];
    }),
    ...[...fetchers.values()].flatMap(({ id: fetcherId, recipeId, fetcher, list, unlisted }): Change[] => {
      if (!list || !isLost(list.sha256)) return [];
      const known = sides.flatMap((side) =>
        [...side.collections.values()].flatMap((one) => one.fetchers.get(fetcherId)?.list ?? []),
      );
      return [{ type: 'set-fetcher', collectionId, fetcherId, recipeId, fetcher, list: known[0], unlisted }];
    }),
  ]);
}

function chartsPinnedIn({ id, queries }: Collection, merged: LarderState): Change[] {
  return [...queries.values()].flatMap(({ id: queryId, chart }): Change[] => {
    const query = collectionIn(merged, id)?.queries.get(queryId);
    return chart && query && !query.chart
      ? [{ type: 'save-query', collectionId: id, query: { ...query, chart } }]
      : [];
  });
}
