import type { Preview, PreviewFiles } from '../../core/intake.ts';
import { withFieldFrom } from '../../core/propose/field-from.ts';
import { withNotation } from '../../core/propose/locale.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { leavesOf } from '../../core/propose/shape.ts';
import { getterFor } from '../../core/recipe/paths.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import { parseRecipe, type Recipe } from '../../core/recipe/schema.ts';
import type { Keeper } from '../keeper.ts';
import { dropped, samplesOf, storedFor } from './samples.ts';

const PREVIEW_ROWS = 100;
const EXAMPLE_RECORDS = 200;

export async function previewRecipe(keeper: Keeper, input: unknown, files: PreviewFiles): Promise<Preview> {
  const given = parseRecipe(input);
  const readables = readablesOf(keeper, files);
  const samples = await samplesOf(readables);
  return {
    ...previewOf(withNotation(given, samples), samples),
    fileNames: readables.map(({ context }) => context.name),
  };
}

/** The recipe with a field read from another place, and that field's settings proposed afresh. */
export async function proposeField(
  keeper: Keeper,
  recipe: Recipe,
  name: string,
  from: string,
  files: PreviewFiles,
): Promise<Recipe> {
  return withFieldFrom(recipe, name, from, await samplesOf(readablesOf(keeper, files)));
}

function readablesOf(keeper: Keeper, { collectionId, recipeId, arrivals = [] }: PreviewFiles) {
  return arrivals.length > 0 || collectionId === undefined
    ? arrivals.map((arrival) => dropped(keeper, arrival))
    : storedFor(keeper, keeper.journal.collection(collectionId), recipeId);
}

export function previewOf(recipe: Recipe, samples: Sample[]): Preview {
  const readerFor = recordReader(recipe);
  const results = samples.flatMap(({ file, records }) => {
    const read = readerFor(file);
    return records.flatMap((record) => read(record));
  });
  const readings = results.filter((result) => 'key' in result);
  const unreadable = new Map<string, number>();
  for (const { field } of readings.flatMap(({ flaws }) => flaws)) {
    if (field !== null) unreadable.set(field, (unreadable.get(field) ?? 0) + 1);
  }
  return {
    ...reviewRecipe(recipe, samples),
    recipe,
    fileNames: samples.map(({ file }) => file.name),
    paths: examplesOf(samples),
    rows: results.slice(0, PREVIEW_ROWS),
    sampled: {
      records: results.length,
      items: new Set(readings.map(({ source, key }) => `${source}\n${key}`)).size,
      rejected: results.length - readings.length,
      unreadable,
    },
  };
}

function examplesOf(samples: Sample[]): Preview['paths'] {
  const records = samples.flatMap((sample) => sample.records.slice(0, EXAMPLE_RECORDS));
  return leavesOf(records).map(({ from: path }) => {
    const example = records.map(getterFor(path)).find((value) => (value ?? '') !== '') ?? '';
    return { path, example: (typeof example === 'string' ? example : JSON.stringify(example)).slice(0, 80) };
  });
}
