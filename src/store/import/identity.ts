/** Two files are the same import if they have the same bytes, recipe, source and time. */
import { dateInName } from '../../core/clean/date-in-name.ts';
import { withoutCopyMarks } from '../../core/file-names.ts';
import type { Shape } from '../../core/formats/shapes/shape.ts';
import { hash } from '../../core/hashing.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Recipe } from '../../core/recipe/schema.ts';

/**
 * The part of a file's name that identifies its import: the date, or the whole name if that gives the source or nothing
 * dates the records.
 */
export function saidByName(name: string, recipe: Recipe, isDatedOtherwise: boolean): string {
  const date = dateInName(name, Date.now());
  const isSure = date !== undefined && !date.isGuess;
  const matters = (!isSure && !isDatedOtherwise) || (recipe.source && 'fileName' in recipe.source);
  return matters ? withoutCopyMarks(name) : JSON.stringify(isSure ? [date.readings, date.clock] : null);
}

/** A file with only dates and prices names its item after the file name. */
export const itemNamedBy = (shape: Shape | undefined) =>
  shape?.kind === 'one-item' ? shape.name : shape && 'parent' in shape ? shape.parent.name : undefined;

/** `scrapedAt` tells apart the scrapes that left the same bytes under the same name. */
export function importIdOf(
  {
    recipeId,
    sha256,
    table,
    shape,
    source,
  }: Pick<Import, 'recipeId' | 'sha256' | 'table' | 'shape' | 'source'>,
  said: string,
  scrapedAt: string | number | undefined,
): string {
  return hash(JSON.stringify([recipeId, sha256, table, itemNamedBy(shape), source, said, scrapedAt])).slice(
    0,
    20,
  );
}
