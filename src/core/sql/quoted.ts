/** A name as SQLite, DuckDB and PostgreSQL all take it. */
export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
