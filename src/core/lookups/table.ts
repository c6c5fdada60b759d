import type { DecimalMark } from '../clean/numeral.ts';
import type { ReadingChoices } from '../formats/format.ts';
import type { LookupColumn, StoredLookup } from './schema.ts';

/** Clean text, or a number that the file itself typed. */
export type Cell = string | number | null;

export interface LookupTable {
  name: string;
  columns: readonly LookupColumn[];
  /** A formula can be checked without them. */
  rows?: readonly Cell[][];
}

export interface LookupOptions extends Omit<ReadingChoices, 'reshape'> {
  /** For amounts such as 1.217, in a table that does not show which is meant. */
  decimal?: DecimalMark;
}

/** A file as it would be kept. */
export interface LookupPreview extends Omit<StoredLookup, 'sha256'> {
  firstRows: Cell[][];
  /** The sheets or tables on offer, and the places that could hold its records. */
  tables: string[];
  recordsPaths: string[];
  /** An amount that needs the option `decimal`. */
  ambiguous?: string;
  notes: string[];
}

export interface LookupReport extends Pick<StoredLookup, 'name' | 'rowCount'> {
  collectionId: string;
  columns: Pick<LookupColumn, 'name' | 'type'>[];
  outcome: 'added' | 'replaced' | 'unchanged';
  notes: string[];
}
