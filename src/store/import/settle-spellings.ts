import { inferDecimal } from '../../core/clean/decimal.ts';
import { inferDateOrder } from '../../core/clean/time.ts';
import { withNotation } from '../../core/propose/locale.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { answer } from '../../core/recipe/answer.ts';
import { getterFor, variantsOf } from '../../core/recipe/paths.ts';
import type { Review } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Job } from '../platform/jobs.ts';
import { type Readable, samplesOf, untilDamaged } from './samples.ts';

const DISTINCT_TEXTS = 200_000;

/**
 * Fills in what `1.217` or `01/02/2024` means wherever the recipe does not say and the files do.
 * The first records nearly always tell. Only if they cannot is the whole column read.
 */
export async function settleSpellings(
  given: Recipe,
  readables: readonly Readable[],
  job: Job,
): Promise<Review & { recipe: Recipe }> {
  const samples = await samplesOf(readables);
  const recipe = withNotation(given, samples);
  const review = reviewRecipe(recipe, samples);
  const columns = review.questions.flatMap((question) => {
    const from = question.field === null ? recipe.time : recipe.fields[question.field]?.from;
    return from === undefined ? [] : [{ question, get: getterFor(from), texts: new Set<string>() }];
  });
  if (columns.length === 0) return { recipe, ...review };

  for (const [index, readable] of readables.entries()) {
    for await (const entries of untilDamaged(readable).entries()) {
      job.progress('Checking how numbers and dates are spelt', index, readables.length);
      const records = entries.flatMap((entry) => ('record' in entry ? [entry.record] : []));
      for (const record of recipe.variants ? records.flatMap(variantsOf(recipe.variants)) : records) {
        for (const { get, texts } of columns) {
          const raw = get(record);
          if (typeof raw === 'string' && texts.size < DISTINCT_TEXTS) texts.add(raw);
        }
      }
    }
  }
  const answered = columns.reduce((settled, { question, texts }) => {
    const field = question.field === null ? undefined : recipe.fields[question.field];
    const found =
      question.setting === 'decimal' ? inferDecimal(texts, field).decimal : inferDateOrder(texts).order;
    return found ? answer(settled, question, found) : settled;
  }, recipe);
  return { recipe: answered, ...reviewRecipe(answered, samples) };
}
