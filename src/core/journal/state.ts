import { jsonOf } from '../clean/json.ts';
import { apply } from './apply.ts';
import { type Collection, copyOf, emptyCollection } from './collection.ts';
import { type CollectionGroup, changesGroups, groupsAfter } from './collection-groups.ts';
import { type Conflict, EditedValues } from './concurrent-edits.ts';
import { onOriginal, withDuplicates } from './duplicates.ts';
import type { Change, EntryId, JournalEntry } from './entries.ts';
import { applyToLarder, emptyLarder, type LarderWide } from './larder-wide.ts';
import { reconciled } from './reconcile.ts';

export interface LarderState extends LarderWide {
  collections: ReadonlyMap<string, Collection>;
  /** By every id that a collection has had. */
  groups: ReadonlyMap<string, CollectionGroup>;
  /** The collections before what different devices did to them is reconciled. Later entries build on these. */
  recorded: ReadonlyMap<string, Collection>;
  edited: EditedValues;
  /** The entries in force, in order. */
  entries: readonly JournalEntry[];
}

const entryKey = ({ clock, device }: EntryId) => `${clock}:${device}`;

/**
 * The entries of `others` that `known` lacks, each once. Their time tells apart entries from a copied browser profile.
 */
export function entriesBeyond(
  known: readonly JournalEntry[],
  others: readonly JournalEntry[],
): JournalEntry[] {
  const keyOf = (entry: JournalEntry) => `${entryKey(entry)}:${entry.at}`;
  const seen = new Set(known.map(keyOf));
  return others.filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)));
}

/** Each clock value follows the one before it, so a gap is an entry that is damaged or has not arrived. */
export function countLost(entries: readonly JournalEntry[]): number {
  const clocks = new Set(entries.map(({ clock }) => clock));
  return [...clocks].reduce((latest, clock) => Math.max(latest, clock), 0) - clocks.size;
}

/** The entries that have not been withdrawn, in the order in which they apply. */
export function entriesInForce(
  entries: readonly JournalEntry[],
  alsoWithdrawn: readonly EntryId[] = [],
): JournalEntry[] {
  const withdrawn = new Set(
    [...entries.flatMap((entry) => entry.withdraws ?? []), ...alsoWithdrawn].map(entryKey),
  );
  return entries
    .filter((entry) => !withdrawn.has(entryKey(entry)))
    .sort(
      (a, b) => a.clock - b.clock || (a.device === b.device ? a.at - b.at : a.device < b.device ? -1 : 1),
    );
}

/** What a set of journal entries adds up to, whatever order the entries were gathered in. */
export function stateOf(all: readonly JournalEntry[], alsoWithdrawn?: readonly EntryId[]): LarderState {
  const entries = entriesInForce(all, alsoWithdrawn);
  const names = new EditedValues();
  const groups = groupsAfter(
    entries.flatMap((entry) =>
      entry.changes.flatMap((change, index) =>
        changesGroups(change) ? names.resolve(change, undefined, entry, index) : [],
      ),
    ),
  );
  const recorded = new Map(
    [...groups.values()].map(({ id, name, members }) => [id, emptyCollection(id, name, members)]),
  );
  return extended(
    { ...emptyLarder(), collections: new Map(), groups, recorded, edited: new EditedValues(), entries: [] },
    entries,
  );
}

/** For entries that count after all of those in `before`, and withdraw none of them. `before` stays as it is. */
export function stateAfter(before: LarderState, entries: readonly JournalEntry[]): LarderState {
  const regroups = entries.some(({ changes }) => changes.some(changesGroups));
  return regroups ? stateOf([...before.entries, ...entries]) : extended(before, entries);
}

function extended(before: LarderState, entries: readonly JournalEntry[]): LarderState {
  const { groups } = before;
  const recorded = new Map(before.recorded);
  const edited = new EditedValues(new Map(before.edited.values));
  const larder = {
    rateFiles: new Map(before.rateFiles),
    typedRates: new Map(before.typedRates),
    settledConflicts: new Set(before.settledConflicts),
  };
  for (const entry of entries) {
    for (const [index, recordedChange] of entry.changes.entries()) {
      const id = groupIdOf(before, recordedChange);
      const known = id === undefined ? undefined : recorded.get(id);
      if ('collectionId' in recordedChange && !known) continue;
      const collection = known && known === before.recorded.get(known.id) ? copyOf(known) : known;
      if (collection) recorded.set(collection.id, collection);
      for (const change of edited.resolve(recordedChange, id, entry, index)) {
        if (!('collectionId' in change)) applyToLarder(larder, change);
        else if (collection) apply(collection, change, entry);
      }
    }
  }
  const collections = [...recorded].map(([id, one]) => {
    const unchanged = one === before.recorded.get(id) && before.collections.get(id);
    return [id, unchanged || reconciled(one)] as const;
  });
  return {
    ...larder,
    groups,
    recorded,
    edited,
    collections: new Map(collections),
    entries: [...before.entries, ...entries],
  };
}

/** By any id that it has had. */
export const collectionIn = ({ collections, groups }: LarderState, id: string) =>
  collections.get(groups.get(id)?.id ?? id);

const groupIdOf = ({ groups }: LarderState, change: Change) =>
  'collectionId' in change ? groups.get(change.collectionId)?.id : undefined;

/** The conflicts that the user has not settled, each with the edit that counts now. */
export function openConflicts(state: LarderState): (Conflict & { kept: Change })[] {
  // A duplicate gets every edit that its original does, and so may have the same conflicts.
  const alike = new Map<string, (Conflict & { kept: Change })[]>();
  for (const { change: kept, conflicts } of state.edited.values.values()) {
    for (const conflict of conflicts) {
      const collection = 'collectionId' in kept ? collectionIn(state, kept.collectionId) : undefined;
      const other = { ...conflict.other, change: onOriginal(conflict.other.change, collection) };
      const key = jsonOf({ ...other, change: { ...other.change, before: null } });
      alike.set(key, [...(alike.get(key) ?? []), { ...conflict, other, kept }]);
    }
  }
  return [...alike.values()].flatMap((same) =>
    same.some(({ id }) => state.settledConflicts.has(id)) ? [] : same.slice(0, 1),
  );
}

/** The changes as they are to be recorded, so that they hold for all that a collection, recipe or file stands for. */
export function toRecord(state: LarderState, changes: readonly Change[]): Change[] {
  const merges = new Map<string, Change>();
  const whole = changes.flatMap((change): Change[] => {
    const group = 'collectionId' in change && state.groups.get(change.collectionId);
    const collection = group && state.collections.get(group.id);
    if (!group || !collection || !('collectionId' in change)) return [change];
    if (change.type === 'delete-collection')
      return group.members.map((collectionId) => ({ ...change, collectionId }));
    const canPart = group.parts.length > 1;
    // While the members can still be parted, what is deleted or read must stay so in each.
    const isForEach = canPart && /-alerts$|^(delete|remove)-/.test(change.type);
    // Once one member's files may use another's recipe, no rename may part them.
    if (canPart && !isForEach && change.type !== 'list-due')
      for (const collectionId of group.members.slice(1))
        merges.set(collectionId, { type: 'merge-collection', collectionId, into: group.id });
    return (isForEach ? group.members : [group.id]).flatMap((collectionId) =>
      withDuplicates({ ...change, collectionId }, collection),
    );
  });
  return [...merges.values(), ...whole].map((change) =>
    state.edited.stamped(change, groupIdOf(state, change)),
  );
}
