import type { Column } from '../recipe/columns.ts';
import { amended } from '../recipe/edit.ts';
import { type FieldType, MEANINGFUL_FIELDS, RESERVED_COLUMNS } from '../recipe/field-types.ts';
import type { Field } from '../recipe/schema.ts';
import { columnsOfField } from '../sql/declaration.ts';

const MAX_LENGTH = 48;
/** Common field names that a query would have to quote, or that every object has. */
const SQL_KEYWORDS =
  `all and as asc case check column constructor default desc end from group in limit offset on or order
  primary references select show table to union unique when where window with`.split(/\s+/);

/** A field, and its preferred name. */
export interface NameRequest {
  name: string;
  field: Field;
}

/**
 * Names new fields so that they clash neither with `existing` ones, nor with each other, nor with the collection's
 * columns. Earlier fields get their preferred names first.
 */
export function nameFields(
  requests: readonly NameRequest[],
  columns: readonly Column[],
  existing: Record<string, Field> = {},
): Record<string, Field> {
  const taken = new Set(Object.entries(existing).flatMap(([name, { type }]) => sqlColumnsOf(name, type)));
  const owners = new Map(
    columns.flatMap((column) => sqlColumnsOf(column.name, column.type).map((sql) => [sql, column] as const)),
  );

  const claim = (name: string, field: Field): [string, Field] | undefined => {
    const column = columns.find((known) => known.name.toLowerCase() === name);
    const type = column ? typeIn(column, field.type) : field.type;
    if (!type || MEANINGFUL_FIELDS.get(name)?.includes(type) === false) return undefined;
    const needed = sqlColumnsOf(name, type);
    if (needed.some((sql) => taken.has(sql) || owners.get(sql) !== column)) return undefined;
    for (const sql of needed) taken.add(sql);
    const canonical = column && type === 'url' ? column.canonical : field.canonical;
    return [column?.name ?? name, amended(field, { type, canonical })];
  };

  return Object.fromEntries(
    requests.map(({ name, field }) => {
      const base = sqlFriendly(name);
      let named = claim(base, field);
      for (let suffix = 2; !named; suffix++) named = claim(`${base}_${suffix}`, field);
      return named;
    }),
  );
}

function sqlFriendly(label: string): string {
  const name = [...label].slice(0, MAX_LENGTH).join('');
  if (RESERVED_COLUMNS.includes(name) || SQL_KEYWORDS.includes(name)) return `scraped_${name}`;
  if (name === '') return 'field';
  return /^\d/.test(name) ? `field_${name}` : name;
}

const sqlColumnsOf = (name: string, type: FieldType) =>
  columnsOfField({ name, type }).map((column) => column.name.toLowerCase());

/** The type under which a field can share a column. One shop's sizes are all numbers, and another's are not. */
function typeIn(column: Column, type: FieldType): FieldType | undefined {
  const among = (...types: FieldType[]) => types.includes(column.type) && types.includes(type);
  if (among(type) || among('text', 'url') || among('stock', 'boolean')) return type;
  return column.type === 'text' && type === 'number' ? 'text' : undefined;
}
