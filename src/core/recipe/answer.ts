import { parseMoney } from '../clean/money.ts';
import { readTime } from '../clean/time.ts';
import { spellTime } from '../wording.ts';
import { withField } from './edit.ts';
import type { OpenSpelling } from './proposal.ts';
import type { DateOrder, Recipe } from './schema.ts';

type Spelling = ',' | '.' | DateOrder;

export const ORDER_LABELS = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' } as const;

export function spellingQuestion({ field, setting, example }: OpenSpelling) {
  const answers: { id: Spelling; label: string; effect: string }[] =
    setting === 'decimal'
      ? (['.', ','] as const).map((decimal) => ({
          id: decimal,
          label: decimal === '.' ? 'Decimal point, as in 1,234.56' : 'Decimal comma, as in 1.234,56',
          effect: `It is ${parseMoney(example, { decimal }).amount}`,
        }))
      : (['dmy', 'mdy'] as const).map((order) => ({
          id: order,
          label: ORDER_LABELS[order],
          effect: `It is ${spellTime(readTime(example, { order }) ?? 0)}`,
        }));
  return { text: `How is "${example}" written${field === null ? '' : ` in ${field}`}?`, answers };
}

export function answer(recipe: Recipe, { field, setting }: OpenSpelling, value: Spelling): Recipe {
  const asked = field === null ? undefined : recipe.fields[field];
  if (field === null || !asked) return { ...recipe, [setting]: value };
  return withField(recipe, field, { ...asked, [setting]: value });
}

/** The doubt as an error, for a script. */
export function describeSpelling({ field, setting, example }: OpenSpelling): string {
  const where = field === null ? 'the recipe' : `the field "${field}"`;
  return setting === 'decimal'
    ? `"${example}" could have a decimal mark or a thousands separator. Set "decimal" to "." or "," on ${where}.`
    : `"${example}" could put the day or the month first. Set "dateOrder" to "dmy" or "mdy" on ${where}.`;
}
