import { hash } from '../../core/hashing.ts';
import type { Column } from '../../core/recipe/columns.ts';
import type { SqlColumn, SqlType } from '../../core/sql/declaration.ts';
import { sqlSchema } from '../../core/sql/schema.ts';
import { hasShelfSuspect, SHELF_SUSPECT } from '../../core/sql/tables.ts';

export const TABLES = ['items', 'history'] as const;
export type Table = (typeof TABLES)[number];

/** As `format_type` spells them. */
const TYPES: Record<SqlType, string> = {
  VARCHAR: 'text',
  BOOLEAN: 'boolean',
  INTEGER: 'integer',
  BIGINT: 'bigint',
  DOUBLE: 'double precision',
  DATE: 'date',
  TIMESTAMP: 'timestamp with time zone',
  'DECIMAL(18,4)': 'numeric(18,4)',
};

/** Column names that a table already has, and the names that clashing fields are renamed to. */
const TAKEN = /^(collection|tableoid|[xc]min|[xc]max|ctid)(_field)*$/;
const LONGEST_NAME_BYTES = 63;

export interface PgColumn {
  name: string;
  type: string;
}

/** Those of the SQL screen's table, in its order. They gain the hidden ones that the views need. */
export function sourceColumnsOf(table: Table, fields: Column[]): SqlColumn[] {
  const own = sqlSchema(fields).find(({ name }) => name === table)?.columns ?? [];
  const hidden = [
    ...(table === 'items' ? [' suspect'] : []),
    ...(hasShelfSuspect(fields) ? [SHELF_SUSPECT] : []),
  ];
  return [...own, ...hidden.map((name): SqlColumn => ({ name, type: 'BOOLEAN' }))];
}

export const columnsOf = (table: Table, fields: Column[]): PgColumn[] =>
  sourceColumnsOf(table, fields).map(({ name, type }) => ({
    // A field may be named `shelf_suspect`, and none starts with a space.
    name: name === SHELF_SUSPECT ? name : nameOf(name.trimStart()),
    type: TYPES[type],
  }));

/** PostgreSQL truncates long names, which could give two fields the same column. */
function nameOf(field: string): string {
  const name = TAKEN.test(field) ? `${field}_field` : storable(field);
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  return `${[...name].slice(0, 14).join('')}_${hash(field).slice(0, 6)}`;
}

/** PostgreSQL's text cannot hold a zero byte. */
export const storable = (text: string) => text.replaceAll('\0', '\ufffd');
