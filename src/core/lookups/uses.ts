import { tablesUsedBy } from '../formula/table-names.ts';
import type { Collection } from '../journal/collection.ts';
import type { Recipe } from '../recipe/schema.ts';

/** Those of a collection's tables that any of these recipes looks up in, in the order in which they are named. */
export const lookupsUsedBy = (recipes: readonly Recipe[], { lookups }: Pick<Collection, 'lookups'>) =>
  [...new Set(recipes.flatMap(tablesUsedBy))].flatMap((name) => lookups.get(name) ?? []);
