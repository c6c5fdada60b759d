import type { Entry } from '../../core/formats/entry.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import type { LookupTable } from '../../core/lookups/table.ts';
import type { Databases } from '../platform/databases.ts';
import type { RawLog } from './raw-log.ts';
import type { FileLayout } from './record-files.ts';

/** Reads imports back from the raw log. */
export interface StoredFiles {
  /** Progress is a fraction of the file. `original` is read in place of the stored copy. */
  entriesOf(
    file: Import & FileLayout,
    onProgress: (fraction: number) => void,
    original?: Blob,
  ): AsyncIterable<Entry[]>;
  open(file: Import): Promise<Blob>;
  /** Whether the raw log has the import's bytes, undamaged. */
  isSound(file: Import): Promise<boolean>;
  /** The user's own tables with their rows. Throws if one's stored copy is missing or damaged. */
  loadLookups(lookups: readonly StoredLookup[]): Promise<LookupTable[]>;
}

export function storedFilesIn(rawLog: RawLog, databases: Databases): StoredFiles {
  return {
    open: (file) => rawLog.open(file),
    isSound: (file) => rawLog.hasSound(file),
    loadLookups: async (lookups) =>
      lookups.length > 0 ? (await import('./lookup-files.ts')).loadLookups(rawLog, databases, lookups) : [],
    async *entriesOf(file, onProgress, original) {
      const content = original ?? (await rawLog.open(file));
      const { entriesOf } = await import('./record-files.ts');
      const entries = entriesOf(databases, content, file, (bytesRead) =>
        onProgress(bytesRead / content.size),
      );
      yield* file.fetcherId ? (await import('./fetch-logs.ts')).onlyRecords(entries) : entries;
    },
  };
}
