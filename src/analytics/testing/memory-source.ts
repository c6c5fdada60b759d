import type { Column } from '../../core/recipe/columns.ts';
import type { StoredTable, TableChunks, TableSource } from '../../core/tables.ts';

export interface MemoryCollection extends TableChunks {
  revision: string;
  columns: Column[];
}

/** Serves collections from memory, a few rows a chunk, and notes which tables were read. */
export class MemorySource implements TableSource {
  readonly reads: StoredTable[] = [];
  beforeChunk = (_table: StoredTable, _start: number) => {};

  constructor(
    readonly collections: Record<string, MemoryCollection>,
    readonly chunkSize = 2,
  ) {}

  async describeTables(collectionId) {
    const { revision, columns } = this.collections[collectionId];
    return { revision, edition: revision, columns };
  }

  async readTable(collectionId, table, start) {
    this.beforeChunk(table, start);
    if (start === 0) this.reads.push(table);
    const collection = this.collections[collectionId];
    const end = start + this.chunkSize;
    const slice = (values) => values.slice(start, end);
    const columns = Object.entries(collection[table]);
    return {
      version: collection.revision,
      rows: Object.fromEntries(
        columns.map(([name, values]) => [name, name === 'fields' ? values.map(slice) : slice(values)]),
      ),
      replaces: 'all',
      next: end < columns[0][1].length ? end : null,
    };
  }
}
