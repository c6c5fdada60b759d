/** What the store tells the screens. Everything here survives structured cloning. */

import type { Alert } from './alerts/alert.ts';
import type { Rule } from './alerts/rule.ts';
import type { Basket } from './comparison/basket.ts';
import type { Status } from './health/calendar.ts';
import type { SourceDay } from './health/judge.ts';
import type { PriceFigures } from './history/figures.ts';
import type { Tally } from './history/report.ts';
import type { Doubt } from './history/rows.ts';
import type { SavedView } from './items/filter.ts';
import type { StoredRecipe } from './journal/collection.ts';
import type { Import, SavedQuery } from './journal/entries.ts';
import type { Refusal } from './judge/question.ts';
import type { StoredLookup } from './lookups/schema.ts';
import type { Column } from './recipe/columns.ts';
import type { Arrangement } from './report/arrangement.ts';
import type { Value } from './values.ts';

export interface JobStatus {
  id: string;
  title: string;
  step: string;
  fraction: number;
  cancellable: boolean;
  /** Why it has stopped. It stays listed until it is tried again or dismissed. */
  failure?: string;
}

/** Files, or a recipe, that were being imported when the app closed, and have to be given again. */
export interface UnfinishedWork {
  id: string;
  kind: 'import' | 'restore' | 'recipe';
  at: number;
  files: { name: string; size: number }[];
}

export interface NewAlerts {
  collectionId: string;
  name: string;
  count: number;
  first: Alert[];
  tag: string;
}

export type StoreEvent =
  { type: 'jobs'; jobs: JobStatus[] } | { type: 'changed' } | ({ type: 'alerts' } & NewAlerts);

export interface AlertView extends Alert {
  unread: boolean;
}

export interface AlertFilter {
  search: string;
  onlyUnread: boolean;
}

/** The alerts that one rule raised for one day. */
export interface AlertGroup {
  day: number;
  ruleId: string;
  count: number;
  unread: number;
}

export interface SourceHealth {
  source: string;
  days: SourceDay[];
  /** The items of a source that is not active are out of view. */
  state: 'active' | 'stopped' | 'retired';
}

export interface CollectionSummary {
  id: string;
  name: string;
  items: number;
  files: number;
  problems: number;
  /** Suspect prices, which are not among the problems. */
  suspect: number;
  lastSeen: number | null;
  watchedLinks: number;
  /** It has watched links, and no file but their pages and saved ones. */
  isWatchList: boolean;
}

export interface CollectionView extends CollectionSummary {
  /** Changes whenever the tables do. Null while they are first being built. */
  revision: string | null;
  columns: Column[];
  sources: { name: string; items: number }[];
  recipes: StoredRecipe[];
  /** The user's own tables. */
  lookups: StoredLookup[];
  queries: SavedQuery[];
  rules: Rule[];
  views: SavedView[];
  baskets: Basket[];
  /** The source that is the user's own shop. */
  ownSource?: string;
  arrangement?: Arrangement;
  hasFetched: boolean;
  /** One of its fetchers goes through a provider, which costs credits. */
  hasProvider: boolean;
  /** Each is the id of a recipe too. */
  fetcherRecipeIds: string[];
  /** The reporting currency: the user's choice, else the commonest. Null if no price has one. */
  currency: string | null;
  /** Those of the items' current prices, the commonest first. Null stands for prices that have none. */
  currencies: { code: string | null; items: number }[];
  /** Changes whenever the answer to any query may, as it does with new rates or an accepted level. */
  cacheKey: string;
}

export interface ItemView {
  id: string;
  source: string;
  key: string;
  /** A value per column of the collection. */
  values: readonly Value[];
  firstSeen: number;
  lastSeen: number;
  daysListed: number;
  status: Status;
  suspect: boolean;
  priceChangePct: number | null;
  lastChange: { time: number; columns: number[] } | null;
  figures: PriceFigures;
  /** The latest believed prices, each with the time from which it held. */
  spark: { time: number; amount: number }[];
}

/** What some items have in one field. */
export interface FieldSummary {
  /** The commonest first. Null for numbers and times, and for texts that hardly repeat. */
  values: { value: NonNullable<Value>; count: number }[] | null;
  range: { min: number; max: number } | null;
  /** That in which its amounts compare. */
  currency: string | null;
}

