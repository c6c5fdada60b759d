/** Counts of the items by source, and by the currency of their followed field. */
import type { Database } from '../platform/databases.ts';

export const CREATE_SOURCES = `
  CREATE TABLE sources (name TEXT PRIMARY KEY, items INTEGER NOT NULL, last_seen INTEGER NOT NULL);
  CREATE TABLE currencies (code TEXT PRIMARY KEY, items INTEGER NOT NULL);`;

type Tables = { database: Database };

export function addToSource(database: Database, name: string, items: number, lastSeen: number): void {
  database.run(
    'INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET items = items + ?2, last_seen = max(last_seen, ?3)',
    ...[name, items, lastSeen],
  );
}

/** An empty code stands for a price with no currency. */
export function addToCurrency(database: Database, code: string, items: number): void {
  database.run(
    'INSERT INTO currencies VALUES (?, ?) ON CONFLICT DO UPDATE SET items = items + ?2',
    code,
    items,
  );
}

export function listSources({ database }: Tables) {
  return database.all<{ name: string; items: number; lastSeen: number }>(
    'SELECT name, items, last_seen AS lastSeen FROM sources ORDER BY items DESC, name',
  );
}

export const countItems = ({ database }: Tables) =>
  Number(database.value('SELECT total(items) FROM sources'));

export function listCurrencies({ database }: Tables) {
  return database.all<{ code: string | null; items: number }>(
    "SELECT nullif(code, '') AS code, items FROM currencies WHERE items > 0 ORDER BY items DESC, code",
  );
}
