import { readTime } from '../clean/time.ts';
import { DAY } from '../days.ts';
import { amended } from '../recipe/edit.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import { counted, examplesOf, listed, shortened } from '../wording.ts';
import type { RecipeDoubt } from './doubt.ts';
import { chooseKey } from './key-choice.ts';
import { holdsRoundedCodes, isBookingDate, type Weakness, weaknessOf } from './key-parts.ts';
import { identitiesOf, type KeyTester, keyTester, steadierThan, type Trial } from './key-trial.ts';
import { withNotation } from './locale.ts';
import { recordsOf, valuesAt } from './profile.ts';
import { Sightings } from './sightings.ts';
import { shareOf, spreadOf } from './stats.ts';

const LONGEST_EXAMPLE = 120;
/** A key is steady if this share of the later records repeat an earlier key, whatever its parts are called. */
const STEADY = 0.8;

const CONSEQUENCES: Record<Weakness, string> = {
  'scrape time': 'which is the time of the scrape. Every scrape would make new items, with no history.',
  'changing time': 'a time that can change between scrapes. Each change would make a new item.',
  description: 'which is a long text. Each edit of it would make a new item.',
  promotion: 'which describes a deal. Each new deal would make a new item.',
};

/** Why the recipe's key may split one thing into several items, or merge several, if there is a reason. */
export function keyDoubt(recipe: Recipe, samples: readonly Sample[]): RecipeDoubt | undefined {
  const sightings = new Sightings(recipe, samples);
  const test = keyTester(recipe.fields, sightings);
  return (
    weakPart(recipe, samples, sightings, test) ??
    unstableKey(recipe, sightings, test) ??
    roundedKey(recipe, sightings, test)
  );
}

/** Rounded codes are a problem in any field. They need a decision where nothing else names the items. */
function roundedKey(recipe: Recipe, sightings: Sightings, test: KeyTester): RecipeDoubt | undefined {
  const { records } = sightings.timeline;
  const rounded = recipe.key.filter((name) => holdsRoundedCodes(name, recipe, records));
  if (rounded.length === 0 || chooseKey(recipe, sightings, test)) return undefined;
  return {
    reason:
      `A spreadsheet has rounded the codes in ${listed(rounded)}, and nothing else tells the items apart. ` +
      'Import the file as the scraper wrote it, if you have it.',
    examples: examplesOf([...records.keys()], (row) => sightings.displayValue(row, rounded)),
    keptEffect: effectOf(test(recipe.key)),
    alternatives: [],
  };
}

function weakPart(
  recipe: Recipe,
  samples: readonly Sample[],
  sightings: Sightings,
  test: KeyTester,
): RecipeDoubt | undefined {
  const { key, fields } = recipe;
  const records = recordsOf(samples, recipe.variants);
  const weak = key.filter((name) => weaknessOf(name, recipe, records) && !isAhead(name, recipe, samples));
  const [part] = weak;
  const weakness = part === undefined ? undefined : weaknessOf(part, recipe, records);
  if (part === undefined || !weakness) return undefined;
  const isJudgedByName =
    weakness === 'description' || (weakness === 'scrape time' && recipe.time !== undefined);
  if (!isJudgedByName && test(key).recurrence >= STEADY) return undefined;

  // When the time is taken out of the key, it must become the recipe's time, to tell the scrapes apart.
  const isTime = weakness === 'scrape time' && recipe.time === undefined;
  const timed = isTime ? withNotation(amended(recipe, { time: fields[part]?.from }), samples) : recipe;
  const base = weakness === 'scrape time' ? untracked(timed, part) : timed;
  const seen = isTime ? new Sightings(base, samples) : sightings;
  const retest = keyTester(base.fields, seen);
  const usable = Object.entries(base.fields).filter(([name]) => !weaknessOf(name, base, records));
  const rest = key.filter((name) => !weak.includes(name));
  const chosen = chooseKey({ ...base, fields: Object.fromEntries(usable) }, seen, retest);
  const trials = [rest.length > 0 && retest(rest), chosen].filter(
    (trial) => trial !== false && trial !== undefined,
  );
  // If this is the key's only part, offer only replacements that are nearly unique.
  const offered = trials.filter(({ uniqueness }) => rest.length > 0 || uniqueness >= 0.9);
  if (offered.length === 0) return undefined;
  const rows = spreadOf([...sightings.timeline.records.keys()], 30);
  return {
    reason: `The key includes ${listed([part])}, ${CONSEQUENCES[weakness]}`,
    examples: examplesOf(rows, (row) => shortened(sightings.displayValue(row, key), LONGEST_EXAMPLE)),
    keptEffect: effectOf(test(key)),
    alternatives: alternativesOf(base, offered),
  };
}

