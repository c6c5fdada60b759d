/** How a file stands to the earlier ones: a scraper may append to a file, write it afresh, or leave it as it was. */
import { sliceOf } from '../../core/formats/bytes.ts';
import type { Arrival } from '../../core/intake.ts';
import type { Import, Part } from '../../core/journal/entries.ts';
import { partsOf, sizeOf } from '../../core/journal/parts.ts';
import type { Collection } from '../../core/journal/state.ts';
import { haveTimes, isSavedDuring, writtenDateOf } from '../../core/judge/dates.ts';
import { KnownFiles, knownFileOf } from '../../core/judge/known-files.ts';
import { pathOf, withoutCopyMarks } from '../../core/judge/names.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Keeper } from '../keeper.ts';
import { type FileReading, readingOf } from '../tables/reports.ts';
import { formatAfterGrowth, isLog } from './growth.ts';
import { itemNamedBy, saidByName } from './identity.ts';

/** An earlier import, and those of its parts that a file starts with. */
interface Overlap {
  log: Import;
  known: Part[];
  size: number;
}

export type Relation =
  /** `isRescrape`: its bytes and its name came before, and it is a later scrape all the same. */
  | { kind: 'new'; isRescrape?: boolean }
  | ({ kind: 'repeat' | 'touched' } & Overlap)
  | ({ kind: 'grown'; reading: FileReading; format: Import['format'] } & Overlap);

export async function digestOf({ rawLog }: Keeper, { file, sha256 }: Arrival, start = 0, size = file.size) {
  return (size === file.size && sha256) || rawLog.digest(sliceOf(file, start, size));
}

export const isDatedOtherwise = (recipe: Recipe, { sample, settings }: Arrival) =>
  settings.date?.from === 'title' || haveTimes(recipe, sample);

const baseOf = (path: string) => withoutCopyMarks(path.slice(path.lastIndexOf('/') + 1));

/** The earlier files of one recipe. */
export class EarlierFiles {
  readonly #bySha256 = new Map<string, Import[]>();
  readonly #byBaseName = new Map<string, Import[]>();
  readonly #known: KnownFiles;

