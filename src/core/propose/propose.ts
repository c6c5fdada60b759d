import type { Column } from '../recipe/columns.ts';
import { amended } from '../recipe/edit.ts';
import { parseRecipe } from '../recipe/parse.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import { chooseKey } from './key-choice.ts';
import { churnOf, keyTester, type Trial } from './key-trial.ts';
import { labelOf, says } from './labels.ts';
import { variantsIn } from './layout.ts';
import { withLocale } from './locale.ts';
import { type NameRequest, nameFields } from './names.ts';
import { ownExportRecipe } from './own-export.ts';
import { nameRequestsOf, type Place } from './places.ts';
import { alternativesOf, recordsOf } from './profile.ts';
import { withRealPrices } from './real-prices.ts';
import { interpretItems } from './record-kinds.ts';
import { Sightings } from './sightings.ts';

/** A field that changes at more than this share of an item's sightings would hide the changes that matter. */
const MAX_CHURN = 0.4;
const RETURNS_TO_JUDGE_CHURN = 10;

/** A recipe for the samples' scraper, which fits beside the collection's existing columns. */
export function proposeRecipe(all: Sample[], options: { name: string; columns: Column[] }): Recipe {
  const records = recordsOf(all);
  const own = ownExportRecipe(records, options);
  if (own) return parseRecipe(own);
  const variants = variantsIn(records);
  const { samples, places, time, clock, month, day, source } = interpretItems(all, variants);
  const [sourcePath, timeOfDay, timeMonth, timeDay] = [source, clock, month, day].map(
    (place) => alternativesOf(place?.from)[0],
  );
  const fields = nameFields(withKeyPart(nameRequestsOf(places), source ?? time), options.columns);
  const draft = withLocale(
    amended<Recipe>(
      { name: options.name, key: lastResortOf(fields), fields },
      {
        source: sourcePath ? { from: sourcePath } : undefined,
        time: time?.from,
        timeOfDay,
        timeMonth,
        timeDay,
        variants,
      },
    ),
    samples,
  );
  const sightings = new Sightings(draft, samples);
  const trial = chooseKey(draft, sightings, keyTester(draft.fields, sightings));
  const keyed = trial
    ? { ...draft, key: [...trial.key], fields: withoutChurn(draft, trial, sightings) }
    : draft;
  return parseRecipe(withRealPrices(keyed, samples, options.columns));
}

/** Records that hold only amounts and noise are told apart by whatever else they have. */
function withKeyPart(requests: NameRequest[], spare: Place | undefined): NameRequest[] {
  if (requests.some(({ field }) => field.type !== 'money')) return requests;
  return [
    ...requests,
    { name: spare?.label ?? 'name', field: spare?.field ?? { from: 'name', type: 'text' } },
  ];
}

/** The fallback key, for records in which no field is suitable. */
function lastResortOf(fields: Recipe['fields']): string[] {
  return Object.keys(fields)
    .filter((name) => fields[name]?.type !== 'money')
    .slice(0, 1);
}

function withoutChurn({ fields }: Recipe, trial: Trial, sightings: Sightings): Recipe['fields'] {
  const isNews = (name: string, { type }: Field) =>
    name === 'name' ||
    says(labelOf(name), 'promotion') ||
    type === 'money' ||
    type === 'stock' ||
    (type === 'number' && !fields.price);
  const churns = (name: string) => {
    const { returns, changes } = churnOf(name, trial.previous, sightings);
    return returns >= RETURNS_TO_JUDGE_CHURN && changes > MAX_CHURN * returns;
  };
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      field.track === false || isNews(name, field) || !churns(name) ? field : { ...field, track: false },
    ]),
  );
}
