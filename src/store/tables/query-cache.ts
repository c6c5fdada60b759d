/** The overview's latest query results, so that a return visit need not wait for DuckDB. */
import type { QueryResult } from '../../core/sql/results.ts';
import type { Database } from '../platform/databases.ts';

export const CREATE_ANSWERS = `
  CREATE TABLE answers (sql TEXT PRIMARY KEY, cache_key TEXT NOT NULL, result TEXT NOT NULL);`;

const ANSWERS_KEPT = 100;

export function recallAnswer(database: Database, sql: string, cacheKey: string): QueryResult | null {
  const result = database.value('SELECT result FROM answers WHERE sql = ? AND cache_key = ?', sql, cacheKey);
  return result === null ? null : JSON.parse(String(result));
}

export function keepAnswer(database: Database, sql: string, cacheKey: string, result: QueryResult): void {
  database.run('REPLACE INTO answers VALUES (?, ?, ?)', sql, cacheKey, JSON.stringify(result));
  database.run('DELETE FROM answers WHERE rowid <= last_insert_rowid() - ?', ANSWERS_KEPT);
}
