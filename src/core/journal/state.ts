import type { Recipe } from '../recipe/schema.ts';
import type { Change, EntryId, Import, JournalEntry, Mark, SavedQuery } from './entries.ts';

export interface StoredRecipe {
  id: string;
  recipe: Recipe;
  savedAt: number;
  /** Newest first. */
  earlier: { recipe: Recipe; savedAt: number }[];
}

export interface Collection {
  id: string;
  name: string;
  recipes: Map<string, StoredRecipe>;
  imports: Map<string, Import & { importedAt: number }>;
  marks: Map<string, Mark>;
  queries: Map<string, SavedQuery>;
}

export const markId = ({ importId, line, key }: Omit<Mark, 'suspect'>) => `${importId}:${line}:${key ?? ''}`;

const entryKey = ({ clock, device }: EntryId) => `${clock}:${device}`;

/** The collections that a set of journal entries adds up to, whatever order the entries were gathered in. */
export function collectionsOf(entries: readonly JournalEntry[]): Map<string, Collection> {
  const withdrawn = new Set(entries.flatMap((entry) => entry.withdraws ?? []).map(entryKey));
  const collections = new Map<string, Collection>();
  const inOrder = entries.toSorted((a, b) => a.clock - b.clock || (a.device < b.device ? -1 : 1));
  for (const entry of inOrder) {
    if (withdrawn.has(entryKey(entry))) continue;
    for (const change of entry.changes) apply(collections, change, entry.at);
  }
  return collections;
}

function apply(collections: Map<string, Collection>, change: Change, at: number): void {
  const id = change.collectionId;
  const collection = collections.get(id);
  if (!collection) {
    if (change.type === 'create-collection') collections.set(id, emptyCollection(id, change.name));
    return;
  }
  switch (change.type) {
    case 'rename-collection':
      collection.name = change.name;
      break;
    case 'delete-collection':
      collections.delete(id);
      break;
    case 'set-recipe': {
      const old = collection.recipes.get(change.recipeId);
      const earlier = old ? [{ recipe: old.recipe, savedAt: old.savedAt }, ...old.earlier] : [];
      collection.recipes.set(change.recipeId, {
        id: change.recipeId,
        recipe: change.recipe,
        savedAt: at,
        earlier,
      });
      break;
    }
    case 'add-import':
      // The first arrival fixes the file's time, should two devices bring the same one.
      if (!collection.imports.has(change.import.id)) {
        collection.imports.set(change.import.id, { ...change.import, importedAt: at });
      }
      break;
    case 'remove-import':
      collection.imports.delete(change.importId);
      break;
    case 'set-mark':
      collection.marks.set(markId(change.mark), change.mark);
      break;
    case 'save-query':
      collection.queries.set(change.query.id, change.query);
      break;
    case 'delete-query':
      collection.queries.delete(change.queryId);
      break;
  }
}

export function emptyCollection(id: string, name: string): Collection {
  return { id, name, recipes: new Map(), imports: new Map(), marks: new Map(), queries: new Map() };
}
