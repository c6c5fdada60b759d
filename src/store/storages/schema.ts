import { LarderError } from '../../core/errors.ts';
import { atomically, type Database } from '../platform/databases.ts';

/**
 * Unlike a collection's tables these cannot be rebuilt, so change the schema by adding a migration, never by editing
 * one.
 */
const MIGRATIONS = [
  `CREATE TABLE storages (
     number INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     kind TEXT NOT NULL,
     scope TEXT NOT NULL,
     name TEXT NOT NULL,
     createdAt INTEGER NOT NULL,
     modifiedAt REAL NOT NULL,
     count INTEGER NOT NULL DEFAULT 0,
     handled INTEGER NOT NULL DEFAULT 0,
     -- A queue's last place in line, at the back or, negated, at the front.
     lastPlace INTEGER NOT NULL DEFAULT 0,
     -- A digest of the Crawlee files that it was made from.
     origin TEXT
   );

   -- So that a backup folder does not bring them back.
   CREATE TABLE dropped (id TEXT PRIMARY KEY) WITHOUT ROWID;

   CREATE TABLE records (
     storage INTEGER NOT NULL,
     position INTEGER NOT NULL,
     pushedAt INTEGER NOT NULL,
     line TEXT NOT NULL,
     UNIQUE (storage, position)
   );

   -- The latest pushes, since a tab repeats a call that a closing tab left unanswered.
   CREATE TABLE pushes (ticket TEXT NOT NULL UNIQUE);

   CREATE TABLE stored_values (
     storage INTEGER NOT NULL,
     key TEXT NOT NULL,
     contentType TEXT NOT NULL,
     expiresAt INTEGER,
     bytes BLOB NOT NULL,
     UNIQUE (storage, key)
   );
   CREATE INDEX expiring ON stored_values (expiresAt) WHERE expiresAt IS NOT NULL;

   -- A handled request has no place. One in progress has a holder, and the ticket of the call that took it.
   CREATE TABLE requests (
     storage INTEGER NOT NULL,
     id TEXT NOT NULL,
     place INTEGER,
     holder TEXT,
     ticket TEXT,
     request TEXT NOT NULL,
     UNIQUE (storage, id)
   );
   CREATE INDEX in_line ON requests (storage, place);
   CREATE INDEX held ON requests (holder, ticket) WHERE holder IS NOT NULL;`,

  `ALTER TABLE dropped ADD COLUMN what TEXT NOT NULL DEFAULT 'A storage';
   ALTER TABLE dropped ADD COLUMN droppedAt INTEGER NOT NULL DEFAULT 0;`,
];

// A commit then outlives a killed browser without waiting for the disk. A power cut may lose the last few.
const SETTINGS = `PRAGMA locking_mode = exclusive; PRAGMA auto_vacuum = full; PRAGMA journal_mode = wal;
  PRAGMA synchronous = normal; PRAGMA journal_size_limit = 8000000; PRAGMA cache_size = -32768;`;

export function migrate(database: Database): void {
  database.exec(SETTINGS);
  const version = database.all<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
  if (version > MIGRATIONS.length)
    throw new LarderError('These storages are from a newer Larder. Update Larder.');
  for (const [step, sql] of MIGRATIONS.entries())
    if (step >= version)
      atomically(database, () => database.exec(`${sql}; PRAGMA user_version = ${step + 1}`));
}
