import type { LookupTable } from '../lookups/table.ts';
import '../zod-messages.ts';
import { FIXED_ZONE } from '../days.ts';
import { LarderError } from '../errors.ts';
import { computedFieldsOf } from './formulas.ts';
import { type Recipe, recipeSchema } from './schema.ts';

/** Lookups are checked against `tables`, if those are given. */
export function parseRecipe(input: unknown, tables?: readonly LookupTable[]): Recipe {
  const { data: recipe, error } = recipeSchema.safeParse(input);
  const faults = recipe
    ? [
        ...engineFaultsOf(recipe),
        ...formulaFaultsOf(recipe, tables),
        ...(NEWER_SYNTAX.test(patternOf(recipe)) ? [OLDER_ENGINES] : []),
      ]
    : error.issues.map(({ path, message }) => `${path.join('.') || 'recipe'}: ${message}`);
  if (recipe && faults.length === 0) return recipe;
  throw new LarderError(`The recipe is not valid. ${[...new Set(faults)].join('; ')}.`);
}

const formulaFaultsOf = (recipe: Recipe, tables?: readonly LookupTable[]) =>
  computedFieldsOf(recipe, tables).flatMap(({ name, fault }) =>
    fault ? `In the formula of ${name}, ${fault.message}` : [],
  );

/** Flags for a part of a pattern, and two groups of one name. */
const NEWER_SYNTAX = /(?<!\\)\(\?[ims-]+:|\(\?<(\w+)>.*\(\?<\1>/;
const OLDER_ENGINES =
  'source.fileName: has flags in a group or a repeated group name, which not every device can read';

const patternOf = ({ source }: Recipe) => (source && 'fileName' in source ? source.fileName : '');

/** What this JavaScript engine cannot follow. The schema leaves it out, so that a stored recipe is there on every device. */
export function engineFaultsOf(recipe: Recipe): string[] {
  const { zone = 'UTC' } = recipe;
  const checks = {
    'source.fileName: must be a regular expression': () => new RegExp(patternOf(recipe)),
    'zone: must be a time zone, such as Europe/Berlin or +02:00': () =>
      zone === 'UTC' || FIXED_ZONE.test(zone) || new Intl.DateTimeFormat('en', { timeZone: zone }),
  };
  return Object.entries(checks).flatMap(([fault, check]) => {
    try {
      check();
      return [];
    } catch {
      return fault;
    }
  });
}
