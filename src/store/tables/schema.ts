import { CREATE_ALERTS } from './alerts.ts';
import { CREATE_BROKEN_DAYS } from './broken-days.ts';
import { CREATE_CENSUS } from './census.ts';
import { CREATE_FETCHES } from './fetches.ts';
import { CREATE_FILES } from './files.ts';
import { CREATE_LISTING } from './listing.ts';
import { CREATE_LISTING_PASSES } from './listing-passes.ts';
import { CREATE_LONG_TEXTS } from './long-texts.ts';
import { CREATE_PROBLEMS } from './problems.ts';
import { CREATE_ANSWERS } from './query-cache.ts';
import { CREATE_REVISIONS } from './revisions.ts';
import { CREATE_STATED_CURRENCIES } from './source-currencies.ts';
import { CREATE_SOURCES } from './sources.ts';

/**
 * Tables are derived, so they are never migrated: a database of another version is rebuilt. Raise this
 * whenever the schema changes, or a rule that would give stored files another result.
 */
export const TABLES_VERSION = 12;

/** All but `items` and `history`, whose columns follow from the collection's recipes. */
export const FIXED_SCHEMA = [
  CREATE_REVISIONS,
  CREATE_FILES,
  CREATE_SOURCES,
  CREATE_STATED_CURRENCIES,
  CREATE_CENSUS,
  CREATE_BROKEN_DAYS,
  CREATE_LISTING,
  CREATE_LONG_TEXTS,
  CREATE_PROBLEMS,
  CREATE_FETCHES,
  CREATE_LISTING_PASSES,
  CREATE_ALERTS,
  CREATE_ANSWERS,
  `PRAGMA user_version = ${TABLES_VERSION};`,
].join('\n');
