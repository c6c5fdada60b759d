import { jsonOf } from '../clean/json.ts';
import type { Recipe } from '../recipe/schema.ts';
import { moneyOf, type Value } from '../values.ts';
import type { Mark } from './entries.ts';

export interface StoredMark extends Mark {
  /** How its recipe formed keys when it was made. */
  keyedBy?: string;
}

const markId = ({ importId, line, key, amount, field }: Omit<Mark, 'suspect'>) =>
  JSON.stringify([importId, line, key, amount, ...(field === undefined ? [] : [field])]);

const keyFieldsOf = ({ key, fields }: Recipe) => jsonOf(key.map((name) => fields[name] ?? null));

/** A price as a mark records it: without its currency, which a repair may add or change. */
export const markedAmountOf = (price: Value | undefined) => moneyOf(price)?.units.toString();

/** Keeps the latest last. A mark with an amount replaces one of its line that has none. */
export function addMark(marks: Map<string, StoredMark>, mark: Mark, recipe: Recipe | undefined): void {
  const { importId, line, key, field } = mark;
  for (const replaced of [mark, { importId, line, key, field }, { importId, line, field }])
    marks.delete(markId(replaced));
  marks.set(markId(mark), { ...mark, keyedBy: recipe && keyFieldsOf(recipe) });
}

/** If a repair has changed how keys are formed, a mark is matched by line and amount alone, except among variants. */
export function markUnder(recipe: Recipe | undefined, { keyedBy, key, ...mark }: StoredMark): Mark {
  const keysDiffer = recipe && recipe.variants === undefined && keyFieldsOf(recipe) !== keyedBy;
  return key === undefined || keysDiffer ? mark : { ...mark, key };
}
