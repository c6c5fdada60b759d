import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import { withoutExtension } from '../../core/file-names.ts';
import { pathsIn, unpack } from '../../core/formats/archive.ts';
import { keepInMemory } from '../../core/formats/bytes.ts';
import type { ReadingChoices } from '../../core/formats/format.ts';
import { pagePartsAmong } from '../../core/formats/html/names.ts';
import type { ImportPlan, LookupFile } from '../../core/intake.ts';
import { type Collection, emptyCollection } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { lookupsIn } from '../../core/lookups/recognise.ts';
import { errorReplyIn } from '../../core/propose/error-reply.ts';
import { isEcbFile } from '../../core/rates/ecb.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { crawleePathOf, isBookkeeping } from '../../core/storages/crawlee-layout.ts';
import { shortened } from '../../core/wording.ts';
import { withWriteAheadLogs } from '../log/foreign/write-ahead-logs.ts';
import { MANIFEST } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { recipeNamed } from './naming.ts';
import { fileOpener, type Opened } from './open-file.ts';
import { type PageLack, pageNotes } from './page-notes.ts';
import { firstOf, HEAD_RECORDS } from './samples.ts';
import { unchangedOpener } from './unchanged.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

const OPENED_AT_ONCE = 8;
/** In a drop of many files, the first ones show what the scrapers write, so less is read of the others. */
const FILES_READ_FULLY = 32;
const BRIEF_HEAD = 250;
/** The check shares this many records out among a drop's files. */
const RECORDS_JUDGED = 20_000;
const FEWEST_JUDGED = 20;
/** Up to this size a file is hashed while it is being opened, since little is wasted if it is then refused. */
const MAX_EARLY_HASH_SIZE = 256 << 20;
/** The ECB's whole history takes 2 MB, so a large archive need not be unpacked to see that it is something else. */
const MAX_RATE_FILE_SIZE = 8 << 20;
/** What Spark, Hadoop, Delta Lake, Larder's lake and file managers keep beside the data. */
const MARKERS =
  /(?:^|\/)(?:_SUCCESS|_(?:common_)?metadata|_(?:started|committed)_\d+|no-rows\.parquet|Thumbs\.db|desktop\.ini|\.DS_Store|[^/]*\.crc|[^/]*_\$folder\$)$|(?:^|\/)(?:_delta_log|_temporary|_spark_metadata|\.larder-lake|__MACOSX)\//;

export interface Drop {
  files: readonly File[];
  choices?: ReadingChoices;
  /** The folder that each file is in, where the command knows it and the name does not say. */
  folders?: ReadonlyMap<File, string>;
  /** The recipe that a script has named. */
  given?: Recipe;
  /** The user has said that none of them is a table of their own. */
  areScrapes?: boolean;
}

