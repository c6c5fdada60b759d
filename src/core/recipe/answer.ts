import { withField } from './edit.ts';
import type { Question } from './proposal.ts';
import type { DateOrder, Recipe } from './schema.ts';

export type Answer = ',' | '.' | DateOrder;

export function answer(recipe: Recipe, { field, setting }: Question, value: Answer): Recipe {
  const asked = field === null ? undefined : recipe.fields[field];
  if (field === null || !asked) return { ...recipe, [setting]: value };
  return withField(recipe, field, { ...asked, [setting]: value });
}

/** The question as an error, for a script that cannot be asked. */
export function describeQuestion({ field, setting, example }: Question): string {
  const where = field === null ? 'the recipe' : `the field "${field}"`;
  return setting === 'decimal'
    ? `"${example}" could have a decimal mark or a thousands separator. Set "decimal" to "." or "," on ${where}.`
    : `"${example}" could put the day or the month first. Set "dateOrder" to "dmy" or "mdy" on ${where}.`;
}
