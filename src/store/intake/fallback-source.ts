import type { Collection } from '../../core/journal/state.ts';
import { knownFileOf } from '../../core/judge/known-files.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { Keeper } from '../keeper.ts';
import { listSources } from '../tables/sources.ts';

/** A known scraper stays with the source that it had. A new one joins the collection's largest. */
export function fallbackSourceOf({ shelf }: Keeper, collection: Collection, recipeId?: string): string {
  const last = [...collection.imports.values()].findLast((earlier) => earlier.recipeId === recipeId);
  const own = last && knownFileOf(last).source;
  const tables = shelf.get(collection.id);
  return own ?? (tables && listSources(tables)[0]?.name) ?? DEFAULT_SOURCE;
}
