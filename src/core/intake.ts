/** The steps from dropped files to a report, as the store and the screens exchange them. */
import { LarderError } from './errors.ts';
import type { Tally } from './history/report.ts';
import type { AddedRates } from './rates/views.ts';
import type { Caution, Review } from './recipe/proposal.ts';
import type { Reading, Rejection } from './recipe/reading.ts';
import type { Recipe } from './recipe/schema.ts';
import type { RawRecord } from './values.ts';

/** A collection that exists, or the name for one that an import should create. */
export type Target = { id: string } | { name: string };

export interface Arrival {
  file: File;
  /** The source of its records that name none. */
  fallbackSource: string;
  /** The file's shape, and a few of its first records, so that it need not be opened for them again. */
  paths: string[];
  glimpse: RawRecord[];
  /** Known once the import has been planned. */
  sha256?: string;
  /** The sheets or tables on offer, and the one to read. */
  tables: string[];
  table?: string;
  /** It was imported before, and only its modification time, which dates its records, is new. */
  onlyTimeDiffers: boolean;
  /** The user's word that such a file is a later scrape, not a copy. */
  newScrape?: boolean;
}

/** Files from one scraper, and the recipe to read them with. */
export interface Delivery {
  arrivals: Arrival[];
  recipe: Recipe;
  /** The stored recipe that this one is or replaces. */
  recipeId: string | null;
}

export interface PlannedDelivery extends Delivery {
  /** A known scraper's usual files need no preview. */
  routine: boolean;
  cautions: Caution[];
  /** For files that may be another shop's: a new recipe that makes them a source of their own. */
  asOtherShop?: Recipe;
}

export interface Refusal {
  name: string;
  reason: string;
}

export function nothingImported(refused: readonly Refusal[]): LarderError {
  const reasons = refused.map(({ name, reason }) => `${name} was not imported. ${reason}`);
  return new LarderError(reasons.join('\n') || 'There are no files to import.');
}

export interface ImportPlan {
  deliveries: PlannedDelivery[];
  /** The ECB's files, which go to the larder's rates and to no collection. */
  rateFiles: File[];
  refused: Refusal[];
}

export interface ImportReport extends Tally {
  /** Empty if only rates came, for a collection that does not exist. */
  collectionId: string;
  rates: AddedRates[];
  files: (Tally & { name: string; importId: string })[];
  /** Files that are not data. They changed nothing. */
  refused: Refusal[];
  /** What a preview would have pointed out. */
  notes: string[];
}

/** What to try a recipe on: files that are about to be imported, or else those that `recipeId` has read. */
export interface PreviewFiles {
  collectionId?: string;
  recipeId: string | null;
  arrivals?: Arrival[];
}

export interface Preview extends Review {
  /** The recipe that was tried, with the spellings that the records settle filled in. */
  recipe: Recipe;
  /** Every path in the sampled records, with a value. */
  paths: { path: string; example: string }[];
  rows: (Reading | Rejection)[];
  sampled: { records: number; items: number; rejected: number; unreadable: Map<string, number> };
}

export interface TableCounts {
  items: number;
  history: number;
  problems: number;
}

export interface ReplayReport extends Tally {
  items: number;
}

/** What saving a recipe would do. */
export interface ReplayForecast {
  before: TableCounts;
  after: TableCounts;
  /** Per field, and for `key`, `source` and `time`: the records that would be read otherwise. */
  changes: { field: string; records: number; examples: { key: string; before: string; after: string }[] }[];
}
