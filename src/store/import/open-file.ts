/** Decides how a dropped file's bytes become records, and takes its first ones. */

import { stemOf } from '../../core/file-names.ts';
import { contentOf } from '../../core/formats/content.ts';
import { encodingSampleOf, WESTERN } from '../../core/formats/encoding.ts';
import type { FormatChoices, ReadingChoices } from '../../core/formats/format.ts';
import type { FormatGuess } from '../../core/formats/guess-format.ts';
import { isNamedAsData, isNamedAsPage } from '../../core/formats/html/names.ts';
import { guessShape } from '../../core/formats/shapes/guess-shape.ts';
import { WebPageError } from '../../core/formats/sniff.ts';
import type { IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import { provisionalDateOf, timedShare } from '../../core/judge/dates.ts';
import { encodingDoubtOf, evidentEncodingOf } from '../../core/judge/encoding.ts';
import { itemNameIn } from '../../core/name-words.ts';
import { pathsOf, sameShape } from '../../core/propose/shape.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawRecord } from '../../core/values.ts';
import { formatOf, tablesIn } from '../log/record-files.ts';
import type { Databases } from '../platform/databases.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import type { PageLack } from './page-notes.ts';
import { dropped, headOf, readingsOf } from './samples.ts';

interface Deps {
  databases: Databases;
  collectionDatabases: CollectionDatabases;
}

export interface Opened {
  incoming: IncomingFile;
  head: Sample;
  /** Its first records before any reshaping. */
  plainRecords: RawRecord[];
  /** The earlier import that this file is identical to, if that saved inspecting it. */
  earlier?: Import;
  lack?: PageLack;
}

/** What a scraper's files are called, apart from their dates and counters. */
const kindOf = (name: string) => `${stemOf(name)}${/\.[^./]*$/.exec(name) ?? ''}`;

/** `given` is the recipe that a script has named. Among several files, a chosen encoding is not for those in Unicode. */
export function fileOpener(
  deps: Deps,
  collection: Collection,
  { table: wantedTable, reshape, ...wanted }: ReadingChoices,
  {
    given,
    folders,
    isOneFile = true,
  }: { given?: Recipe; folders?: ReadonlyMap<File, string>; isOneFile?: boolean } = {},
): (file: File, headSize?: number) => Promise<Opened> {
  const imports = [...collection.imports.values()];
  const fallbackSource = fallbackSourceOf(deps, collection);
  const tablesReadBefore = new Set(imports.map(({ table }) => table));
  const earlierChoices = new Map(imports.map(({ name, choices }) => [kindOf(name), choices]));
  const plainShapes = new Map(imports.flatMap(({ shape, paths }) => (shape ? [] : [[paths.join(), paths]])));
  const chosen: FormatChoices = Object.fromEntries(
    Object.entries(wanted).filter(([, value]) => value !== undefined),
  );

  /** A recipe that was written for unreshaped records keeps getting them unreshaped. */
  function isReshaped(plain: Sample, reshaped: Sample): boolean {
    if (!given) {
      const [paths, newPaths] = [pathsOf(plain.records), pathsOf(reshaped.records)];
      return (
        reshape ??
        ![...plainShapes.values()].some((known) => sameShape(known, paths) && covers(known, paths, newPaths))
      );
    }
    const gainsTimes = timedShare(given, reshaped.records) > timedShare(given, plain.records);
    return gainsTimes || readingsOf(given, plain).length === 0;
  }

  async function openData(file: File, headSize?: number): Promise<Opened> {
    const tables = await tablesIn(deps.databases, file);
    const usual = tables.find((name) => tablesReadBefore.has(name)) ?? tables[0];
    const table = usual && (wantedTable ?? usual);
    const choices = Object.keys(chosen).length > 0 ? chosen : earlierChoices.get(kindOf(file.name));
    const {
      format,
      title = '',
      recordsPaths = [],
      encodingDoubt,
    } = await formatFor(deps, file, table, choices, isOneFile ? chosen.encoding : undefined);
    const date = provisionalDateOf({ name: file.name, title }, Date.now());
    const plain = { file, table, format, choices, fallbackSource, settings: { date } };
    const plainHead = await headOf(dropped(deps, plain), headSize);

    const guess = guessShape(plainHead.records, itemNameIn(file.name, Date.now()));
    const reshaped = guess && (await headOf(dropped(deps, { ...plain, shape: guess }), headSize));
    const [shape, head] =
      reshaped && isReshaped(plainHead, reshaped) ? [guess, reshaped] : [undefined, plainHead];
    const found = {
      shape,
      title,
      encodingDoubt,
      tables,
      recordsPaths,
      paths: pathsOf(head.records),
      sample: head.records,
    };
    return { head, plainRecords: plainHead.records, incoming: { ...plain, ...found, isRoutine: false } };
  }

  const openPage = async (file: File) =>
    (await import('./open-page.ts')).openPage(file, collection, {
      encoding: isOneFile ? chosen.encoding : undefined,
      folder: folders?.get(file),
    });

  return async (file, headSize) =>
    (isNamedAsPage(file.name) && (await openPage(file))) ||
    openData(file, headSize).catch(async (error) => {
      const page = error instanceof WebPageError && !isNamedAsData(file.name) && (await openPage(file));
      if (!page) throw error;
      return page;
    });
}

/**
 * Windows-1252 is the fallback for text that is not Unicode. Only such text takes the encoding chosen for an earlier
 * file, or is tested against other encodings.
 */
export async function formatFor(
  { databases }: Deps,
  file: File,
  table: string | undefined,
  choices: FormatChoices | undefined,
  encoding: string | undefined,
): Promise<Partial<FormatGuess> & Pick<IncomingFile, 'encodingDoubt'>> {
  const guessWith = (encoding?: string) =>
    formatOf(databases, file, { table, choices: { ...choices, encoding } });
  const guess = await guessWith(encoding);
  if (encoding !== undefined || guess.format?.encoding !== WESTERN) return guess;
  const sample = await encodingSampleOf(contentOf(file));
  const better = evidentEncodingOf(sample) ?? choices?.encoding;
  return better ? guessWith(better) : { ...guess, encodingDoubt: await encodingDoubtOf(sample) };
}

/** Whether an earlier file had any of the paths that reshaping takes apart. */
const covers = (known: string[], paths: string[], reshaped: string[]) =>
  paths.some((path) => known.includes(path) && !reshaped.includes(path));
