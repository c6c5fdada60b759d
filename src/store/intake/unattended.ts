import { LarderError } from '../../core/errors.ts';
import type { Arrival, Delivery, ImportPlan, ImportReport, PlannedDelivery } from '../../core/intake.ts';
import { type Collection, emptyCollection } from '../../core/journal/state.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { describeQuestion } from '../../core/recipe/answer.ts';
import { parseRecipe, type Recipe } from '../../core/recipe/schema.ts';
import { inheritSpelling, spellingOf } from '../../core/recipe/spelling.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { deliver } from './deliver.ts';
import { findCollection, recipeNamed } from './naming.ts';
import { planImport } from './plan.ts';
import { dropped, samplesOf } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import { type Drop, surveyFiles } from './sort-files.ts';

export interface ImportOptions {
  recipe?: unknown;
  table?: string;
  /** Whether a file that differs from an earlier one only in its modification time is a later scrape. */
  newScrape?: boolean;
}

/** An import with nobody to ask: it takes what a preview would propose, and fails where that would be a guess. */
export async function importUnattended(
  keeper: Keeper,
  name: string,
  files: File[],
  { recipe, table, newScrape }: ImportOptions,
  job: Job,
): Promise<ImportReport> {
  const collection = findCollection(keeper.journal, { name }) ?? emptyCollection('', name);
  const { deliveries, refused } =
    recipe === undefined
      ? await planImport(keeper, collection, { files, table }, job)
      : await planWithRecipe(keeper, collection, { files, table }, parseRecipe(recipe), job);
  if (deliveries.length === 0) {
    const reasons = refused.map((refusal) => `${refusal.name} was not imported. ${refusal.reason}`);
    throw new LarderError(reasons.join('\n') || 'There are no files to import.');
  }

  const notes = deliveries.flatMap(({ cautions }) => cautions.map(({ message }) => message));
  for (const delivery of deliveries.filter(({ routine }) => !routine))
    notes.push(...(await cautionsOrRefusal(keeper, collection, delivery)));
  const accepted = deliveries.map((delivery) => ({
    ...delivery,
    recipe: recipe === undefined ? withoutNewFields(delivery, collection) : delivery.recipe,
    arrivals: delivery.arrivals.map((arrival) => ({ ...arrival, newScrape })),
  }));
  return { ...(await deliver(keeper, { name }, accepted, job)), refused, notes: [...new Set(notes)] };
}

async function planWithRecipe(
  keeper: Keeper,
  collection: Collection,
  drop: Drop,
  given: Recipe,
  job: Job,
): Promise<ImportPlan> {
  const arrivals: Arrival[] = [];
  const known = recipeNamed(collection, given.name);
  const inherited = inheritSpelling(given, known?.recipe);
  const refused = await surveyFiles(keeper, collection, drop, job, (arrival, head) => {
    if (spellingOf(inherited, head) === 'misleading' && spellingOf(given, head) === 'alike') {
      throw new LarderError(
        `It spells numbers or dates otherwise than the earlier files of "${given.name}". Give its recipe another name.`,
      );
    }
    arrivals.push(arrival);
  });
  const recipe = await settleSpellings(inherited, readablesOf(keeper, collection, arrivals), job);
  const delivery: PlannedDelivery = {
    arrivals,
    recipe,
    recipeId: known?.id ?? null,
    routine: false,
    cautions: [],
  };
  return { deliveries: arrivals.length > 0 ? [delivery] : [], refused };
}

async function cautionsOrRefusal(
  keeper: Keeper,
  collection: Collection,
  { recipe, arrivals }: Delivery,
): Promise<string[]> {
  const { questions, cautions } = reviewRecipe(
    recipe,
    await samplesOf(readablesOf(keeper, collection, arrivals)),
  );
  if (questions.length > 0) {
    throw new LarderError(
      `${arrivals[0]?.file.name} was not imported. ${questions.map(describeQuestion).join(' ')}`,
    );
  }
  const choices = arrivals.filter(({ tables }) => tables.length > 1);
  return [
    ...cautions.map(({ message }) => message),
    ...choices.map(
      ({ file, table, tables }) => `${file.name} has the tables ${tables.join(', ')}. "${table}" was read.`,
    ),
  ];
}

/** A renamed field is followed, but only the user adds columns: a new tracked one shows every item as changed. */
function withoutNewFields({ recipe, recipeId }: Delivery, collection: Collection): Recipe {
  const known = recipeId === null ? undefined : collection.recipes.get(recipeId)?.recipe;
  if (!known) return recipe;
  const fields = Object.entries(recipe.fields).filter(([name]) => Object.hasOwn(known.fields, name));
  return { ...recipe, fields: Object.fromEntries(fields) };
}

const readablesOf = (keeper: Keeper, { id }: Collection, arrivals: Arrival[]) =>
  arrivals.map((arrival) => dropped(keeper, id, arrival));
