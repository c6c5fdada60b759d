/** A SQLite database that is in use keeps its newest rows in a `-wal` file, and an index of that in a `-shm` file. */
import { LarderError } from '../../../core/errors.ts';
import { firstBytesOf } from '../../../core/formats/bytes.ts';
import { isSqlite } from '../../../core/formats/content.ts';
import type { Refusal } from '../../../core/judge/question.ts';
import { isInWalMode, isWriteAheadLog, replayed } from './wal-frames.ts';

const SIDE_FILE = /-(?:wal|shm)$/;
const SMALLEST_PAGE = 512;
const INDEX_VERSION = 3_007_000;

/** Joins each database with its log. Other files pass through, in their order. */
export async function withWriteAheadLogs(
  files: File[],
): Promise<{ files: File[]; refused: Refusal[]; notes: string[] }> {
  const sides = new Map(files.filter(({ name }) => SIDE_FILE.test(name)).map((file) => [file.name, file]));
  const databases = new Set<File>();
  for (const file of files) {
    const mayBeOne = file.size % SMALLEST_PAGE === 0 || sides.has(`${file.name}-wal`);
    // A file that cannot be read is reported by whatever reads it next.
    if (mayBeOne && (await isSqlite(file).catch(() => false))) databases.add(file);
  }
  const databaseNames = new Set([...databases].map(({ name }) => name));

  const result = { files: [] as File[], refused: [] as Refusal[], notes: [] as string[] };
  for (const file of files) {
    const { name } = file;
    try {
      if (databases.has(file)) {
        const log = sides.get(`${name}-wal`);
        if (!log && (await isInWalMode(file))) result.notes.push(await noteOnLoneDatabase(name, sides));
        result.files.push(log && log.size > 0 ? await joined(file, log) : file);
      } else if (!sides.has(name)) result.files.push(file);
      else if (!databaseNames.has(name.replace(SIDE_FILE, '')) && (await isOtherFile(file)))
        result.files.push(file);
    } catch (error) {
      if (!(error instanceof LarderError)) throw error;
      result.refused.push({ name, reason: error.message });
    }
  }
  return result;
}

async function joined(database: File, log: File): Promise<File> {
  const lastModified = Math.max(database.lastModified, log.lastModified);
  return new File(await replayed(database, log), database.name, { lastModified });
}

/** A database file does not show whether it was closed cleanly. Only its `-shm` index can. */
async function noteOnLoneDatabase(name: string, sides: ReadonlyMap<string, File>): Promise<string> {
  const index = sides.get(`${name}-shm`);
  if (index && ((await framesOnlyInLog(index)) ?? 0) > 0) {
    throw new LarderError(`Its newest rows are in ${name}-wal. Import the two files together.`);
  }
  return `${name} came with no -wal file. If ${name}-wal lies beside it, that holds its newest rows: import the two together.`;
}

/** Whether a file whose database is not here is only named like one of SQLite's. A real log is refused. */
async function isOtherFile(file: File): Promise<boolean> {
  if (await isWriteAheadLog(file)) {
    const database = file.name.replace(SIDE_FILE, '');
    throw new LarderError(
      `It holds only the latest changes to the SQLite database ${database}. Import the two files together.`,
    );
  }
  return file.size > 0 && (await framesOnlyInLog(file)) === undefined;
}

/** By https://www.sqlite.org/walformat.html. Undefined if the file is no index. */
async function framesOnlyInLog(index: File): Promise<number | undefined> {
  const head = await firstBytesOf(index);
  if (head.length < 100) return undefined;
  const view = new DataView(head.buffer, head.byteOffset);
  const [version, written, copied] = [
    view.getUint32(0, true),
    view.getUint32(16, true),
    view.getUint32(96, true),
  ];
  return version === INDEX_VERSION ? written - copied : undefined;
}
