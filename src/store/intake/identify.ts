import { bytesAt } from '../../core/formats/bytes.ts';
import { isPlainText } from '../../core/formats/content.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Change, Part } from '../../core/journal/entries.ts';
import { hash } from '../hashing.ts';
import type { Keeper } from '../keeper.ts';
import { readingOf } from '../tables/reports.ts';
import { arrivalIdOf, isTimedByModification } from './identity.ts';
import { type Destination, digestOf, overlapOf } from './namesakes.ts';
import { contextOf, readingsOf } from './samples.ts';

const LINE_FEED = 0x0a;

/** A file, and what it is to its collection. */
export interface Identified {
  file: File;
  /** The raw files that it consists of. */
  parts: Part[];
  /** What the journal has to gain, unless the file is a repeat. Its last part is then the new one. */
  change?: Change;
}

/** Tells a new file from a repeat, and from a log that has grown since it was imported. It stores nothing. */
export async function identify(
  keeper: Keeper,
  destination: Destination,
  arrival: Arrival,
  batch: string,
): Promise<Identified> {
  const { file } = arrival;
  const overlap = isNewScrape(arrival) ? undefined : await overlapOf(keeper, destination, arrival);
  const parent = overlap?.known.at(-1);
  if (!overlap || !parent) return wholeFile(keeper, destination, arrival, batch);
  const { log, known } = overlap;
  if (overlap.size === file.size) return { file, parts: known };

  const collectionId = destination.collection.id;
  const tables = keeper.shelf.get(collectionId);
  const isRead = tables?.imports.some(({ id, tails }) => id === log.id && tails.length === log.tails.length);
  const reading = tables && isRead && known.length > log.tails.length ? readingOf(tables, log.id) : undefined;
  if (!reading) return wholeFile(keeper, destination, arrival, batch);

  const size = file.size - overlap.size;
  const sha256 = await digestOf(keeper, arrival, overlap.size, size);
  const endedMidLine =
    (await isPlainText(file)) && !(await bytesAt(file, overlap.size - 1, 2)).includes(LINE_FEED);
  const tail = {
    id: hash(parent.id + sha256).slice(0, 20),
    sha256,
    size,
    modified: file.lastModified,
    batch,
    parent: parent.id,
    afterLine: reading.lastWholeLine,
    finishesLine: reading.isCutOff || endedMidLine,
  };
  return {
    file,
    parts: [...known, tail],
    change: { type: 'grow-import', collectionId, importId: log.id, tail },
  };
}

async function wholeFile(
  keeper: Keeper,
  { collection, recipeId, recipe }: Destination,
  arrival: Arrival,
  batch: string,
): Promise<Identified> {
  const { file, table, paths, glimpse } = arrival;
  const identity = { ...contextOf(arrival), recipeId, table, sha256: await digestOf(keeper, arrival) };
  const timedByModification = isTimedByModification(recipe, file.name, glimpse);
  const id = arrivalIdOf(identity, recipe, {
    timedByModification,
    newScrape: isNewScrape(arrival),
  });
  const sources = [
    ...new Set(readingsOf(recipe, { file: identity, records: glimpse }).map(({ source }) => source)),
  ];
  const arrived = { id, ...identity, size: file.size, batch, paths, sources };
  const change = { type: 'add-import', collectionId: collection.id, import: arrived } as const;
  return { file, parts: [arrived], ...(!collection.imports.has(id) && { change }) };
}

const isNewScrape = ({ onlyTimeDiffers, newScrape = false }: Arrival) => onlyTimeDiffers && newScrape;