export interface LinePointer {
  importId: string;
  fileName: string;
  line: number;
}

/** A line may hold an item's prices of several times. */
export interface PricePointer extends LinePointer {
  time: number;
}

export interface ChangeView extends PricePointer {
  values: readonly Value[];
  doubt: Doubt | null;
  /** Set where the price moved. */
  oldPrice: string | null;
  changePct: number | null;
}

export interface ItemDetail {
  item: ItemView;
  history: ChangeView[];
  sightings: number;
  /** The lowest and highest believed prices in the item's latest currency. */
  low: string | null;
  high: string | null;
  /** The latest record that Larder itself read from a page: a saved one, or that of a fetcher with no CSS rules. */
  readFrom?: LinePointer & { fetcherId?: string | undefined };
}

export type TimeOrigin = 'records' | 'name' | 'title' | 'modified' | 'set';

export interface ImportView extends Import {
  importedAt: number;
  recipeName: string;
  tally: Tally;
  /** The suspect prices that began in it. */
  suspect: number;
  /** The sources under which the tables hold its records. */
  heldSources: string[];
  /** Null if none of its records is in the tables. */
  scraped: { first: number; last: number; days: number; origin: TimeOrigin } | null;
}

export interface EditOptions {
  /** Allows one time for a file of several days, and one source for a file of several. */
  merge?: boolean;
  /** The ids of more imports that get the edit's source. */
  sameSourceFor?: string[];
}

/** How many links, alert rules, accepted levels, baskets and saved views name a source or its items. */
export interface SourceReferences {
  links: number;
  rules: number;
  levels: number;
  baskets: number;
  views: number;
}

export const DAMAGED_FILE = 'The stored file is damaged or missing';

export interface ProblemView extends LinePointer {
  field: string | null;
  reason: string;
  text: string;
}

export interface ProblemFilter {
  importId?: string;
  cause?: ProblemCause;
}

export interface ProblemCause {
  recipeId: string;
  field: string | null;
  reason: string;
}

export interface ProblemGroup extends ProblemCause {
  count: number;
  /** One of its problems, and the file that it is in. */
  example: string;
  importId: string;
}

/** A suspect price, at the first of the sightings in a row that showed it. */
export interface SuspectView extends PricePointer {
  itemId: string;
  title: string;
  source: string;
  recipeId: string;
  price: string;
  doubt: Doubt;
  /** The item's other prices on either side of it. */
  before: string | null;
  after: string | null;
}

export interface SuspectFilter {
  importIds?: string[];
  doubt?: Doubt;
}

export interface SuspectGroup {
  doubt: Doubt;
  count: number;
  example: SuspectView;
}

export interface StorageUse {
  /** A raw file that two collections share counts in both. */
  collections: { id: string; name: string; raw: number; tables: number }[];
  journal: number;
  rates: number;
  storages: number;
}

export interface CheckReport {
  /** What SQLite's `integrity_check` said of each collection: "ok", or else its tables have been rebuilt. */
  databases: { collection: string; result: string }[];
  damagedFiles: { collection: string; name: string }[];
}

export interface LinkedFolder {
  handle: FileSystemDirectoryHandle;
  needsPermission: boolean;
  failure: string | null;
}

/** Something that a merge has decided. A `copy` is a conflict of which both sides are saved. */
export interface MergeNote {
  id: string;
  kind: 'joined' | 'rejoined' | 'conflict' | 'copy' | 'deletion' | 'matches';
  text: string;
  differences?: { setting: string; kept: string; other: string }[];
}

export interface BackupStatus {
  lastBackupAt: number | null;
  /** Whether there is anything to back up. */
  hasData: boolean;
  hasNewerData: boolean;
  /** The number of damaged raw files that the last backup left out. */
  lacking: number;
  /** The journal's entries that cannot be read. A backup brings them back. */
  lostEntries: number;
  /** Why those that are whole are refused. */
  unreadable: readonly string[];
  conflicts: number;
  folder: LinkedFolder | null;
  /** With the `larder` command, whose folder is a backup too. */
  isPaired: boolean;
}

export interface WatchStatus extends LinkedFolder {
  /** Files that need a preview before they can be imported. */
  waiting: File[];
  refused: Refusal[];
}
