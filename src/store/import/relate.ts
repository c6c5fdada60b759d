/** How a file relates to earlier imports: a scraper may append to a file, rewrite it, or leave it unchanged. */

import { withoutCopyMarks } from '../../core/file-names.ts';
import { sliceOf } from '../../core/formats/bytes.ts';
import type { IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import, Part } from '../../core/journal/entries.ts';
import { partsOf, sizeOf } from '../../core/journal/parts.ts';
import {
  haveTimes,
  isDatedByModification,
  isDatedByName,
  isSavedDuring,
  writtenDateOf,
} from '../../core/judge/dates.ts';
import { KnownFiles, knownFileOf } from '../../core/judge/known-files.ts';
import type { AnswerOptions } from '../../core/judge/options.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { type FileReading, readingOf } from '../tables/files.ts';
import { itemNamedBy, saidByName } from './identity.ts';
import { formatAfterGrowth, isLog } from './log-growth.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

/** An earlier import, and those of its parts that a file starts with. */
interface Overlap {
  log: Import;
  known: Part[];
  size: number;
}

export type Relation =
  | { kind: 'new' | 'returned' }
  | ({ kind: 'repeat' | 'touched' } & Overlap)
  | ({ kind: 'grown'; reading: FileReading; format: Import['format'] } & Overlap);

export async function digestOf(
  { rawLog }: Deps,
  { file, sha256 }: IncomingFile,
  start = 0,
  size = file.size,
) {
  return (size === file.size && sha256) || rawLog.digest(sliceOf(file, start, size));
}

export const isDatedOtherwise = (recipe: Recipe, { sample, settings }: IncomingFile) =>
  settings.date?.from === 'title' || haveTimes(recipe, sample);

const baseOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
/** A zip may hold a folder, or only what is in it. */
const differInOuterFolders = (a: string, b: string) => a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
/** The pages of many products may all be called `index.html`. */
const addressOf = ({ format }: Pick<Import, 'format'>) => (format?.kind === 'html' ? format.url : undefined);
const wholeOf = (log: Import): Overlap => ({ log, known: [log], size: log.size });

/** The earlier files of one recipe. */
export class EarlierFiles {
  readonly #bySha256 = new Map<string, Import[]>();
  readonly #bySeries = new Map<string, Import[]>();
  readonly #known: KnownFiles;

  constructor(
    private readonly deps: Deps,
    private readonly collection: Collection,
    private readonly recipeId: string,
    private readonly recipe: Recipe,
    /** The SHA-256 of each file in the drop. */
    private readonly dropped: ReadonlySet<string | undefined>,
  ) {
    const imports = [...collection.imports.values()].filter((one) => one.recipeId === recipeId);
    this.#known = new KnownFiles(imports.map(knownFileOf));
    const list = (index: Map<string, Import[]>, key: string, one: Import) =>
      index.get(key)?.push(one) ?? index.set(key, [one]);
    for (const one of imports) {
      list(this.#bySha256, one.sha256, one);
      list(this.#bySeries, this.#seriesOf(one.name), one);
    }
  }

  async relationOf(incoming: IncomingFile, options: AnswerOptions = {}): Promise<Relation> {
    const { file, settings } = incoming;
    const copies = await this.#sameBytesAs(incoming);
    const itself = copies.find((one) => isSameFileOnDisk(incoming, one));
    if (itself) return { ...wholeOf(itself), kind: 'repeat' };

    const named = { ...incoming, name: file.name, recipeId: this.recipeId };
    const source = settings.source ?? (incoming.page ? undefined : this.#known.sourceByName(named));
    const canBeOfItsSource = (one: Import) =>
      source === undefined ||
      source === this.#known.all.get(one.id)?.source ||
      (settings.source === undefined && isAtSamePlace(incoming, one));
    const sameNameImports = (this.#bySeries.get(this.#seriesOf(file.name)) ?? []).filter(
      (one) =>
        one.table === incoming.table && canBeOfItsSource(one) && addressOf(one) === addressOf(incoming),
    );
    const overlap = await this.#overlapOf(incoming, sameNameImports);
    const said = (name: string) => saidByName(name, this.recipe, isDatedOtherwise(this.recipe, incoming));
    const isTimedByModification = this.#isTimedByModification(incoming, sameNameImports, options);
    const isNamedAlike = (one: Import) =>
      said(one.name) === said(file.name) ||
      (incoming.page &&
        isTimedByModification &&
        isDatedByModification(one) &&
        differInOuterFolders(one.name, file.name));
    const copy = copies.findLast((one) => canBeOfItsSource(one) && isNamedAlike(one));
    const same = overlap?.size === file.size ? overlap : copy && wholeOf(copy);
    if (same) {
      // Records with their own times are not superseded by a later file of the same name, unless that is a correction.
      const rivals = haveTimes(this.recipe, incoming.sample)
        ? sameNameImports.filter(({ correction }) => correction)
        : sameNameImports;
      return relationToSame(incoming, same, rivals, isTimedByModification, options, this.dropped);
    }
    if (!overlap || settings.time !== undefined || incoming.page) return { kind: 'new' };

    const { log, known } = overlap;
    const tables = this.deps.collectionDatabases.get(this.collection.id);
    const isRead = tables?.imports.some(
      ({ id, tails }) => id === log.id && tails.length === log.tails.length,
    );
    const reading = tables && isRead && known.length > log.tails.length && readingOf(tables, log.id);
    if (!reading) return { kind: 'new' };
    if (
      isTimedByModification &&
      (options.newScrape || !(await isLog(this.deps, this.recipe, incoming, log, reading)))
    )
      return { kind: 'new' };
    return { kind: 'grown', reading, format: await formatAfterGrowth(log, incoming), ...overlap };
  }

  /** A name that only gives a month or a week is kept while the file is written again and again. */
  #isTimedByModification(
    { file, title, sample, page }: IncomingFile,
    sameNameImports: Import[],
    options: AnswerOptions,
  ): boolean {
    if (haveTimes(this.recipe, sample)) return false;
    const date = writtenDateOf({ name: page?.datedName ?? file.name, title }, Date.now());
    const last = sameNameImports.at(-1);
    if (!date || date.isGuess || options.dateFrom === 'modified' || (last && isDatedByModification(last)))
      return true;
    return date.days > 1 && isSavedDuring(date, file.lastModified);
  }

  async #sameBytesAs(incoming: IncomingFile): Promise<Import[]> {
    const copies = this.#bySha256.size > 0 && this.#bySha256.get(await digestOf(this.deps, incoming));
    return (copies || []).filter(
      ({ table, shape }) => table === incoming.table && itemNamedBy(shape) === itemNamedBy(incoming.shape),
    );
  }

  /** A log keeps its name as it grows, though it may be dropped with or without its folder. */
  #seriesOf(name: string): string {
    const { time, source } = this.recipe;
    const folderMatters =
      time === undefined || (source !== undefined && 'fileName' in source) || isDatedByName(name, Date.now());
    return withoutCopyMarks(folderMatters ? name : baseOf(name));
  }

