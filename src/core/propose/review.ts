import type { Caution, Question, Review, Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import { moneyOf, plainText } from '../values.ts';
import { identitiesOf, keyTester, steadierThan, type Trial } from './key-trial.ts';
import { dateOrderIn, decimalIn, timeOrderIn } from './notation.ts';
import { recordsOf } from './profile.ts';
import { Sightings } from './sightings.ts';
import { spreadOf } from './stats.ts';
import { counted, listed } from './wording.ts';

const EXAMPLES = 3;
/** No ordinary sale takes off more than four fifths, and no price is several times its regular price. */
const MAX_PRICE_RATIO = 5n;
const MANY = 0.1;

/** What the user should be asked, and told, before a recipe reads these samples. */
export function reviewRecipe(recipe: Recipe, samples: Sample[]): Review {
  const sightings = new Sightings(recipe, samples);
  const test = keyTester(recipe.fields, sightings);
  const trial = test(recipe.key);
  const rivals = identitiesOf(recipe.fields).map((name) => test([name]));
  const cautions = [
    sharedKey(recipe, trial, sightings),
    unstableKey(trial, steadierThan(trial, rivals), sightings),
    implausiblePrices(sightings),
  ];
  return {
    questions: questionsOf(recipe, samples),
    cautions: cautions.filter((caution) => caution !== undefined),
  };
}

function questionsOf(recipe: Recipe, samples: readonly Sample[]): Question[] {
  const records = recordsOf(samples, recipe.variants);
  const questions: Question[] = [];
  const ask = (field: string | null, setting: Question['setting'], { ambiguous }: { ambiguous?: string }) => {
    if (ambiguous !== undefined) questions.push({ field, setting, example: ambiguous });
  };
  if (!recipe.dateOrder) ask(null, 'dateOrder', timeOrderIn(recipe, samples, records));
  for (const [name, field] of Object.entries(recipe.fields)) {
    if ((field.type === 'money' || field.type === 'number') && !field.decimal) {
      ask(name, 'decimal', decimalIn([field], records));
    } else if (field.type === 'time' && !field.dateOrder && !recipe.dateOrder) {
      ask(name, 'dateOrder', dateOrderIn(field.from, records));
    }
  }
  return questions;
}

function sharedKey(
  { key, fields }: Recipe,
  { clashes, previous }: Trial,
  sightings: Sightings,
): Caution | undefined {
  if (clashes.length === 0) return undefined;
  const tracked = Object.entries(fields).filter(([, { track }]) => track !== false);
  const describe = (row: number) => {
    const both = (name: string) => [previous[row] ?? row, row].map((side) => sightings.valueOf(side, name));
    const [name = '', field] = tracked.find(([name]) => new Set(both(name)).size > 1) ?? [];
    const values = both(name).map((value) =>
      value === null || !field ? 'empty' : plainText(value, field.type),
    );
    return `${sightings.rows[row]?.key}: ${name} is ${values.join(' in one record and ')} in another`;
  };
  return {
    kind: 'shared-key',
    message:
      `${counted(clashes.length, 'record has', 'records have')} the same ${listed(key)} as a different one ` +
      'in the same scrape. They will count as one item, unless you add a field that tells them apart to the key.',
    examples: examplesOf(clashes, describe),
  };
}

function unstableKey(trial: Trial, rival: Trial | undefined, sightings: Sightings): Caution | undefined {
  if (!rival) return undefined;
  const keyAt = (row: number) => sightings.rows[row]?.key;
  const before = (row: number) => rival.previous[row] ?? -1;
  const moved = [...sightings.rows.keys()].filter(
    (row) => before(row) >= 0 && keyAt(before(row)) !== keyAt(row),
  );
  const [name = ''] = rival.key;
  return {
    kind: 'unstable-key',
    message:
      `The key ${listed(trial.key)} does not stay with the same thing from one scrape to the next, ` +
      `so the history would show changes that never happened. ${listed(rival.key)} is steadier.`,
    examples: examplesOf(
      moved,
      (row) => `${sightings.valueOf(row, name)}: ${keyAt(before(row))}, then ${keyAt(row)}`,
    ),
  };
}

function implausiblePrices(sightings: Sightings): Caution | undefined {
  const pairs = spreadOf([...sightings.rows.keys()], 2000).flatMap((row) => {
    const [price, regular] = [sightings.valueOf(row, 'price'), sightings.valueOf(row, 'regular_price')];
    const [now = 0n, usual = 0n] = [moneyOf(price)?.units, moneyOf(regular)?.units];
    if (price === null || regular === null || now <= 0n || usual <= 0n) return [];
    return [
      { row, price, regular, implausible: now * MAX_PRICE_RATIO < usual || now > usual * MAX_PRICE_RATIO },
    ];
  });
  const odd = pairs.filter(({ implausible }) => implausible);
  if (odd.length === 0 || odd.length < MANY * pairs.length) return undefined;
  return {
    kind: 'implausible-prices',
    message:
      `${Math.round((100 * odd.length) / pairs.length)}% of the prices are more than five times off their own ` +
      'regular price. The scraper may have picked up instalments or prices per unit.',
    examples: examplesOf(
      odd,
      ({ row, price, regular }) =>
        `${sightings.rows[row]?.key}: ${plainText(price, 'money')}, regularly ${plainText(regular, 'money')}`,
    ),
  };
}

function examplesOf<T>(cases: readonly T[], describe: (item: T) => string): string[] {
  return [...new Set(spreadOf(cases, 10 * EXAMPLES).map(describe))].slice(0, EXAMPLES);
}
