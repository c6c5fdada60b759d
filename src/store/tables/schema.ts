/** Tables are derived, so they are never migrated: a database of another version is rebuilt. Raise this
 * whenever the schema changes, or a rule that would give stored files another result. */
export const TABLES_VERSION = 1;

export const SCHEMA = `
  -- One row: the columns, recipes and marks that everything else was derived under.
  CREATE TABLE basis (layout TEXT NOT NULL, revision TEXT NOT NULL);

  CREATE TABLE files (number INTEGER PRIMARY KEY, import TEXT NOT NULL, reading TEXT);

  CREATE TABLE sources (name TEXT PRIMARY KEY, items INTEGER NOT NULL, last_seen INTEGER NOT NULL);

  -- Wide columns come last, so that a scan for the Items screen need not step over them.
  CREATE TABLE items (
    number INTEGER PRIMARY KEY,
    item_id TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    price INTEGER,
    in_stock INTEGER,
    suspect INTEGER NOT NULL,
    price_change_pct REAL,
    last_change INTEGER,
    last_seen INTEGER NOT NULL,
    changes INTEGER NOT NULL,
    search TEXT NOT NULL,
    fields TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    state TEXT NOT NULL,
    latest_claims TEXT NOT NULL
  );

  -- An item's claims before its latest ones, in full pages that only a late file rewrites.
  CREATE TABLE claim_pages (
    item INTEGER NOT NULL,
    page INTEGER NOT NULL,
    claims TEXT NOT NULL,
    UNIQUE (item, page)
  );

  -- Only conflicts have an item. They are worked out again with that item's history.
  CREATE TABLE problems (
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    field TEXT,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    item INTEGER
  );
  CREATE INDEX problems_by_file ON problems (file, line);
  CREATE INDEX conflicts_by_item ON problems (item) WHERE item IS NOT NULL;

  PRAGMA user_version = ${TABLES_VERSION};
`;