  constructor(
    private readonly keeper: Keeper,
    private readonly collection: Collection,
    private readonly recipeId: string,
    private readonly recipe: Recipe,
  ) {
    const imports = [...collection.imports.values()].filter((one) => one.recipeId === recipeId);
    this.#known = new KnownFiles(imports.map(knownFileOf));
    const list = (index: Map<string, Import[]>, key: string, one: Import) =>
      index.get(key)?.push(one) ?? index.set(key, [one]);
    for (const one of imports) {
      list(this.#bySha256, one.sha256, one);
      list(this.#byBaseName, baseOf(one.name), one);
    }
  }

  /** `isNewScrape` is the caller's word that a file which has only grown is no log. */
  async relationOf(arrival: Arrival, isNewScrape = false): Promise<Relation> {
    const { file, settings } = arrival;
    const namesakes = this.#namesakesOf(arrival);
    const overlap = await this.#overlapOf(arrival, namesakes);
    const twin = overlap?.size === file.size ? overlap : await this.#twinOf(arrival);
    if (twin) return this.#relationToTwin(arrival, twin, namesakes);
    if (!overlap || settings.time !== undefined) return { kind: 'new' };

    const { log, known } = overlap;
    const tables = this.keeper.shelf.get(this.collection.id);
    const isRead = tables?.imports.some(
      ({ id, tails }) => id === log.id && tails.length === log.tails.length,
    );
    const reading = tables && isRead && known.length > log.tails.length && readingOf(tables, log.id);
    if (!reading) return { kind: 'new' };
    const mayBeSnapshot = this.#isTimedByModification(arrival);
    if (mayBeSnapshot && (isNewScrape || !(await isLog(this.keeper, this.recipe, arrival, log, reading))))
      return { kind: 'new' };
    return { kind: 'grown', reading, format: formatAfterGrowth(log.format, arrival.format), ...overlap };
  }

  #relationToTwin(arrival: Arrival, twin: Overlap, namesakes: Import[]): Relation {
    const { file, settings } = arrival;
    const versions = [...new Set([twin.log, ...namesakes])].flatMap(partsOf);
    const isCopy = withoutCopyMarks(file.name) !== file.name && file.name !== twin.log.name;
    if (isCopy || versions.some(({ modified }) => modified === file.lastModified))
      return { ...twin, kind: 'repeat' };
    if (settings.time !== undefined) return { kind: 'new' };
    if (!this.#isTimedByModification(arrival)) return { ...twin, kind: 'repeat' };
    // A, B, A: with other content in between it is no copy, and as a repeat it would leave B as the latest.
    const before = versions
      .filter(({ modified }) => modified < file.lastModified)
      .sort((a, b) => a.modified - b.modified);
    const isTwin = (version: Part | undefined) => version?.sha256 === twin.known.at(-1)?.sha256;
    return before.some(isTwin) && !isTwin(before.at(-1))
      ? { kind: 'new', isRescrape: true }
      : { ...twin, kind: 'touched' };
  }

  /** A name that only gives a month or a week is kept while the file is written again and again. */
  #isTimedByModification(arrival: Arrival): boolean {
    const { file, title, sample } = arrival;
    const date = writtenDateOf({ name: file.name, title }, Date.now());
    return (
      !haveTimes(this.recipe, sample) &&
      (!date || date.isGuess || (date.days > 1 && isSavedDuring(date, file.lastModified)))
    );
  }

  async #twinOf(arrival: Arrival): Promise<Overlap | undefined> {
    if (this.#bySha256.size === 0) return undefined;
    const { file, table } = arrival;
    const said = (name: string) => saidByName(name, this.recipe, isDatedOtherwise(this.recipe, arrival));
    const log = this.#bySha256
      .get(await digestOf(this.keeper, arrival))
      ?.findLast(
        (one) =>
          one.table === table &&
          itemNamedBy(one.shape) === itemNamedBy(arrival.shape) &&
          this.#canBeOfOneSource(arrival, one) &&
          (one.name === file.name || said(one.name) === said(file.name)),
      );
    return log && { log, known: [log], size: log.size };
  }

  /** A log keeps its name as it grows, though it may be dropped with or without its folder. */
  #namesakesOf(arrival: Arrival): Import[] {
    const { file, table } = arrival;
    const { time, source } = this.recipe;
    const folderMatters = time === undefined || (source !== undefined && 'fileName' in source);
    const isUndated = (name: string) => writtenDateOf({ name, title: '' }, Date.now())?.isGuess !== false;
    const isSameName = (name: string) =>
      withoutCopyMarks(name) === withoutCopyMarks(file.name) ||
      (!folderMatters && isUndated(file.name) && isUndated(name));
    return (this.#byBaseName.get(baseOf(file.name)) ?? []).filter(
      (one) => one.table === table && isSameName(one.name) && this.#canBeOfOneSource(arrival, one),
    );
  }

  /** A command that is run again with `--source`, to answer for one file, leaves the others as they are. */
  #canBeOfOneSource({ file, folder, settings }: Arrival, earlier: Import): boolean {
    const path = pathOf({ name: file.name, folder });
    if (path === pathOf(earlier) && file.lastModified === earlier.modified) return true;
    const source = settings.source ?? this.#known.sourceByName(this.recipeId, path);
    const known = this.#known.all.get(earlier.id);
    return source === undefined || source === known?.source || (!settings.source && path === pathOf(earlier));
  }

  async #overlapOf(arrival: Arrival, namesakes: Import[]): Promise<Overlap | undefined> {
    // A log is its latest version, unless an older copy has been dropped since.
    const longest = namesakes.toSorted((a, b) => sizeOf(a) - sizeOf(b)).at(-1);
    let best: Overlap | undefined;
    for (const log of new Set([namesakes.at(-1), longest])) {
      if (!log) continue;
      const overlap: Overlap = { log, known: [], size: 0 };
      for (const part of partsOf(log)) {
        const fits = overlap.size + part.size <= arrival.file.size;
        if (!fits || (await digestOf(this.keeper, arrival, overlap.size, part.size)) !== part.sha256) break;
        overlap.known.push(part);
        overlap.size += part.size;
      }
      if (overlap.size > (best?.size ?? 0)) best = overlap;
    }
    return best;
  }
}
