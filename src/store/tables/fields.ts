/** How a collection's fields are held as typed columns, in `items` and `history` alike. */
import type { Column } from '../../core/recipe/columns.ts';
import type { FieldType } from '../../core/recipe/field-types.ts';
import { quoted } from '../../core/sql/quoted.ts';
import type { Value } from '../../core/values.ts';
import type { SqlValue } from '../platform/databases.ts';

/** SQLite allows a table 2,000 columns. Fields past this many share one, as a JSON array. */
const MOST_TYPED_FIELDS = 600;

const SQLITE_TYPES: Record<FieldType, string> = {
  text: 'TEXT',
  url: 'TEXT',
  json: 'TEXT',
  money: 'INTEGER',
  number: 'REAL',
  stock: 'INTEGER',
  boolean: 'INTEGER',
  time: 'INTEGER',
};

interface Field extends Column {
  index: number;
  /** The names of its columns. Their prefixes keep them from clashing with a table's own. */
  value: string;
  currency: string;
  free: string;
}

function fieldOf(column: Column, index: number): Field {
  const name = column.name.replaceAll('\0', '\ufffd');
  return { ...column, index, value: `field_${name}`, currency: `currency_${name}`, free: `free_${name}` };
}

export class FieldColumns {
  /** By name, each column's type. Money takes three: its units, its currency, and whether the shop said "Free". */
  readonly definitions: Record<string, string> = {};
  readonly #typed: Field[];
  readonly #overflow: Field[];

  constructor(
    private readonly columns: readonly Column[],
    isHeld: (column: Column) => boolean = () => true,
  ) {
    const fields = columns.map(fieldOf).filter(isHeld);
    this.#typed = fields.slice(0, MOST_TYPED_FIELDS);
    this.#overflow = fields.slice(MOST_TYPED_FIELDS);
    for (const field of this.#typed) {
      this.definitions[field.value] = SQLITE_TYPES[field.type];
      if (field.type !== 'money') continue;
      this.definitions[field.currency] = 'TEXT';
      this.definitions[field.free] = 'INTEGER';
    }
    if (this.#overflow.length > 0) this.definitions.more_fields = 'TEXT';
  }

  /** Adds a cell for each of `definitions`. */
  write(values: readonly Value[], cells: SqlValue[]): SqlValue[] {
    for (const { index, type } of this.#typed) {
      const value = values[index] ?? null;
      if (type !== 'money') cells.push(typeof value === 'boolean' ? Number(value) : value);
      else if (typeof value !== 'string') cells.push(null, null, null);
      else {
        const [amount = '', currency = null] = value.split(' ');
        cells.push(amount === 'free' ? 0 : BigInt(amount), currency, amount === 'free' ? 1 : null);
      }
    }
    if (this.#overflow.length > 0)
      cells.push(JSON.stringify(this.#overflow.map(({ index }) => values[index])));
    return cells;
  }

  /** Fields that are not held are null. */
  read(row: Record<string, SqlValue>): Value[] {
    const values = new Array<Value>(this.columns.length).fill(null);
    for (const { index, type, value, currency, free } of this.#typed) {
      const cell = row[value] as string | number | null;
      if (cell === null) continue;
      if (type === 'money')
        values[index] = `${row[free] ? 'free' : cell}${row[currency] ? ` ${row[currency]}` : ''}`;
      else values[index] = type === 'stock' || type === 'boolean' ? cell === 1 : cell;
    }
    if (this.#overflow.length === 0) return values;
    const more: Value[] = JSON.parse(String(row.more_fields));
    for (const [place, { index }] of this.#overflow.entries()) values[index] = more[place] ?? null;
    return values;
  }

  /** The SQL for a field's value, where money gives its units. Undefined if no such field is held. */
  sqlOf(name: string, part: 'value' | 'currency' = 'value'): string | undefined {
    const field = this.#typed.find((one) => one.name === name);
    if (field) return quoted(field[part]);
    const place = this.#overflow.findIndex((one) => one.name === name);
    if (place === -1) return undefined;
    const value = `(more_fields ->> ${place})`;
    if (this.#overflow[place]?.type !== 'money') return value;
    return part === 'value' ? `CAST(${value} AS INTEGER)` : `nullif(ltrim(${value}, 'fre-0123456789 '), '')`;
  }
}
