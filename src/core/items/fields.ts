/** What items can be filtered by: their fields, and what Larder knows of every item. */
import type { Column } from '../recipe/columns.ts';
import type { FieldType } from '../recipe/field-types.ts';
import type { Condition } from './filter.ts';

export type Kind = NonNullable<Condition['kind']>;
export type Field = Pick<Column, 'name' | 'type'>;

export const KINDS: Record<FieldType, Kind> = {
  text: 'text',
  url: 'text',
  json: 'text',
  money: 'money',
  number: 'number',
  stock: 'boolean',
  boolean: 'boolean',
  time: 'time',
};

/** Each is a column of `items` in SQL, so no recipe has a field of its name. */
export const OWN_FIELDS: readonly Field[] = [
  { name: 'key', type: 'text' },
  { name: 'source', type: 'text' },
  { name: 'first_seen', type: 'time' },
  { name: 'last_seen', type: 'time' },
  { name: 'days_listed', type: 'number' },
  { name: 'price_change_pct', type: 'number' },
];

export const fieldNamed = (wanted: string, columns: readonly Field[]) =>
  [...columns, ...OWN_FIELDS].find(({ name }) => name === wanted);

const OWN_WORDS = new Map([
  ['days_listed', 'days seen'],
  ['price_change_pct', 'last move'],
  ['in_stock', 'stock'],
]);

/** A field's name within a sentence. */
export const fieldWords = (name: string) => OWN_WORDS.get(name) ?? name.replaceAll('_', ' ');
