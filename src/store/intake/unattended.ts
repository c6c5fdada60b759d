import { LarderError } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import {
  type Arrival,
  type Delivery,
  type ImportPlan,
  type ImportReport,
  nothingImported,
  type PlannedDelivery,
} from '../../core/intake.ts';
import { type Collection, emptyCollection } from '../../core/journal/state.ts';
import { describeQuestion } from '../../core/recipe/answer.ts';
import { parseRecipe, type Recipe } from '../../core/recipe/schema.ts';
import { inheritSpelling, spellingOf } from '../../core/recipe/spelling.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { addRates } from '../rates/add-rates.ts';
import { deliver } from './deliver.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { noticeNewTime } from './namesakes.ts';
import { findCollection, recipeNamed } from './naming.ts';
import { planImport } from './plan.ts';
import { dropped } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import { type Drop, surveyFiles } from './survey.ts';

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
  options: ImportOptions,
  job: Job,
): Promise<ImportReport> {
  const collection = findCollection(keeper.journal, { name }) ?? emptyCollection('', name);
  const drop = { files, table: options.table };
  const given = options.recipe === undefined ? undefined : parseRecipe(options.recipe);
  const { deliveries, rateFiles, refused } = await (given
    ? planWithRecipe(keeper, collection, drop, given, job)
    : planImport(keeper, collection, drop, job));
  const notes: string[] = [];
  const accepted: Delivery[] = [];
  for (const planned of deliveries) {
    const arrivals = planned.arrivals.map((arrival) => ({
      ...arrival,
      newScrape: options.newScrape ?? arrival.newScrape,
    }));
    const unsettled = given ? planned.recipe : withoutNewFields(planned, collection);
    const { recipe, questions, cautions } = planned.routine
      ? { recipe: unsettled, questions: [], cautions: [] }
      : await settleSpellings(
          unsettled,
          arrivals.map((arrival) => dropped(keeper, arrival)),
          job,
        );
    if (questions.length > 0) {
      throw new LarderError(
        `${arrivals[0]?.file.name} was not imported. ${questions.map(describeQuestion).join(' ')}`,
      );
    }
    notes.push(
      ...[...planned.cautions, ...cautions].map(({ message }) => message),
      ...arrivals.flatMap(choicesMadeFor),
    );
    accepted.push({ arrivals, recipe, recipeId: planned.recipeId });
  }
  const report =
    accepted.length > 0
      ? await deliver(keeper, { name }, accepted, job)
      : { collectionId: collection.id, ...sumTallies([]), files: [] };
  const { rates, refused: badRates } = await addRates(keeper, rateFiles, job);
  refused.push(...badRates);
  if (accepted.length + rates.length === 0) throw nothingImported(refused);
  notes.push(...rates.map((file) => `${file.name} holds exchange rates, which now serve every collection.`));
  return { ...report, rates, refused, notes: [...new Set(notes)] };
}

async function planWithRecipe(
  keeper: Keeper,
  collection: Collection,
  drop: Drop,
  given: Recipe,
  job: Job,
): Promise<ImportPlan> {
  const known = recipeNamed(collection, given.name);
  const recipe = inheritSpelling(given, known?.recipe);
  const fallbackSource = fallbackSourceOf(keeper, collection, known?.id);
  const delivery: PlannedDelivery = {
    arrivals: [],
    recipe,
    recipeId: known?.id ?? null,
    routine: false,
    cautions: [],
  };
  const others = await surveyFiles(keeper, collection, drop, job, async (arrival, head) => {
    if (known && spellingOf(recipe, head) === 'misleading' && spellingOf(given, head) === 'alike') {
      throw new LarderError(
        `It spells numbers or dates otherwise than the earlier files of "${given.name}". Give its recipe another name.`,
      );
    }
    if (known) await noticeNewTime(keeper, { collection, recipeId: known.id, recipe }, arrival);
    delivery.arrivals.push({ ...arrival, fallbackSource });
  });
  return { deliveries: delivery.arrivals.length > 0 ? [delivery] : [], ...others };
}

function choicesMadeFor({ file: { name }, table, tables, onlyTimeDiffers, newScrape }: Arrival): string[] {
  return [
    ...(tables.length > 1 ? [`${name} has the tables ${tables.join(', ')}. "${table}" was read.`] : []),
    ...(onlyTimeDiffers && newScrape === undefined
      ? [`${name} has only a new modification time, and was taken as a copy.`]
      : []),
  ];
}

/** A renamed field is followed, but only the user adds columns: a new tracked one shows every item as changed. */
function withoutNewFields({ recipe, recipeId }: Delivery, collection: Collection): Recipe {
  const known = recipeId === null ? undefined : collection.recipes.get(recipeId)?.recipe;
  if (!known) return recipe;
  const fields = Object.entries(recipe.fields).filter(([name]) => Object.hasOwn(known.fields, name));
  return { ...recipe, fields: Object.fromEntries(fields) };
}