function unstableKey(recipe: Recipe, sightings: Sightings, test: KeyTester): RecipeDoubt | undefined {
  const { key, fields } = recipe;
  const { snapshotStart, sourceStart } = sightings.timeline;
  if (snapshotStart.every((start, row) => start === sourceStart[row])) return undefined;
  // Another night in the same hotel is another item, so every rival keeps the date.
  const dates = key.filter((name) => isBookingDate(name, recipe));
  const shorter = key.map((part) => key.filter((name) => name !== part));
  const rivals = [...identitiesOf(fields).map((name) => [name]), ...shorter]
    .map((parts) => [...new Set([...parts, ...dates])])
    .filter((parts) => parts.length > 0 && String(parts.toSorted()) !== String(key.toSorted()));
  if (rivals.length === 0) return undefined;
  const trial = test(key);
  const steadier = rivals.map(test).filter((rival) => steadierThan(trial, [rival]));
  const [best] = steadier;
  if (!best) return undefined;

  const { of } = sightings.codesOf(key);
  const moves = [...best.previous.entries()].filter(([row, before]) => before >= 0 && of[before] !== of[row]);
  const describeKey = (row: number, parts: readonly string[]) =>
    shortened(sightings.displayValue(row, parts), LONGEST_EXAMPLE);
  const changing = key.filter((name) => !best.key.includes(name) && isNoNews(name, recipe));
  return {
    reason:
      `The key ${listed(key)} does not stay with the same thing from one scrape to the next, ` +
      `so the history would show changes that never happened. ${listed(best.key)} is steadier.`,
    examples: examplesOf(
      moves,
      ([row, before]) =>
        `${describeKey(row, best.key)}: ${describeKey(before, key)}, then ${describeKey(row, key)}`,
    ),
    keptEffect: effectOf(trial),
    alternatives: alternativesOf(changing.reduce(untracked, recipe), steadier),
  };
}

/** A date well after its file was saved is not the scrape's, whatever it is called. */
function isAhead(name: string, { fields, dateOrder = 'dmy' }: Recipe, samples: readonly Sample[]): boolean {
  const from = fields[name]?.from ?? name;
  const isAfter = (limit: number) => (raw: unknown) => (readTime(raw, { order: dateOrder }) ?? 0) > limit;
  return (
    /^(date|day|datum|fecha|data)$/i.test(name) &&
    samples.some(
      ({ file, records }) =>
        shareOf(valuesAt(from, spreadOf(records, 30)), isAfter(file.modified + DAY)) >= 0.5,
    )
  );
}

function isNoNews(name: string, { fields }: Recipe): boolean {
  return name !== 'name' && fields[name]?.type !== 'money' && fields[name]?.type !== 'stock';
}

/** A part that changes in every scrape would go on to fill the history as a tracked field. */
function untracked(recipe: Recipe, name: string): Recipe {
  const field = recipe.fields[name];
  return field ? { ...recipe, fields: { ...recipe.fields, [name]: { ...field, track: false } } } : recipe;
}

function alternativesOf(recipe: Recipe, trials: readonly Trial[]): RecipeDoubt['alternatives'] {
  const distinct = new Map(trials.map((trial) => [String(trial.key.toSorted()), trial]));
  return [...distinct.values()]
    .sort((a, b) => Number(a.clashes.length > 0) - Number(b.clashes.length > 0))
    .map((trial) => ({
      recipe: { ...recipe, key: [...trial.key] },
      choice: trial.key.join(','),
      effect: effectOf(trial),
    }));
}

function effectOf({ items, returning, clashes }: Trial): string {
  return [
    counted(items, 'item', 'items'),
    returning > 0 && `seen again ${counted(returning, 'time', 'times')}`,
    clashes.length > 0 && `with ${counted(clashes.length, 'record', 'records')} merged into another`,
  ]
    .filter(Boolean)
    .join(', ');
}
