import type { Collection } from '../../core/journal/collection.ts';
import { knownFileOf } from '../../core/judge/known-files.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { listSources } from '../tables/sources.ts';

interface Deps {
  collectionDatabases: CollectionDatabases;
}

/** A known scraper stays with the source that it had. A new one joins the collection's largest. */
export function fallbackSourceOf(
  { collectionDatabases }: Deps,
  collection: Collection,
  recipeId?: string,
): string {
  const last = [...collection.imports.values()].findLast((earlier) => earlier.recipeId === recipeId);
  const own = last && knownFileOf(last).source;
  const tables = collectionDatabases.get(collection.id);
  return own ?? (tables && listSources(tables)[0]?.name) ?? DEFAULT_SOURCE;
}