  async #overlapOf(incoming: IncomingFile, sameNameImports: Import[]): Promise<Overlap | undefined> {
    // A log is its latest version, unless an older copy has been dropped since.
    const longest = sameNameImports.toSorted((a, b) => sizeOf(a) - sizeOf(b)).at(-1);
    let best: Overlap | undefined;
    for (const log of new Set([sameNameImports.at(-1), longest])) {
      if (!log) continue;
      const overlap: Overlap = { log, known: [], size: 0 };
      for (const part of partsOf(log)) {
        const fits = overlap.size + part.size <= incoming.file.size;
        if (!fits || (await digestOf(this.deps, incoming, overlap.size, part.size)) !== part.sha256) break;
        overlap.known.push(part);
        overlap.size += part.size;
      }
      if (overlap.size > (best?.size ?? 0)) best = overlap;
    }
    return best;
  }
}

const isAtSamePlace = ({ file, folder }: IncomingFile, earlier: Import) =>
  file.name === earlier.name && (folder ?? earlier.folder) === (earlier.folder ?? folder);

/**
 * Whether this is the same file on disk as an earlier import, which must not change when a command is run again with an
 * option meant for another file. In format 1 the command kept fewer of a file's folders in its name.
 */
function isSameFileOnDisk(incoming: IncomingFile, earlier: Import): boolean {
  const hadShorterName = earlier.date === undefined && incoming.file.name.endsWith(`/${earlier.name}`);
  return (
    incoming.file.lastModified === earlier.modified && (hadShorterName || isAtSamePlace(incoming, earlier))
  );
}

function relationToSame(
  incoming: IncomingFile,
  same: Overlap,
  sameNameImports: Import[],
  isTimedByModification: boolean,
  options: AnswerOptions,
  dropped: ReadonlySet<string | undefined>,
): Relation {
  const { file, settings } = incoming;
  // For a log that dates its own lines, a match with an older part is just an older copy, and not a change back.
  const versions = [...new Set([same.log, ...sameNameImports])].flatMap((one) =>
    (isTimedByModification ? partsOf(one) : [one]).map((part) => ({
      ...part,
      isHere: isAtSamePlace(incoming, one),
      isCorrection: one.correction !== undefined,
    })),
  );
  if ([...same.known, ...versions].some(({ modified }) => modified === file.lastModified))
    return { ...same, kind: 'repeat' };
  if (settings.time !== undefined) return { kind: 'new' };

  const before = versions
    .filter(({ modified }) => modified < file.lastModified)
    .sort((a, b) => a.modified - b.modified);
  const isSame = (version: Part | undefined) => version?.sha256 === same.known.at(-1)?.sha256;
  const other = before.at(-1);
  const isCopy =
    withoutCopyMarks(file.name) !== file.name && file.name !== same.log.name && !options.newScrape;
  if (isCopy && other?.isCorrection) return { ...same, kind: 'repeat' };
  // A checkout or a copy gives unchanged files a new time, while the other version still exists beside this one.
  const isUnchanged =
    isSame(before.findLast(({ isHere }) => isHere)) && (other?.isCorrection || dropped.has(other?.sha256));
  // A, B, A: the content has changed back. Treating it as a repeat would leave B as the latest.
  if (before.some(isSame) && !isSame(other) && !isUnchanged) return { kind: 'returned' };
  // A page that is saved again hardly ever has the same bytes, while a zip or a copy changes its time.
  const mayBeLater = isTimedByModification && !isCopy && (!incoming.page || options.newScrape);
  return { ...same, kind: mayBeLater ? 'touched' : 'repeat' };
}
