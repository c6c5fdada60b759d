import { LarderError } from '../../core/errors.ts';
import { pathsIn, unpack } from '../../core/formats/archive.ts';
import type { Arrival, ImportPlan, Refusal } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/state.ts';
import { pathsOf } from '../../core/propose/shape.ts';
import { isEcbFile } from '../../core/rates/ecb.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import { crawleePathOf, isBookkeeping } from '../../core/storages/crawlee-layout.ts';
import type { RawRecord } from '../../core/values.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { MANIFEST } from '../larder-folder.ts';
import { tablesIn } from '../record-files.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { dropped, glimpseOf, headOf } from './samples.ts';

const OPENED_AT_ONCE = 8;
/** In a drop of many files, the first show what the scrapers write, and less is read of the others. */
const FILES_READ_FULLY = 32;
const BRIEF_HEAD = 250;
/** The ECB's whole history takes 2 MB, so a large archive need not be unpacked to see that it is something else. */
const MAX_RATE_FILE_SIZE = 8 << 20;

export interface Drop {
  files: readonly File[];
  /** The sheet or table to read from files that have several. */
  table?: string;
}

/** Opens archives, and hands the first records of each file to `take`. Returns the files that hold no items. */
export async function surveyFiles(
  keeper: Keeper,
  collection: Collection,
  { files, table }: Drop,
  job: Job,
  take: (arrival: Arrival, head: Sample) => Promise<void>,
): Promise<Omit<ImportPlan, 'deliveries'>> {
  const rateFiles: File[] = [];
  const refused: Refusal[] = [];
  const refuse = (name: string) => (error: unknown) => {
    if (!(error instanceof LarderError)) throw error;
    refused.push({ name, reason: error.message });
    return [];
  };
  const unpacked = (await Promise.all(files.map((file) => unpack(file).catch(refuse(file.name))))).flat();
  if (unpacked.some(({ name }) => `/${name}`.endsWith(`/${MANIFEST}`))) {
    throw new LarderError('This is a Larder backup. Restore it on the Storage screen.');
  }
  const byName = new Intl.Collator('en', { numeric: true });
  unpacked.sort((a, b) => byName.compare(a.name, b.name));

  const fallbackSource = fallbackSourceOf(keeper, collection);
  const tablesReadBefore = new Set([...collection.imports.values()].map((earlier) => earlier.table));
  const open = async (file: File, wanted?: number) => {
    refuseBookkeeping(file.name);
    const tables = await tablesIn(keeper.databases, file);
    const usual = tables.find((name) => tablesReadBefore.has(name)) ?? tables[0];
    const chosen = { file, tables, table: usual && (table ?? usual), fallbackSource };
    const head = await headOf(dropped(keeper, chosen), wanted);
    refuseBookkeeping(file.name, head.records);
    void keeper.rawLog.digest(file);
    const glimpse = glimpseOf(head);
    return [{ head, arrival: { ...chosen, paths: pathsOf(head.records), glimpse, onlyTimeDiffers: false } }];
  };
  for (let start = 0; start < unpacked.length; start += OPENED_AT_ONCE) {
    job.progress('Looking at the files', start, unpacked.length);
    const opened = unpacked
      .slice(start, start + OPENED_AT_ONCE)
      .map((file) => open(file, start < FILES_READ_FULLY ? undefined : BRIEF_HEAD).catch(refuse(file.name)));
    for (const { arrival, head } of (await Promise.all(opened)).flat()) {
      if (holdsRates(arrival.tables, head)) rateFiles.push(arrival.file);
      else await take(arrival, head).catch(refuse(arrival.file.name));
    }
  }
  return { rateFiles, refused: refused.sort((a, b) => byName.compare(a.name, b.name)) };
}

function refuseBookkeeping(path: string, records?: readonly RawRecord[]): void {
  if (isBookkeeping(path, records))
    throw new LarderError("It is one of Crawlee's own files, and holds no items.");
}

/** A workbook of several sheets is somebody's own, whatever its first holds. */
const holdsRates = (tables: string[], { file, records }: Sample) =>
  tables.length < 2 && isEcbFile(file.name, records);

export async function holdsCrawleeStorages(files: readonly File[]): Promise<boolean> {
  for (const file of files) if ((await pathsIn(file).catch(() => [])).some(crawleePathOf)) return true;
  return false;
}

/** Whether a drop has rates and no other data, and so needs no collection. It stops at the first file of items. */
export async function holdsOnlyRates(keeper: Keeper, files: readonly File[]): Promise<boolean> {
  if (files.some(({ size }) => size > MAX_RATE_FILE_SIZE)) return false;
  let hasRates = false;
  for (const given of files) {
    for (const file of await unpack(given).catch(() => [])) {
      const head = await headOf(dropped(keeper, { file, fallbackSource: '' }), 1).catch(() => undefined);
      if (head && !holdsRates(await tablesIn(keeper.databases, file), head)) return false;
      hasRates ||= head !== undefined;
    }
  }
  return hasRates;
}
