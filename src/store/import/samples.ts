import { LarderError } from '../../core/errors.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { contextOf, type IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { FileContext, Reading } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawRecord } from '../../core/values.ts';
import { entriesOf, type FileLayout } from '../log/record-files.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Databases } from '../platform/databases.ts';

interface Deps {
  storedFiles: StoredFiles;
}

export const HEAD_RECORDS = 1000;
const DEEP_RECORDS = 60_000;
const DEEP_FILES = 4;
/** Where records are larger, as when they hold whole pages, a sample has fewer of them. */
const USUAL_RECORD_SIZE = 2000;

/** A file to take records from, either dropped or in the raw log. */
export interface Readable {
  context: FileContext;
  entries(): AsyncIterable<Entry[]>;
  /** The key under which its first records are cached. */
  owner?: object;
}

type Chosen = FileLayout & Pick<IncomingFile, 'file' | 'fallbackSource' | 'settings' | 'page'>;

export function dropped({ databases }: { databases: Databases }, chosen: Chosen): Readable {
  return {
    context: contextOf(chosen),
    entries: () => entriesOf(databases, chosen.file, { ...chosen, siteRules: chosen.page?.siteRules }),
    owner: chosen,
  };
}

export function storedFor(deps: Deps, collection: Collection, recipeId: string): Readable[] {
  return [...collection.imports.values()]
    .filter((one) => one.recipeId === recipeId)
    .map((one) => stored(deps, { ...one, siteRules: collection.siteRules }));
}

export function stored(deps: Deps, file: Import & FileLayout): Readable {
  return { context: file, entries: () => deps.storedFiles.entriesOf(file, () => {}) };
}

/** Enough of a file to tell which scraper wrote it. */
export async function headOf(readable: Readable, wanted = HEAD_RECORDS, afterLine = 0): Promise<Sample> {
  const records: RawRecord[] = [];
  let size = 0;
  for await (const entries of readable.entries()) {
    const chunk = entries
      .flatMap((entry) => ('record' in entry && entry.line > afterLine ? [entry.record] : []))
      .slice(0, wanted - records.length);
    records.push(...chunk);
    size += chunk.length * sizeOf(chunk[0]);
    if (records.length >= wanted || size >= wanted * USUAL_RECORD_SIZE) break;
  }
  return { file: readable.context, records };
}

/** Stops quietly at damage. The import itself reports that, with the file's name. */
export function untilDamaged(readable: Readable): Readable {
  async function* entries() {
    try {
      yield* readable.entries();
    } catch (error) {
      if (!(error instanceof LarderError)) throw error;
    }
  }
  return { ...readable, entries };
}

/** The first `count` records, or fewer if they are large. */
export function firstOf(records: readonly RawRecord[], count: number): RawRecord[] {
  return records.slice(0, Math.min(count, Math.ceil((count * USUAL_RECORD_SIZE) / sizeOf(records[0]))));
}

const sizeOf = (record: RawRecord = {}) => JSON.stringify(record).length;

/** The plan and the check of one import ask for the same records. */
const deepRecords = new WeakMap<object, { count: number; records: RawRecord[] }>();

/** Enough of a scraper's files, from first to last, to test a key across snapshots. */
export async function samplesOf(readables: readonly Readable[]): Promise<Sample[]> {
  const count = Math.min(DEEP_FILES, readables.length);
  const spread = Array.from({ length: count }, (_, index) =>
    readables.at(Math.round((index * (readables.length - 1)) / Math.max(1, count - 1))),
  );
  const samples: Sample[] = [];
  for (const readable of spread) {
    if (!readable) continue;
    const { context, owner = readable } = readable;
    const known = deepRecords.get(owner);
    const { records } =
      known?.count === count ? known : await headOf(untilDamaged(readable), DEEP_RECORDS / count);
    deepRecords.set(owner, { count, records });
    samples.push({ file: context, records });
  }
  return samples;
}

export function readingsOf(recipe: Recipe, { file, records }: Sample): Reading[] {
  const read = recordReader(recipe)(file);
  return records.flatMap((record) => read(record)).filter((result) => 'key' in result);
}
