/** Tables are derived, so they are never migrated: a database of another version is rebuilt. Raise this
 * whenever the schema changes, or a rule that would give stored files another result. */
export const TABLES_VERSION = 6;

export const SCHEMA = `
  -- One row: the columns, recipes and marks that everything else was derived under.
  CREATE TABLE basis (layout TEXT NOT NULL, revision TEXT NOT NULL);

  CREATE TABLE files (number INTEGER PRIMARY KEY, import TEXT NOT NULL, reading TEXT);

  CREATE TABLE sources (name TEXT PRIMARY KEY, items INTEGER NOT NULL, last_seen INTEGER NOT NULL);

  CREATE TABLE currencies (code TEXT PRIMARY KEY, items INTEGER NOT NULL);

  -- How many of a source's prices state each currency. An empty code counts its amounts that state none.
  CREATE TABLE stated_currencies (
    source TEXT, code TEXT, amounts INTEGER NOT NULL,
    PRIMARY KEY (source, code)
  ) WITHOUT ROWID;

  -- What scrape health is judged from: core/health/census.ts and steps.ts say what they count.
  CREATE TABLE census (
    source TEXT, day INTEGER, file INTEGER, part INTEGER, counts TEXT NOT NULL,
    PRIMARY KEY (source, day, file, part)
  ) WITHOUT ROWID;
  CREATE TABLE steps (
    source TEXT, day INTEGER, gap INTEGER, items INTEGER NOT NULL,
    PRIMARY KEY (source, day, gap)
  ) WITHOUT ROWID;

  -- Numbers run from 1 with no gaps. stored-item.ts says what is packed.
  CREATE TABLE items (number INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, changes INTEGER NOT NULL, packed TEXT NOT NULL);

  -- What items are found by: a JSON array for each column and block of item numbers.
  CREATE TABLE listing (name TEXT NOT NULL, block INTEGER NOT NULL, cells TEXT NOT NULL, UNIQUE (name, block));

  -- An item's claims before its latest ones, in full pages that only a late file rewrites.
  CREATE TABLE claim_pages (
    item INTEGER NOT NULL,
    page INTEGER NOT NULL,
    claims TEXT NOT NULL,
    UNIQUE (item, page)
  );

  -- Only conflicts have an item and a winner. They are filed under the record that lost, and are worked out again
  -- with that item's history.
  CREATE TABLE problems (
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    field TEXT,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    item INTEGER,
    winner_file INTEGER,
    winner_line INTEGER
  );
  CREATE INDEX problems_by_file ON problems (file, line);
  CREATE INDEX conflicts_by_item ON problems (item) WHERE item IS NOT NULL;
  CREATE INDEX conflicts_by_winner ON problems (winner_file, winner_line) WHERE winner_file IS NOT NULL;

  -- core/history/suspects.ts says what a row is. The id orders them alike after any order of imports.
  CREATE TABLE suspects (
    item INTEGER, time INTEGER, item_id TEXT NOT NULL, file INTEGER NOT NULL, line INTEGER NOT NULL,
    price TEXT NOT NULL, doubt TEXT NOT NULL,
    PRIMARY KEY (item, time)
  ) WITHOUT ROWID;

  CREATE TABLE fetches (
    file INTEGER NOT NULL,
    fetcher TEXT NOT NULL,
    page TEXT NOT NULL,
    time INTEGER NOT NULL,
    run INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    cost REAL NOT NULL,
    attempt TEXT NOT NULL
  );
  CREATE INDEX fetches_by_page ON fetches (fetcher, page, time);
  CREATE INDEX fetches_by_time ON fetches (time);
  CREATE INDEX fetches_by_run ON fetches (run);
  CREATE INDEX misses ON fetches (time) WHERE outcome = 'not found';

  -- The pages that were reached by links, and from which listed page.
  CREATE TABLE found_pages (
    fetcher TEXT, page TEXT, start TEXT, url TEXT NOT NULL, depth INTEGER NOT NULL, host TEXT NOT NULL,
    PRIMARY KEY (fetcher, page, start)
  ) WITHOUT ROWID;

  -- The tables below are filled after the rest, and each records what it is up to date with.
  CREATE TABLE alerts (item INTEGER, time INTEGER NOT NULL, rule TEXT NOT NULL, batch TEXT NOT NULL, alert TEXT NOT NULL);
  CREATE INDEX alerts_by_item ON alerts (item);
  CREATE INDEX alerts_by_batch ON alerts (batch);
  CREATE TABLE alert_basis (basis TEXT NOT NULL);

  -- The overview's latest query results, so that a return visit need not wait for DuckDB.
  CREATE TABLE answers (sql TEXT PRIMARY KEY, edition TEXT NOT NULL, result TEXT NOT NULL);

  PRAGMA user_version = ${TABLES_VERSION};
`;
