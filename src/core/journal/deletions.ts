import type { Change, EntryId, JournalEntry } from './entries.ts';
import { typedRateId } from './larder-wide.ts';
import { neededBy, rawFilesOf } from './needed-files.ts';
import { collectionIn, entriesInForce, type LarderState, stateOf } from './state.ts';

/** The entries in force that delete something which one of `sides` has, and which is still gone after all `entries`. */
export function deletionsToUndo(sides: readonly LarderState[], entries: readonly JournalEntry[]): EntryId[] {
  const isWanted = (change: Change) => sides.some((side) => targetIn(side, change));
  const deletions = entriesInForce(entries).filter(({ changes }) => changes.some(isWanted));
  // What was deleted and added again needs no reviving, even if its collection does.
  const revivedCollections = deletions.filter(({ changes }) =>
    changes.some(({ type }) => type === 'delete-collection'),
  );
  const rest = stateOf(entries.filter((entry) => !revivedCollections.includes(entry)));
  return deletions
    .filter(
      (entry) =>
        revivedCollections.includes(entry) ||
        entry.changes.some((change) => isWanted(change) && !targetIn(rest, change)),
    )
    .map(({ clock, device }) => ({ clock, device }));
}

/** A journal entry to withdraw, or a storage that was dropped. */
export type Deletion = EntryId | { storageId: string };

export interface Deleted {
  deletion: Deletion;
  at: number;
  what: string;
}

/** The collections, recipes, files and tables that were deleted and not restored, the latest first. */
export function deletedIn(entries: readonly JournalEntry[]): (Deleted & { needs: string[] })[] {
  const inForce = entriesInForce(entries);
  const without = (...types: Change['type'][]) =>
    stateOf(inForce.filter(({ changes }) => !changes.some(({ type }) => types.includes(type))));
  const now = stateOf(entries);
  const everything = without('delete-collection', 'delete-recipe', 'remove-import', 'remove-rates');
  const whole = without('delete-collection');

  function lossBy(change: Change, ...withIt: Change[]): { what: string; needs: string[] } | undefined {
    if (change.type === 'remove-rates') {
      const file = everything.rateFiles.get(change.sha256);
      return file && { what: `The rates in ${file.name}`, needs: [file.sha256] };
    }
    if (!('collectionId' in change)) return undefined;
    const collection = collectionIn(whole, change.collectionId);
    if (!collection) return undefined;
    if (change.type === 'delete-collection')
      return { what: `The collection ${collection.name}`, needs: [...neededBy(new Map([['', collection]]))] };
    if (change.type === 'delete-lookup') {
      const lookup = !change.reason && now.recorded.get(collection.id)?.lookups.get(change.name);
      return lookup
        ? { what: `The table ${lookup.name} in ${collection.name}`, needs: [lookup.sha256] }
        : undefined;
    }
    const had = collectionIn(now, change.collectionId) && collectionIn(everything, change.collectionId);
    if (!had) return undefined;
    const files = [change, ...withIt].flatMap((one) =>
      one.type === 'remove-import' ? (had.imports.get(one.importId) ?? []) : [],
    );
    const [first] = files;
    if (!first) return undefined;
    const recipe = change.type === 'delete-recipe' && had.recipes.get(change.recipeId)?.recipe;
    const named = files.length > 1 ? `${first.name} and ${files.length - 1} more` : first.name;
    return {
      what: `${recipe ? `The recipe ${recipe.name}, with ${named},` : named} in ${collection.name}`,
      needs: files.flatMap(rawFilesOf),
    };
  }

  return inForce.toReversed().flatMap(({ changes, clock, device, at }) => {
    const [change, ...withIt] = changes.filter((one) => !targetIn(now, one));
    const loss = change && lossBy(change, ...withIt);
    return loss ? { deletion: { clock, device }, at, ...loss } : [];
  });
}

/** Whether a change is a deletion of something that this larder has. */
function targetIn(state: LarderState, change: Change): boolean {
  const { rateFiles, typedRates } = state;
  if (change.type === 'remove-rates') return rateFiles.has(change.sha256);
  if (change.type === 'unset-rate') return typedRates.has(typedRateId(change));
  const collection = 'collectionId' in change && collectionIn(state, change.collectionId);
  if (!collection) return false;
  if (change.type === 'remove-import') return collection.imports.has(change.importId);
  if (change.type === 'shorten-import')
    return (collection.imports.get(change.importId)?.tails.length ?? 0) > change.tails;
  if (change.type === 'delete-recipe') return collection.recipes.has(change.recipeId);
  if (change.type === 'delete-lookup') return !change.reason && collection.lookups.has(change.name);
  if (change.type === 'delete-fetcher') return collection.fetchers.has(change.fetcherId);
  if (change.type === 'delete-query') return collection.queries.has(change.queryId);
  if (change.type === 'delete-view') return collection.views.has(change.viewId);
  if (change.type === 'delete-basket') return collection.baskets.has(change.basketId);
  if (change.type === 'delete-rule') return collection.rules.has(change.ruleId);
  if (change.type === 'set-site-rule') return !change.rule && collection.siteRules.has(change.site);
  return change.type === 'delete-collection';
}
