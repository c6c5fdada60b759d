/** Makes one consistent collection of what several devices did to it without knowing of each other. */

import { unusedName } from '../file-names.ts';
import { tablesUsedBy } from '../formula/table-names.ts';
import { columnsOf } from '../recipe/columns.ts';
import { withFieldRenamed } from '../recipe/edit.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { Collection, StoredImport } from './collection.ts';
import { withoutDuplicates } from './duplicates.ts';

export function reconciled(recorded: Collection): Collection {
  const renamed = { ...recorded, recipes: new Map(recorded.recipes), imports: withRenamedSources(recorded) };
  dropDeletedRecipes(renamed);
  const collection = withoutDuplicates(renamed);
  const earlier: Recipe[] = [];
  for (const stored of collection.recipes.values()) {
    const recipe = { ...fittingWith(earlier, stored.recipe) };
    collection.recipes.set(stored.id, { ...stored, recipe });
    earlier.push(recipe);
  }
  const queries = [...collection.queries.values()].map((query) => ({ ...query }));
  const fetchers = [...collection.fetchers.values()].map((one) => ({ ...one, fetcher: { ...one.fetcher } }));
  const views = [...collection.views.values()].map((view) => ({ ...view }));
  for (const named of [earlier, queries, views, fetchers.map(({ fetcher }) => fetcher)])
    makeNamesUnique(named);
  // Another device may have written a formula for a table, unaware of its deletion.
  const lookups = new Map(
    [...collection.lookups].filter(
      ([name]) => !collection.deletedLookups.has(name) || earlier.flatMap(tablesUsedBy).includes(name),
    ),
  );
  return { ...collection, lookups, queries: byId(queries), views: byId(views), fetchers: byId(fetchers) };
}

const byId = <Thing extends { id: string }>(things: Thing[]) => new Map(things.map((one) => [one.id, one]));

/**
 * Keeps a deleted recipe that is still in use: another device may have added a file for it, unaware of the deletion.
 */
function dropDeletedRecipes({ recipes, deletedRecipes, imports, fetchers }: Collection): void {
  if (deletedRecipes.size === 0) return;
  const used = new Set([...fetchers.values(), ...imports.values()].map(({ recipeId }) => recipeId));
  for (const id of deletedRecipes) if (!used.has(id)) recipes.delete(id);
}

/** Another device may have added files under a source's old name without knowing of the new one. */
function withRenamedSources({ imports }: Collection): Collection['imports'] {
  const newNames = new Map<string, string | undefined>();
  for (const { recipeId, renames, source } of imports.values())
    if (renames) newNames.set(`${recipeId} ${renames}`, source);
  if (newNames.size === 0) return imports;
  const renamed = (file: StoredImport) => {
    const [own, another] = file.sources;
    if (file.renames !== undefined || another) return file;
    return { ...file, source: file.source ?? newNames.get(`${file.recipeId} ${own}`) };
  };
  return new Map([...imports].map(([id, file]) => [id, renamed(file)]));
}

/** The recipe, with those fields renamed that clash with another recipe's. */
function fittingWith(others: Recipe[], recipe: Recipe): Recipe {
  if (others.length === 0 || fitTogether([...others, recipe])) return recipe;
  const taken = [...others, recipe].flatMap(({ fields }) => Object.keys(fields));
  return Object.entries(recipe.fields)
    .filter(([name, field]) => !fitTogether([...others, { ...recipe, fields: { [name]: field } }]))
    .reduce((renamed, [name]) => withFieldRenamed(renamed, name, unusedName(name, taken)), recipe);
}

function fitTogether(recipes: Recipe[]): boolean {
  try {
    columnsOf(recipes);
    return true;
  } catch {
    return false;
  }
}

function makeNamesUnique(named: { name: string }[]): void {
  const taken: string[] = [];
  for (const one of named) {
    one.name = unusedName(one.name, taken);
    taken.push(one.name);
  }
}
