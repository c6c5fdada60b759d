/** Two devices that do the same thing each make a recipe, an import or a rule for it. Those count once. */
import { jsonOf } from '../clean/json.ts';
import { withoutCopyMarks } from '../file-names.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { Collection, StoredImport, StoredRecipe } from './collection.ts';
import type { Change, CollectionChange } from './entries.ts';

/** `collection.recipes` is changed in place. */
export const withoutDuplicates = (collection: Collection) =>
  withoutDuplicateRules(withoutDuplicateFiles(collection));

function withoutDuplicateRules(collection: Collection): Collection {
  const rules = new Map(collection.rules);
  const duplicates = new Map(collection.duplicates);
  const firstIds = new Map<string, string>();
  for (const { id, trigger, scope } of collection.rules.values()) {
    const first = firstIds.get(jsonOf([trigger, scope]));
    if (first === undefined) firstIds.set(jsonOf([trigger, scope]), id);
    else if (rules.delete(id)) duplicates.set(first, [...(duplicates.get(first) ?? []), id]);
  }
  return { ...collection, rules, duplicates };
}

function withoutDuplicateFiles(collection: Collection): Collection {
  const { recipes } = collection;
  const keptIds = duplicateRecipes(collection);
  if (keptIds.size === 0) return collection;

  const imports = new Map<string, StoredImport>();
  const alike = new Map<string, StoredImport[]>();
  const counts = new Map<string, number>();
  for (const recorded of collection.imports.values()) {
    const file = { ...recorded, recipeId: keptIds.get(recorded.recipeId) ?? recorded.recipeId };
    const identity = identityOf(file, recipes.get(file.recipeId)?.recipe);
    // One device may have the same bytes several times, as several scrapes.
    const count = counts.get(recorded.recipeId + identity) ?? 0;
    counts.set(recorded.recipeId + identity, count + 1);
    if (!alike.get(count + identity)?.push(file)) alike.set(count + identity, [file]);
    imports.set(file.id, file);
  }
  for (const id of keptIds.keys()) recipes.delete(id);
  for (const files of alike.values()) {
    const longestFirst = files.toSorted((a, b) => b.tails.length - a.tails.length);
    for (const file of files) {
      const { id } = longestFirst.find((other) => isStartOf(other, file)) ?? file;
      if (id !== file.id && imports.delete(file.id)) keptIds.set(file.id, id);
    }
  }

  const duplicates = new Map<string, string[]>();
  for (const [id, kept] of keptIds) duplicates.set(kept, [...(duplicates.get(kept) ?? []), id]);
  const marks = [...collection.marks].map(
    ([key, mark]) => [key, { ...mark, importId: keptIds.get(mark.importId) ?? mark.importId }] as const,
  );
  return { ...collection, imports, duplicates, marks: new Map(marks) };
}

/**
 * By the id of each recipe that reads as an earlier one does, the id of that. A proposed recipe is named after its first
 * file, so the two must have either their name or a file in common.
 */
function duplicateRecipes({ recipes, fetchers, imports }: Collection): Map<string, string> {
  const keptIds = new Map<string, string>();
  const byContent = new Map<string, StoredRecipe[]>();
  const ofFetchers = new Set([...fetchers.values()].map(({ recipeId }) => recipeId));
  const hashesOf = ({ id }: StoredRecipe) =>
    [...imports.values()].flatMap((file) => (file.recipeId === id ? file.sha256 : []));
  for (const stored of recipes.size > 1 ? recipes.values() : []) {
    if (ofFetchers.has(stored.id)) continue;
    const content = jsonOf({ ...stored.recipe, name: '' });
    const alike = byContent.get(content) ?? [];
    const own = new Set(alike.length > 0 ? hashesOf(stored) : []);
    const twin = alike.find(
      (one) => one.recipe.name === stored.recipe.name || hashesOf(one).some((sha256) => own.has(sha256)),
    );
    if (twin) keptIds.set(stored.id, keptIds.get(twin.id) ?? twin.id);
    byContent.set(content, [...alike, stored]);
  }
  return keptIds;
}

/** The name counts only where it may give the records' time or source. */
function identityOf(file: StoredImport, recipe: Recipe | undefined): string {
  const { recipeId, sha256, table, shape, source, time, date, name } = file;
  const isDated = date || time || recipe?.time;
  const saidByName =
    isDated && !(recipe?.source && 'fileName' in recipe.source) ? '' : withoutCopyMarks(name);
  return jsonOf([recipeId, sha256, table, shape, source, time, date?.text, saidByName]);
}

const isStartOf = (longer: StoredImport, { tails }: StoredImport) =>
  tails.every(({ sha256 }, index) => longer.tails[index]?.sha256 === sha256);

/** A change to a recipe, an import or a rule is made to its duplicates too, or they would come apart. */
export function withDuplicates(change: CollectionChange, { duplicates }: Collection): CollectionChange[] {
  if (change.type === 'set-recipe' || change.type === 'delete-recipe')
    return [change, ...(duplicates.get(change.recipeId) ?? []).map((recipeId) => ({ ...change, recipeId }))];
  if (change.type === 'edit-import' || change.type === 'remove-import' || change.type === 'shorten-import')
    return [change, ...(duplicates.get(change.importId) ?? []).map((importId) => ({ ...change, importId }))];
  if (change.type === 'delete-rule')
    return [change, ...(duplicates.get(change.ruleId) ?? []).map((ruleId) => ({ ...change, ruleId }))];
  if (change.type === 'save-rule')
    return [
      change,
      ...(duplicates.get(change.rule.id) ?? []).map((id) => ({ ...change, rule: { ...change.rule, id } })),
    ];
  return [change];
}

/** A change to a duplicate, as one to what stands for it. */
export function onOriginal(change: Change, collection: Collection | undefined): Change {
  const originalOf = (id: string) =>
    [...(collection?.duplicates ?? [])].find(([, ids]) => ids.includes(id))?.[0] ?? id;
  if (change.type === 'set-recipe') return { ...change, recipeId: originalOf(change.recipeId) };
  return change.type === 'edit-import' ? { ...change, importId: originalOf(change.importId) } : change;
}
