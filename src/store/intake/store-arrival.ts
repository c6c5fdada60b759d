import { timeInName } from '../../core/clean/time.ts';
import { bytesAt } from '../../core/formats/bytes.ts';
import { isPlainText } from '../../core/formats/content.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Change, Import, Part } from '../../core/journal/entries.ts';
import { partsOf } from '../../core/journal/parts.ts';
import type { Collection } from '../../core/journal/state.ts';
import { pathsOf } from '../../core/propose/shape.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Keeper } from '../keeper.ts';
import { sha256Of } from '../raw-log.ts';
import { readingOf } from '../tables/reports.ts';
import { arrivalIdOf, isTimedByModification } from './identity.ts';
import { dropped, headOf, readingsOf } from './samples.ts';

const REMEMBERED_SOURCES = 20;
const LINE_FEED = 0x0a;

/** A file whose bytes are in the raw log. */
export interface Stored {
  name: string;
  importId: string;
  /** The raw files that it consists of. */
  parts: Part[];
  /** What the journal has to gain. The last part is the new one. */
  change?: Change;
}

export interface Destination {
  collection: Collection;
  recipeId: string;
  recipe: Recipe;
}

/** Stores a file: only its new end, if it is a log that has grown since it was imported. */
export async function storeArrival(
  keeper: Keeper,
  destination: Destination,
  arrival: Arrival,
  onProgress: (bytesRead: number) => void,
): Promise<Stored> {
  const { file, newScrape } = arrival;
  const isText = await isPlainText(file);
  const store = (start: number, size: number) =>
    keeper.rawLog.store(file.slice(start, start + size), isText, (bytesRead) =>
      onProgress(start + bytesRead),
    );

  const log = newScrape ? undefined : latestNamesake(destination, arrival);
  const known: Part[] = [];
  let knownSize = 0;
  for (const part of log ? partsOf(log) : []) {
    const end = knownSize + part.size;
    if (end > file.size || (await sha256Of(file.slice(knownSize, end))) !== part.sha256) break;
    if (!(await keeper.rawLog.findSound(part.sha256))) await store(knownSize, part.size);
    known.push(part);
    knownSize = end;
  }
  const parent = known.at(-1);
  if (log && parent && knownSize === file.size) return { name: file.name, importId: log.id, parts: known };

  const { id: collectionId } = destination.collection;
  const tables = keeper.shelf.get(collectionId);
  const reading = log && tables && known.length > log.tails.length ? readingOf(tables, log.id) : undefined;
  if (!log || !parent || !reading) return wholeFile(keeper, destination, arrival, await store(0, file.size));

  const size = file.size - knownSize;
  const sha256 = await store(knownSize, size);
  const endedMidLine = isText && !(await bytesAt(file, knownSize - 1, 2)).includes(LINE_FEED);
  const tail = {
    id: keeper.hash(parent.id + sha256).slice(0, 20),
    sha256,
    size,
    modified: file.lastModified,
    parent: parent.id,
    afterLine: reading.lastWholeLine,
    finishesLine: reading.isCutOff || endedMidLine,
  };
  const change = { type: 'grow-import', collectionId, importId: log.id, tail } as const;
  return { name: file.name, importId: log.id, parts: [...known, tail], change };
}

async function wholeFile(
  keeper: Keeper,
  { collection, recipeId, recipe }: Destination,
  arrival: Arrival,
  sha256: string,
): Promise<Stored> {
  const { file, table, newScrape = false } = arrival;
  const head = await headOf(dropped(keeper, collection.id, arrival));
  const identity = { ...head.file, recipeId, sha256, table };
  const id = arrivalIdOf(keeper.hash, identity, recipe, {
    timedByModification: isTimedByModification(recipe, head),
    newScrape,
  });
  const sources = [...new Set(readingsOf(recipe, head).map(({ source }) => source))].slice(
    0,
    REMEMBERED_SOURCES,
  );
  const arrived = { id, ...identity, size: file.size, paths: pathsOf(head.records), sources };
  const change = { type: 'add-import', collectionId: collection.id, import: arrived } as const;
  return { name: file.name, importId: id, parts: [arrived], ...(!collection.imports.has(id) && { change }) };
}

/** A log keeps its name as it grows, though it may be dropped with or without its folder. */
function latestNamesake(
  { collection, recipeId, recipe }: Destination,
  { file, table }: Arrival,
): Import | undefined {
  const pathMatters = recipe.source !== undefined && 'fileName' in recipe.source;
  const nameOf = (path: string) => (pathMatters ? path : path.slice(path.lastIndexOf('/') + 1));
  return [...collection.imports.values()].findLast(
    (earlier) =>
      earlier.recipeId === recipeId &&
      earlier.table === table &&
      nameOf(earlier.name) === nameOf(file.name) &&
      (earlier.name === file.name ||
        (timeInName(earlier.name) === null && timeInName(file.name) === null && recipe.time !== undefined)),
  );
}
