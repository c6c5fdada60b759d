import type { Preview } from '../intake.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import { recordReader } from '../recipe/reader.ts';
import type { Recipe } from '../recipe/schema.ts';
import { reviewRecipe } from './review.ts';
import { leavesOf } from './shape.ts';

const PREVIEW_ROWS = 100;
const EXAMPLE_RECORDS = 200;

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
