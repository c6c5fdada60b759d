import type { FileContext } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';

/** One arrival of a raw file. */
export interface Import extends FileContext {
  id: string;
  recipeId: string;
  sha256: string;
  size: number;
  /** The table or sheet to read, in a file that has several. */
  table?: string;
  /** The shape and the sources of its first records, by which the scraper's later files are recognised. */
  paths: string[];
  sources: string[];
}

/** The user's verdict on the price at one line. */
export interface Mark {
  importId: string;
  line: number;
  /** Tells apart the items of a record with variants. */
  key?: string;
  suspect: boolean;
}

export interface SavedQuery {
  id: string;
  name: string;
  sql: string;
}

export type Change = { collectionId: string } & (
  | { type: 'create-collection'; name: string }
  | { type: 'rename-collection'; name: string }
  | { type: 'delete-collection' }
  | { type: 'set-recipe'; recipeId: string; recipe: Recipe }
  | { type: 'add-import'; import: Import }
  | { type: 'remove-import'; importId: string }
  | { type: 'set-mark'; mark: Mark }
  | { type: 'save-query'; query: SavedQuery }
  | { type: 'delete-query'; queryId: string }
);

export interface EntryId {
  clock: number;
  device: string;
}

/** One decision of the user's: one line of a device's journal, so it is there whole or not at all. */
export interface JournalEntry extends EntryId {
  /** The wall-clock time, for display only. */
  at: number;
  changes: Change[];
  /** Earlier entries that count as never made, such as a cancelled import's. */
  withdraws?: EntryId[];
}
