import { recordReader } from '../../recipe/reader.ts';
import { plainText } from '../../values.ts';
import { proposeRecipe } from '../propose.ts';

export const DAY = 86_400_000;
export const MARCH = Date.UTC(2024, 2, 1);

export const sample = (records, file = {}) => ({
  file: { name: 'scrape.jsonl', modified: MARCH, fallbackSource: 'shop', ...file },
  records,
});

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** One file a day, each with the same things in it. */
export const daily = (days, count, make) =>
  many(days, (day) =>
    sample(
      many(count, (index) => make(index, day)),
      { modified: MARCH + day * DAY },
    ),
  );

export const proposeFor = (samples, columns = []) => proposeRecipe(samples, { name: 'test', columns });
export const propose = (records, file = {}) => proposeFor([sample(records, file)]);

/** The clean values of each item in the records, by field name and as text. */
export function readAll(recipe, records) {
  const fields = Object.entries(recipe.fields);
  return records
    .flatMap(recordReader(recipe)(sample([]).file))
    .map(({ values }) =>
      Object.fromEntries(
        fields.map(([name, { type }], index) => [
          name,
          values[index] === null ? null : plainText(values[index], type),
        ]),
      ),
    );
}

export const readProposed = (records, file = {}) => readAll(propose(records, file), records);
