/** A table's columns are declared once, by name and SQLite type. Its SQL and its row type follow from that. */
import { quoted } from '../../core/sql/quoted.ts';

type CellOf<Type> =
  | (Type extends `TEXT${string}` ? string : number)
  | (Type extends `${string}NOT NULL${string}` ? never : null);

export type RowOf<Columns> = { [Name in keyof Columns]: CellOf<Columns[Name]> };

export const columnList = (columns: Record<string, string>) =>
  Object.entries(columns)
    .map(([name, type]) => `${quoted(name)} ${type}`)
    .join(', ');

export const placeholders = (columns: object) => Object.keys(columns).fill('?').join(', ');
