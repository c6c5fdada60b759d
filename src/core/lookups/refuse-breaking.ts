import { LarderError } from '../errors.ts';
import type { Collection } from '../journal/collection.ts';
import { computedFieldsOf } from '../recipe/formulas.ts';
import type { StoredLookup } from './schema.ts';

/** Refuses a new version of a table that would break a formula. */
export function refuseBreaking({ recipes, lookups }: Collection, lookup: StoredLookup): void {
  const after = [...new Map(lookups).set(lookup.name, lookup).values()];
  for (const { recipe } of recipes.values()) {
    const sound = computedFieldsOf(recipe, [...lookups.values()]).flatMap(({ name, fault }) =>
      fault ? [] : name,
    );
    const broken = computedFieldsOf(recipe, after).find(({ name, fault }) => fault && sound.includes(name));
    if (broken)
      throw new LarderError(
        `With ${lookup.fileName}, the formula of ${broken.name} in the recipe ${recipe.name} would not work: ${broken.fault?.message}. Change the file, or else the formula first.`,
      );
  }
}
