import type { Entry } from '../../core/formats/entry.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Collection } from '../../core/journal/state.ts';
import { spreadOf } from '../../core/propose/stats.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { FileContext, Reading } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawRecord } from '../../core/values.ts';
import type { Keeper } from '../keeper.ts';
import { entriesOf } from '../record-files.ts';

const HEAD_RECORDS = 1000;
const DEEP_RECORDS = 60_000;
const DEEP_FILES = 4;
const GLIMPSED_RECORDS = 20;
/** Where records are larger, as when they hold whole pages, a sample has fewer of them. */
const USUAL_RECORD_SIZE = 2000;

/** A file to take records from: one that was dropped, or one in the raw log. */
export interface Readable {
  context: FileContext;
  entries(): AsyncIterable<Entry[]>;
}

type Chosen = Pick<Arrival, 'file' | 'table' | 'fallbackSource'>;

export const contextOf = ({ file, fallbackSource }: Chosen): FileContext => ({
  name: file.name,
  modified: file.lastModified,
  fallbackSource,
});

export function dropped(keeper: Keeper, chosen: Chosen): Readable {
  return {
    context: contextOf(chosen),
    entries: () => entriesOf(keeper.databases, chosen.file, { table: chosen.table }),
  };
}

export function storedFor(keeper: Keeper, collection: Collection, recipeId: string | null): Readable[] {
  return [...collection.imports.values()]
    .filter((one) => one.recipeId === recipeId)
    .map((one) => stored(keeper, one));
}

export function stored(keeper: Keeper, arrival: Import): Readable {
  return { context: arrival, entries: () => keeper.ingestParts.entriesOf(arrival, () => {}) };
}

/** Enough of a file to tell which scraper wrote it. */
export async function headOf(readable: Readable, wanted = HEAD_RECORDS): Promise<Sample> {
  const records: RawRecord[] = [];
  let size = 0;
  for await (const entries of readable.entries()) {
    const batch = entries
      .flatMap((entry) => ('record' in entry ? [entry.record] : []))
      .slice(0, wanted - records.length);
    records.push(...batch);
    size += batch.length * sizeOf(batch[0]);
    if (records.length >= wanted || size >= wanted * USUAL_RECORD_SIZE) break;
  }
  return { file: readable.context, records };
}

/** A few records from all over a file's head. */
export function glimpseOf({ records }: Sample): RawRecord[] {
  const affordable = Math.ceil((GLIMPSED_RECORDS * USUAL_RECORD_SIZE) / sizeOf(records[0]));
  return [...spreadOf(records, Math.min(GLIMPSED_RECORDS, affordable))];
}

const sizeOf = (record: RawRecord = {}) => JSON.stringify(record).length;

/** Enough of a scraper's files, from first to last, to test a key across snapshots. */
export async function samplesOf(readables: readonly Readable[]): Promise<Sample[]> {
  const count = Math.min(DEEP_FILES, readables.length);
  const spread = Array.from({ length: count }, (_, index) =>
    readables.at(Math.round((index * (readables.length - 1)) / Math.max(1, count - 1))),
  );
  const samples: Sample[] = [];
  for (const readable of spread) if (readable) samples.push(await headOf(readable, DEEP_RECORDS / count));
  return samples;
}

export function readingsOf(recipe: Recipe, { file, records }: Sample): Reading[] {
  const read = recordReader(recipe)(file);
  return records.flatMap((record) => read(record)).filter((result) => 'key' in result);
}
