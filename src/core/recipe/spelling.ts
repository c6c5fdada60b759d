import { inferDecimal } from '../clean/decimal.ts';
import { inferDateOrder } from '../clean/time.ts';
import { amended } from './edit.ts';
import { getterFor, variantsOf } from './paths.ts';
import type { Sample } from './proposal.ts';
import type { Field, Recipe } from './schema.ts';

const EITHER_DECIMAL = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;

/**
 * Whether a file proves that it writes numbers or dates differently than the recipe says, as after a save in another
 * locale's spreadsheet. It is `misleading` if it also has values that can be read both ways.
 */
export function spellingOf(recipe: Recipe, { records }: Sample): 'alike' | 'different' | 'misleading' {
  const { variants, time } = recipe;
  const rows = variants === undefined ? records : records.flatMap(variantsOf(variants));
  const fields: Field[] = [
    ...Object.values(recipe.fields),
    ...(time ? [{ from: time, type: 'time' } as const] : []),
  ];
  const verdicts = fields.flatMap(({ from, type, decimal, dateOrder = recipe.dateOrder }) => {
    if (!(type === 'time' ? dateOrder : decimal)) return [];
    const texts = [...new Set(rows.map(getterFor(from)))].filter((value) => typeof value === 'string');
    if (type === 'time') {
      const { order = dateOrder } = inferDateOrder(texts);
      return order === dateOrder ? [] : [texts.some((text) => inferDateOrder([text]).ambiguous)];
    }
    const clear = texts.filter((text) => !EITHER_DECIMAL.test(text));
    return (inferDecimal(clear).decimal ?? decimal) === decimal ? [] : [clear.length < texts.length];
  });
  if (verdicts.length === 0) return 'alike';
  return verdicts.includes(true) ? 'misleading' : 'different';
}

/** The recipe, with the spellings that it leaves open taken from an earlier version of it. */
export function inheritSpelling(recipe: Recipe, earlier: Recipe | undefined): Recipe {
  const fields = Object.entries(recipe.fields).map(([name, field]) => {
    const before = earlier?.fields[name];
    if (before?.type !== field.type || String(before.from) !== String(field.from)) return [name, field];
    return [
      name,
      amended(field, {
        decimal: field.decimal ?? before.decimal,
        dateOrder: field.dateOrder ?? before.dateOrder,
      }),
    ];
  });
  return amended(recipe, {
    dateOrder: recipe.dateOrder ?? earlier?.dateOrder,
    fields: Object.fromEntries(fields),
  });
}
