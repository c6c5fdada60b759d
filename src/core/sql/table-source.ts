/** How the store hands out the tables of `tables.ts`. */
import type { Column } from '../recipe/columns.ts';
import type { CopiedCell } from './declaration.ts';
import type { CopiedTable } from './tables.ts';

export interface TablesVersion {
  /** Changes whenever stored rows do. */
  revision: string;
  /** Changes with the revision, and with retired sources and exchange rates. */
  statusKey: string;
  /** Changes with all of those, and with decisions on matches. */
  cacheKey: string;
}

/** Where a chunk starts. Only the store looks inside. */
export interface Cursor {
  row: number;
  time?: number;
}

/** The rows of an earlier copy that are out of date: all, those of some items, or those from a time on, which may be each item's own. */
export type Outdated =
  | 'all'
  | { items: number[] }
  | { firstChanges: { item: number; time: number }[] }
  | { column: string; from: number };

export interface TableChunk {
  /** Chunks belong together only while this stays the same. */
  version: TablesVersion;
  /** The values of each of the table's `copiedColumns`. */
  columns: CopiedCell[][];
  /** Only in the first chunk. */
  outdated?: Outdated;
  next: Cursor | null;
}

export interface ChunkRequest {
  cursor?: Cursor;
  /** The revision of the reader's copy. The chunks may then hold only what has changed. */
  since?: string;
}

export interface TableSource {
  describeTables(collectionId: string): Promise<TablesVersion & { columns: Column[] }>;
  readTable(collectionId: string, table: CopiedTable, request?: ChunkRequest): Promise<TableChunk>;
}
