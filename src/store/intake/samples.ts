import type { Entry } from '../../core/formats/entry.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Collection } from '../../core/journal/state.ts';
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
export async function headOf(readable: Readable, limit = HEAD_RECORDS): Promise<Sample> {
  const records: RawRecord[] = [];
  for await (const entries of readable.entries()) {
    for (const entry of entries) if ('record' in entry) records.push(entry.record);
    if (records.length >= limit) break;
  }
  return { file: readable.context, records: records.slice(0, limit) };
}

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
