import type { Column } from './recipe/columns.ts';
import type { Value } from './values.ts';

/**
 * How the store hands a collection's tables to analysis: in chunks, an array per column.
 * `item` is an item's row number in the store. It joins these tables and is never shown.
 * Times are epoch milliseconds.
 */
export interface TableChunks {
  items: {
    item: number[];
    itemId: string[];
    source: string[];
    key: string[];
    /** An array per column of the collection. */
    fields: Value[][];
    contentHash: string[];
    firstSeen: number[];
    lastSeen: number[];
    daysListed: number[];
    priceChangePct: (number | null)[];
    /** Whether the price at the latest sighting is suspect. */
    suspect: boolean[];
  };
  history: {
    item: number[];
    /** An array per tracked column of the collection. */
    fields: Value[][];
    observedAt: number[];
    /** Null throughout for rows that are added to an item's earlier ones. The copy links those up itself. */
    validTo: (number | null)[];
    suspect: boolean[];
    rawFile: string[];
    rawLine: number[];
  };
  sightings: {
    item: Int32Array;
    observedAt: Float64Array;
  };
  daily: {
    item: Int32Array;
    /** Counted from 1 January 1970. */
    day: Int32Array;
    /** The `observedAt` of the history row in force at the day's last sighting. */
    changedAt: Float64Array;
    /** 1 where the price at that sighting is suspect. */
    suspect: Uint8Array;
  };
  problems: {
    rawFile: string[];
    rawLine: number[];
    field: (string | null)[];
    reason: string[];
    text: string[];
  };
  fetches: {
    url: string[];
    source: string[];
    at: number[];
    outcome: string[];
    status: (number | null)[];
    cost: number[];
    provider: string[];
    records: number[];
    note: (string | null)[];
  };
  /** The items that are not live. */
  absences: { item: number[]; status: string[] };
  turnover: { item: number[]; day: number[]; event: string[] };
  days: {
    source: string[];
    day: number[];
    items: number[];
    healthy: boolean[];
    partial: boolean[];
    fault: (string | null)[];
  };
  coverage: { source: string[]; day: number[]; field: string[]; filled: number[] };
  figures: {
    item: number[];
    sinceFirstPct: (number | null)[];
    /** In units of 1/10,000. */
    average30: (bigint | null)[];
    average90: (bigint | null)[];
    currency: (string | null)[];
    soldOutShare: (number | null)[];
    verdict: (string | null)[];
  };
  rates: { currency: string[]; day: number[]; perEuro: number[] };
}

export type StoredTable = keyof TableChunks;

export interface TablesVersion {
  /** Changes whenever stored items do. */
  revision: string;
  /** Changes with the revision, and with accepted levels and exchange rates. */
  edition: string;
}

const JUDGED: readonly StoredTable[] = ['absences', 'turnover', 'days', 'coverage', 'rates'];

export const versionOf = (table: StoredTable, { revision, edition }: TablesVersion) =>
  JUDGED.includes(table) ? edition : revision;

export interface TableChunk<Table extends StoredTable> {
  /** Chunks belong together only while this, the table's `versionOf`, stays the same. */
  version: string;
  rows: TableChunks[Table];
  /** The items whose earlier rows are out of date, or `all` if the chunks are the whole table. */
  replaces: number[] | 'all';
  /** Where the next chunk starts, or null after the last. */
  next: number | null;
}

export interface TableSource {
  /** Waits for running imports. */
  describeTables(collectionId: string): Promise<TablesVersion & { columns: Column[] }>;
  /** The first chunk starts at 0. With `since`, they may hold only what has changed after that version. */
  readTable<Table extends StoredTable>(
    collectionId: string,
    table: Table,
    start: number,
    since?: string,
  ): Promise<TableChunk<Table>>;
}
