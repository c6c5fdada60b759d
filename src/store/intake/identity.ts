import { timeInName } from '../../core/clean/time.ts';
import type { Import } from '../../core/journal/entries.ts';
import { getterFor } from '../../core/recipe/paths.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawRecord } from '../../core/values.ts';
import { hash } from '../hashing.ts';

/** Whether only the file's modification time says when its records were seen. */
export function isTimedByModification(
  recipe: Recipe,
  fileName: string,
  records: readonly RawRecord[],
): boolean {
  const timeOf = recipe.time === undefined ? () => null : getterFor(recipe.time);
  return timeInName(fileName) === null && records.every((record) => (timeOf(record) ?? '') === '');
}

/**
 * Two arrivals are one import when they say the same thing: the same bytes, read by the same recipe,
 * under names that give the same time and source. A copy that only has a later modification time is no news.
 */
export function arrivalIdOf(
  {
    recipeId,
    sha256,
    table,
    name,
    modified,
  }: Pick<Import, 'recipeId' | 'sha256' | 'table' | 'name' | 'modified'>,
  recipe: Recipe,
  { timedByModification, newScrape }: { timedByModification: boolean; newScrape: boolean },
): string {
  const time = timeInName(name);
  const nameMatters =
    timedByModification || time === undefined || (recipe.source && 'fileName' in recipe.source);
  const saidByName = nameMatters ? name : time;
  return hash(
    JSON.stringify([recipeId, sha256, table, saidByName, timedByModification && newScrape && modified]),
  ).slice(0, 20);
}
