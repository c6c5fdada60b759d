import { DEFAULT_RULE } from '../alerts/rule.ts';
import type { Change, EntryId, JournalEntry } from './entries.ts';
import { partsOf } from './parts.ts';
import { type Collection, collectionsOf, entriesInForce } from './state.ts';

type Collections = ReadonlyMap<string, Collection>;

/** The SHA-256 of every raw file that these collections need. */
export function neededBy(collections: Collections): Set<string> {
  const imports = [...collections.values()].flatMap((collection) => [...collection.imports.values()]);
  return new Set(imports.flatMap(partsOf).map(({ sha256 }) => sha256));
}

/** The SHA-256 of every raw file that was ever imported. */
export function everImported(entries: readonly JournalEntry[]): Set<string> {
  return new Set(
    entries.flatMap(({ changes }) =>
      changes.flatMap((change) => {
        if (change.type === 'add-import') return change.import.sha256;
        return change.type === 'grow-import' ? change.tail.sha256 : [];
      }),
    ),
  );
}

/** The entries that delete something which one of `sides` has, and which `entries` as a whole do not. */
export function deletionsOfWhat(sides: readonly Collections[], entries: readonly JournalEntry[]): EntryId[] {
  const deletions = entriesInForce(entries).filter(({ changes }) =>
    changes.some((change) => sides.some((side) => targetIn(side, change))),
  );
  // What was deleted and added again needs no reviving, even if its collection does.
  const revivedCollections = deletions.filter(({ changes }) =>
    changes.some(({ type }) => type === 'delete-collection'),
  );
  const rest = collectionsOf(entries.filter((entry) => !revivedCollections.includes(entry)));
  return deletions
    .filter(
      (entry) =>
        revivedCollections.includes(entry) || entry.changes.some((change) => !targetIn(rest, change)),
    )
    .map(({ clock, device }) => ({ clock, device }));
}

export interface Deleted {
  /** Withdrawing this entry brings it back. */
  entry: EntryId;
  at: number;
  what: string;
}

/** The collections and files that were deleted and have not come back, the latest first. */
export function deletedIn(entries: readonly JournalEntry[]): (Deleted & { needs: string[] })[] {
  const inForce = entriesInForce(entries);
  const now = collectionsOf(entries);
  const everything = collectionsOf(inForce.filter(({ changes }) => !changes.some(isDeletion)));
  const whole = collectionsOf(
    inForce.filter(({ changes }) => !changes.some(({ type }) => type === 'delete-collection')),
  );
  return inForce.reverse().flatMap(({ changes: [change], clock, device, at }) => {
    const collection = change && whole.get(change.collectionId);
    if (!change || !collection || targetIn(now, change)) return [];
    const deleted = { entry: { clock, device }, at };
    if (change.type === 'delete-collection') {
      return {
        ...deleted,
        what: `The collection ${collection.name}`,
        needs: [...neededBy(new Map([['', collection]]))],
      };
    }
    const file =
      change.type === 'remove-import' && everything.get(collection.id)?.imports.get(change.importId);
    if (!file || !now.has(collection.id)) return [];
    return {
      ...deleted,
      what: `${file.name} in ${collection.name}`,
      needs: partsOf(file).map(({ sha256 }) => sha256),
    };
  });
}

const isDeletion = ({ type }: Change) => type === 'delete-collection' || type === 'remove-import';

/** Whether a change is a deletion of something that these collections have. */
function targetIn(collections: Collections, change: Change): boolean {
  const collection = collections.get(change.collectionId);
  if (!collection) return false;
  if (change.type === 'remove-import') return collection.imports.has(change.importId);
  if (change.type === 'shorten-import')
    return (collection.imports.get(change.importId)?.tails.length ?? 0) > change.tails;
  if (change.type === 'delete-query') return collection.queries.has(change.queryId);
  if (change.type === 'delete-rule')
    return change.ruleId !== DEFAULT_RULE.id && collection.rules.has(change.ruleId);
  return change.type === 'delete-collection';
}
