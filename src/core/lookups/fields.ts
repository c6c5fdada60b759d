import { LarderError } from '../errors.ts';
import { inFormula } from '../formula/names.ts';
import { tablesIn } from '../formula/table-names.ts';
import type { StoredRecipe } from '../journal/collection.ts';
import type { FieldType } from '../recipe/field-types.ts';
import type { Field } from '../recipe/schema.ts';
import { listed } from '../wording.ts';
import { isNumeric } from './cells.ts';
import { namesCode } from './guess-columns.ts';
import type { Matching } from './matching.ts';
import { plainNameOf } from './names.ts';
import type { LookupColumn } from './schema.ts';
import type { LookupTable } from './table.ts';

const FIELD_TYPES: Record<LookupColumn['type'], FieldType> = {
  text: 'text',
  integer: 'number',
  decimal: 'number',
  float: 'number',
  money: 'money',
  boolean: 'boolean',
  time: 'time',
};

/** The names of the fields that look up in a table. */
export function fieldsUsing(recipes: Iterable<StoredRecipe>, table: string): string[] {
  const fields = [...recipes].flatMap(({ recipe }) => Object.entries(recipe.fields));
  return [
    ...new Set(fields.flatMap(([name, { formula = '' }]) => (tablesIn(formula).includes(table) ? name : []))),
  ];
}

export function refuseInUse(recipes: Iterable<StoredRecipe>, name: string): void {
  const fields = fieldsUsing(recipes, name);
  if (fields.length > 0)
    throw new LarderError(
      `The table ${name} is used by the formula of ${listed(fields)}. Change or remove that on the Recipes screen first.`,
    );
}

export const inQuotes = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;

export const namesCategory = (name: string) => /[ck]ategor/.test(plainNameOf(name));

export interface LookupUse {
  /** The recipe's field whose value is looked for. */
  field: string;
  matching: Matching;
  keyColumn: string;
  column: string;
}

/** A field that is named as the first column is matched exactly, and otherwise that column is taken for keywords. */
export function proposeUse({ columns }: LookupTable, fields: readonly string[]): LookupUse {
  const [{ name: keyColumn = '' } = {}, second] = columns;
  const namesake = fields.find((field) => plainNameOf(field) === plainNameOf(keyColumn));
  const code = namesCode(keyColumn) ? fields.find(namesCode) : undefined;
  const field = namesake ?? code ?? fields.find((one) => one === 'name') ?? fields[0] ?? '';
  const category = columns.slice(1).find(({ name }) => namesCategory(name));
  const matching = namesake || namesCode(keyColumn) ? 'exact' : 'keyword';
  return {
    field,
    matching,
    keyColumn,
    column: (category ?? columns.slice(1).find(isNumeric) ?? second)?.name ?? keyColumn,
  };
}

export function lookupField(
  { name, columns }: LookupTable,
  { field, matching, keyColumn, column }: LookupUse,
): Field {
  const given = [inQuotes(name), inFormula(field), inQuotes(column)];
  if (keyColumn !== columns[0]?.name) given.push(inQuotes(keyColumn));
  return {
    formula: `${matching === 'exact' ? 'lookup' : 'lookup_keyword'}(${given.join(', ')})`,
    type: FIELD_TYPES[columns.find((one) => one.name === column)?.type ?? 'text'],
  };
}
