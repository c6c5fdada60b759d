/** How a file relates to the earlier ones of its name: a scraper may append to a file, or write it afresh. */
import { timeInName } from '../../core/clean/time.ts';
import { sliceOf } from '../../core/formats/bytes.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Import, Part } from '../../core/journal/entries.ts';
import { partsOf, sizeOf } from '../../core/journal/parts.ts';
import type { Collection } from '../../core/journal/state.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Keeper } from '../keeper.ts';
import { isTimedByModification } from './identity.ts';

export interface Destination {
  collection: Collection;
  recipeId: string;
  recipe: Recipe;
}

/** An earlier import, and those of its parts that a file starts with. */
export interface Overlap {
  log: Import;
  known: Part[];
  size: number;
}

export async function digestOf(
  { rawLog }: Keeper,
  { file, sha256 }: Arrival,
  start = 0,
  size = file.size,
): Promise<string> {
  return (size === file.size && sha256) || rawLog.digest(sliceOf(file, start, size));
}

export async function overlapOf(
  keeper: Keeper,
  destination: Destination,
  arrival: Arrival,
): Promise<Overlap | undefined> {
  const namesakes = namesakesOf(destination, arrival);
  // A log is its latest version, unless an older copy has been dropped since.
  const longest = namesakes.toSorted((a, b) => sizeOf(a) - sizeOf(b)).at(-1);
  let best: Overlap | undefined;
  for (const log of new Set([namesakes.at(-1), longest])) {
    if (!log) continue;
    const overlap: Overlap = { log, known: [], size: 0 };
    for (const part of partsOf(log)) {
      const fits = overlap.size + part.size <= arrival.file.size;
      if (!fits || (await digestOf(keeper, arrival, overlap.size, part.size)) !== part.sha256) break;
      overlap.known.push(part);
      overlap.size += part.size;
    }
    if (overlap.size > (best?.size ?? 0)) best = overlap;
  }
  return best;
}

/** Notices content that came before, where only the modification time can say whether it is a later scrape. */
export async function noticeNewTime(
  keeper: Keeper,
  destination: Destination,
  arrival: Arrival,
): Promise<void> {
  const { file, glimpse } = arrival;
  const namesakes = namesakesOf(destination, arrival);
  const versions = namesakes.flatMap(partsOf);
  const isNewTime = versions.length > 0 && versions.every(({ modified }) => modified !== file.lastModified);
  if (!isNewTime || !isTimedByModification(destination.recipe, file.name, glimpse)) return;

  const [sha256, overlap] = [await digestOf(keeper, arrival), await overlapOf(keeper, destination, arrival)];
  const twins = [
    ...namesakes.filter((earlier) => earlier.sha256 === sha256),
    ...(overlap?.size === file.size ? overlap.known.slice(-1) : []),
  ];
  arrival.onlyTimeDiffers = twins.length > 0;
  // A, B, A: with other content in between it is no copy, and as a repeat it would leave B as the latest.
  const before = versions
    .filter(({ modified }) => modified < file.lastModified)
    .sort((a, b) => a.modified - b.modified);
  const isTwin = (version: Part | undefined) => twins.some((twin) => twin === version);
  if (before.some(isTwin) && !isTwin(before.at(-1))) arrival.newScrape = true;
}

/** A log keeps its name as it grows, though it may be dropped with or without its folder. */
function namesakesOf({ collection, recipeId, recipe }: Destination, { file, table }: Arrival): Import[] {
  const folderMatters =
    recipe.time === undefined || (recipe.source !== undefined && 'fileName' in recipe.source);
  const baseOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
  const isSameName = (name: string) =>
    name === file.name ||
    (!folderMatters &&
      baseOf(name) === baseOf(file.name) &&
      timeInName(name) === null &&
      timeInName(file.name) === null);
  return [...collection.imports.values()].filter(
    (earlier) => earlier.recipeId === recipeId && earlier.table === table && isSameName(earlier.name),
  );
}
