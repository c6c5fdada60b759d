/** A row for each write, so that a copy of the tables can ask for only what has changed since it was made. */
import type { Database } from '../platform/databases.ts';

export const CREATE_REVISIONS = `
  CREATE TABLE revisions (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, earliest_claim INTEGER);`;

/** What has been written after some revision. */
export interface Changes {
  /** That revision's number, to compare with an item's. */
  revision: number;
  /** The time of the earliest sighting that was added, or infinity. */
  earliest: number;
}

export const latestRevision = (database: Database) =>
  database.all<{ number: number; id: string }>(
    'SELECT number, id FROM revisions ORDER BY number DESC LIMIT 1',
  )[0];

/** The id is random, so that no two databases have the same. */
export function addRevision(database: Database, number: number, earliestClaim: number): void {
  const earliest = Number.isFinite(earliestClaim) ? earliestClaim : null;
  database.run('INSERT INTO revisions VALUES (?, ?, ?)', number, crypto.randomUUID(), earliest);
}

/** Undefined for a revision of other tables, such as those before a replay. */
export function changesSince(database: Database, id: string): Changes | undefined {
  const [row] = database.all<{ revision: number; earliest: number | null }>(
    `SELECT number AS revision, (SELECT min(earliest_claim) FROM revisions WHERE number > known.number) AS earliest
     FROM revisions AS known WHERE id = ?`,
    id,
  );
  return row && { revision: row.revision, earliest: row.earliest ?? Infinity };
}