/** Opens archives, and hands the first records of each file to `take`. Returns the files that hold no items. */
export async function surveyFiles(
  deps: Deps,
  collection: Collection,
  { files, choices = {}, folders, given, areScrapes }: Drop,
  job: Job,
  take: (opened: Opened) => Promise<void>,
): Promise<Omit<ImportPlan, 'fileSets'>> {
  const rateFiles: File[] = [];
  const lookupFiles: LookupFile[] = [];
  const refused: Refusal[] = [];
  const lacking: { name: string; lack: PageLack }[] = [];
  const refuse = (name: string) => (error: unknown) => {
    if (!(error instanceof LarderError)) throw error;
    refused.push({ name, reason: error.message });
    return [];
  };
  await keepInMemory(files, (done, total) => job.progress('Opening the files', done, total));
  const unpacked = (
    await pLimit(OPENED_AT_ONCE).map(files, (file) => unpack(file).catch(refuse(file.name)))
  ).flat();
  if (unpacked.some(({ name }) => `/${name}`.endsWith(`/${MANIFEST}`))) {
    throw new LarderError('This is a Larder backup. Restore it on the Storage screen.');
  }
  const byName = new Intl.Collator('en', { numeric: true });
  const earlierPages = [...collection.imports.values()].filter(({ format }) => format?.kind === 'html');
  const isPartOfPage = pagePartsAmong([...unpacked, ...earlierPages].map(({ name }) => name));
  const isMarker = ({ name }: File) => MARKERS.test(name) || isBookkeeping(name) || isPartOfPage(name);
  const passedOver = unpacked.filter(isMarker).map(({ name }) => name);
  const whole = await withWriteAheadLogs(unpacked.filter((file) => !isMarker(file)));
  // So list.csv comes before list_fixed.csv.
  const wanted = whole.files.sort((a, b) =>
    byName.compare(withoutExtension(a.name), withoutExtension(b.name)),
  );
  refused.push(...whole.refused);

  // The command has already looked for each database's `-wal` file, which a browser cannot do.
  const notes = folders ? [] : whole.notes;
  const open = fileOpener(deps, collection, choices, { given, folders, isOneFile: wanted.length === 1 });
  const isReadAsBefore = ({ recipeId }: Import) =>
    Object.values(choices).every((choice) => choice === undefined) && (!given || recipeId === givenId);
  const givenId = given && recipeNamed(collection, given.name)?.id;
  const openUnchanged = unchangedOpener(deps, [...collection.imports.values()].filter(isReadAsBefore));
  const openBriefly = async (file: File) =>
    (await openUnchanged(file, folders?.get(file))) ?? open(file, BRIEF_HEAD);
  async function asLookups({ incoming, plainRecords }: Opened): Promise<LookupFile[]> {
    if (areScrapes || collection.lookups.size === 0) return [];
    const { file, tables, table } = incoming;
    const sha256 = await deps.rawLog.digest(file);
    return lookupsIn({ file, tables }, sha256, plainRecords, collection)
      .filter((lookup) => choices.table === undefined || lookup.table === table)
      .map((lookup) => ({ file, name: lookup.name, isSame: lookup.sha256 === sha256 }));
  }
  const share = Math.min(HEAD_RECORDS, Math.max(FEWEST_JUDGED, Math.floor(RECORDS_JUDGED / wanted.length)));
  for (let start = 0; start < wanted.length; start += OPENED_AT_ONCE) {
    job.progress('Looking at the files', start, wanted.length);
    const opening = wanted.slice(start, start + OPENED_AT_ONCE).map(async (file) => {
      if (file.size <= MAX_EARLY_HASH_SIZE) void deps.rawLog.digest(file);
      const opened = await (start < FILES_READ_FULLY ? open(file) : openBriefly(file)).catch(
        refuse(file.name),
      );
      if ('head' in opened) void deps.rawLog.digest(file);
      return opened;
    });
    for (const opened of (await Promise.all(opening)).flat()) {
      const { incoming, head } = opened;
      incoming.folder = folders?.get(incoming.file);
      if (incoming.format?.kind === 'html') {
        if (opened.lack) lacking.push({ name: incoming.file.name, lack: opened.lack });
        await take(opened).catch(refuse(incoming.file.name));
        continue;
      }
      incoming.sample = firstOf(head.records, share);
      if (hasStrayBytes(head))
        notes.push(`${incoming.file.name} has bytes that are not valid text, and each is shown as \ufffd.`);
      const reply = given ? undefined : errorReplyIn(opened.plainRecords);
      const versions = await asLookups(opened);
      if (versions.length > 0) lookupFiles.push(...versions);
      else if (isBookkeeping(incoming.file.name, head.records)) passedOver.push(incoming.file.name);
      else if (holdsRates(opened)) rateFiles.push(incoming.file);
      else if (reply)
        refused.push({
          name: incoming.file.name,
          reason: `It holds no items, only the message "${shortened(reply)}".`,
        });
      else await take(opened).catch(refuse(incoming.file.name));
    }
  }
  refused.sort((a, b) => byName.compare(a.name, b.name));
  return { rateFiles, lookupFiles, refused, passedOver, notes: [...notes, ...pageNotes(lacking)] };
}

const hasStrayBytes = ({ records }: Sample) =>
  records.some((record) =>
    Object.values(record).some((cell) => typeof cell === 'string' && cell.includes('\ufffd')),
  );

/** A workbook with several sheets is not an ECB rate file, whatever its first sheet holds. */
const holdsRates = ({ incoming, plainRecords }: Opened) =>
  incoming.tables.length < 2 && isEcbFile(incoming.file.name, plainRecords);

export async function holdsCrawleeStorages(files: readonly File[]): Promise<boolean> {
  for (const file of files) if ((await pathsIn(file).catch(() => [])).some(crawleePathOf)) return true;
  return false;
}

/** Whether a drop has rates and no other data, and so needs no collection. It stops at the first file of items. */
export async function holdsOnlyRates(deps: Deps, files: readonly File[]): Promise<boolean> {
  if (files.some(({ size }) => size > MAX_RATE_FILE_SIZE)) return false;
  const open = fileOpener(deps, emptyCollection('', ''), {});
  let hasRates = false;
  for (const given of files) {
    for (const file of await unpack(given).catch(() => [])) {
      const opened = await open(file, 1).catch(() => undefined);
      if (opened && !holdsRates(opened)) return false;
      hasRates ||= opened !== undefined;
    }
  }
  return hasRates;
}
