import { fieldReader } from '../recipe/field-reader.ts';
import type { Caution, Review, Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import { moneyOf, plainText } from '../values.ts';
import { counted, examplesOf, listed } from '../wording.ts';
import { keyTester, type Trial } from './key-trial.ts';
import { openSpellings } from './notation.ts';
import { MAX_PRICE_RATIO } from './prices.ts';
import { Sightings } from './sightings.ts';
import { spreadOf } from './stats.ts';

const MANY = 0.1;
const PRICES_COMPARED = 1000;

/** What the user should be asked, and told, before a recipe reads these samples. */
export function reviewRecipe(recipe: Recipe, samples: Sample[]): Review {
  const sightings = new Sightings(recipe, samples);
  const trial = keyTester(recipe.fields, sightings)(recipe.key);
  const cautions = [sharedKey(recipe, trial, sightings), implausiblePrices(recipe, sightings)];
  return {
    questions: openSpellings(recipe, samples),
    cautions: cautions.filter((caution) => caution !== undefined),
  };
}

function sharedKey(
  { key, fields }: Recipe,
  { clashes, previous }: Trial,
  sightings: Sightings,
): Caution | undefined {
  if (clashes.length === 0) return undefined;
  const tracked = Object.keys(fields).filter((name) => fields[name]?.track !== false);
  const describe = (row: number) => {
    const both = (name: string) =>
      [previous[row] ?? row, row].map((side) => sightings.displayValue(side, [name]));
    const name = tracked.find((candidate) => new Set(both(candidate)).size > 1) ?? '';
    return `${sightings.displayValue(row, key)}: ${name} is ${both(name).join(' in one record and ')} in another`;
  };
  return {
    kind: 'shared-key',
    message:
      `${counted(clashes.length, 'record has', 'records have')} the same ${listed(key)} as a different one ` +
      'in the same scrape. Such records count as one item, unless the key gets a field that tells them apart.',
    examples: examplesOf(clashes, describe),
  };
}

function implausiblePrices({ key, fields }: Recipe, sightings: Sightings): Caution | undefined {
  if (!fields.price || !fields.regular_price) return undefined;
  const readers = [fields.price, fields.regular_price].map((field) => fieldReader('', field, {}));
  const pairs = spreadOf([...sightings.timeline.records.entries()], PRICES_COMPARED).flatMap(
    ([row, record]) => {
      const values = readers.map((read) => read(record)).filter((value) => typeof value === 'string');
      const [now = 0n, usual = 0n] = values.map((value) => moneyOf(value)?.units);
      const implausible = now * BigInt(MAX_PRICE_RATIO) < usual || now > usual * BigInt(MAX_PRICE_RATIO);
      return now > 0n && usual > 0n ? [{ row, values, implausible }] : [];
    },
  );
  const odd = pairs.filter(({ implausible }) => implausible);
  if (odd.length === 0 || odd.length < MANY * pairs.length) return undefined;
  return {
    kind: 'implausible-prices',
    message:
      `${Math.round((100 * odd.length) / pairs.length)}% of the prices are more than five times off their own ` +
      'regular price. The scraper may have picked up instalments or prices per unit.',
    examples: examplesOf(odd, ({ row, values }) => {
      const amounts = values.map((value) => plainText(value, 'money'));
      return `${sightings.displayValue(row, key)}: ${amounts.join(', regularly ')}`;
    }),
  };
}
