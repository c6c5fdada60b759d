import { sumTallies } from '../../core/history/report.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import { contextsOf, sizeOf } from '../../core/journal/parts.ts';
import { timeOfFile } from '../../core/recipe/file-place.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { ImportView, TimeOrigin } from '../../core/views.ts';
import { type FileSpan, readSpans } from './census.ts';
import { talliesOf } from './files.ts';
import type { Tables } from './tables.ts';

/** A collection's files, the latest first, each with what the tables hold of it. */
export function listImports({ imports, recipes }: Collection, tables: Tables): ImportView[] {
  const spansByFile = readSpans(tables);
  const suspects = tables.history.countSuspectsBy('file');
  return [...imports.values()].reverse().map((imported) => {
    const recipe = recipes.get(imported.recipeId)?.recipe;
    const spans = spansByFile.get(imported.id) ?? [];
    const dated = spans.filter(({ days }) => days.length > 0);
    return {
      ...imported,
      recipeName: recipe?.name ?? '',
      size: sizeOf(imported),
      tally: sumTallies(talliesOf(tables, new Set([imported.id])).get(imported.id) ?? []),
      suspect: suspects.get(tables.numberOf(imported.id) ?? -1) ?? 0,
      heldSources: [...new Set(spans.map(({ source }) => source))],
      scraped:
        recipe && dated.length > 0
          ? {
              first: dated.reduce((time, { first }) => Math.min(time, first), Infinity),
              last: dated.reduce((time, { last }) => Math.max(time, last), -Infinity),
              days: new Set(dated.flatMap(({ days }) => days)).size,
              origin: originOf(imported, recipe, dated),
            }
          : null,
    };
  });
}

function originOf(imported: Import, recipe: Recipe, spans: readonly FileSpan[]): TimeOrigin {
  if (imported.time !== undefined) return 'set';
  const ownTimes = contextsOf(imported).map((context) => timeOfFile(context, recipe));
  const hasOwnTimes = spans.every(({ part, first, last }) => first === ownTimes[part] && last === first);
  // A record's own time can equal the date in the file's name.
  const timePaths = [recipe.time ?? []].flat().map((path) => path.toLowerCase());
  const statesTimes = imported.paths.some((path) => timePaths.includes(path.toLowerCase()));
  if (imported.fetcherId || !hasOwnTimes) return 'records';
  if (!imported.date && ownTimes[0] === imported.modified) return 'modified';
  return statesTimes ? 'records' : (imported.date?.from ?? 'name');
}
