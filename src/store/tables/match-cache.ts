/** What matching last found. It can always be found again, so the table is made on first need. */
import { atomically, type Database } from '../platform/databases.ts';

type Part = 'memo' | 'suggestions';

export interface Kept {
  cacheKey: string;
  content: string;
}

export function recallMatches(database: Database, part: Part): Kept | undefined {
  if (database.value(`SELECT 1 FROM sqlite_schema WHERE name = 'match_cache'`) === null) return undefined;
  return database.all<Kept>('SELECT cache_key AS cacheKey, content FROM match_cache WHERE part = ?', part)[0];
}

export function keepMatches(database: Database, part: Part, { cacheKey, content }: Kept): void {
  atomically(database, () => {
    database.exec(
      'CREATE TABLE IF NOT EXISTS match_cache (part TEXT PRIMARY KEY, cache_key TEXT NOT NULL, content TEXT NOT NULL)',
    );
    database.run('REPLACE INTO match_cache VALUES (?, ?, ?)', part, cacheKey, content);
  });
}
