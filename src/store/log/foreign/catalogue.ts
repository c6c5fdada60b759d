import { quoted } from '../../../core/sql/quoted.ts';
import type { Database } from '../../platform/databases.ts';

export interface ForeignTable {
  name: string;
  columns: string[];
  primaryKey: string[];
  references: { table: string; from: string; to: string | null }[];
}

/** The ordinary tables that hold rows. Views and virtual tables would run the file's own code. */
export function catalogueOf(database: Database): ForeignTable[] {
  return database
    .all<{ name: string }>(
      `SELECT name FROM sqlite_schema
       WHERE name IN (SELECT name FROM pragma_table_list WHERE type = 'table') AND name NOT LIKE 'sqlite%'`,
    )
    .filter(({ name }) => database.all(`SELECT 1 FROM ${quoted(name)} LIMIT 1`).length > 0)
    .map(({ name }) => {
      const columns = database.all<{ name: string; pk: number }>(
        'SELECT name, pk FROM pragma_table_info(?)',
        name,
      );
      return {
        name,
        columns: columns.map((column) => column.name),
        primaryKey: columns.filter(({ pk }) => pk > 0).map((column) => column.name),
        references: database.all('SELECT "table", "from", "to" FROM pragma_foreign_key_list(?)', name),
      };
    });
}
