/** Replays a write-ahead log onto its database, by https://www.sqlite.org/fileformat2.html#the_write_ahead_log. */
import { LarderError } from '../../../core/errors.ts';
import { type Bytes, bytesAt, chunksOf, firstBytesOf } from '../../../core/formats/bytes.ts';

const MAGIC = 0x377f0682;
const HEADER_SIZE = 32;
const FRAME_HEADER_SIZE = 24;
const FRAMES_PER_READ = 256;
const WAL_MODE = 2;
/** Where a database's header has its two bytes for the journal mode. */
const MODE_AT = 18;

const COPY_AGAIN = 'Close the program that writes the database, and copy it again.';
const damaged = () => new LarderError(`Its -wal file is damaged or cut off. ${COPY_AGAIN}`);
const foreign = () => new LarderError(`The -wal file beside it is not its own. ${COPY_AGAIN}`);

type Checksum = [number, number];

const viewOf = (bytes: Bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export async function isWriteAheadLog(file: Blob): Promise<boolean> {
  return file.size >= 4 && (viewOf(await firstBytesOf(file)).getUint32(0) & ~1) === MAGIC;
}

export const isInWalMode = async (database: Blob) => (await firstBytesOf(database))[MODE_AT] === WAL_MODE;

/** The database as of the log's last commit, in parts. It needs no log. */
export async function replayed(database: Blob, log: Blob): Promise<BlobPart[]> {
  const { pages, pageCount, pageSize } = await committedPages(log);
  if (pages.size === 0) return [database];
  const head = await firstBytesOf(database);
  const stated = head.length >= 100 ? viewOf(head).getUint16(16) : 0;
  if ((stated === 1 ? 65_536 : stated) !== pageSize || !(await isInWalMode(database))) throw foreign();
  const first = pages.get(1) ?? (await bytesAt(database, 0, pageSize));
  pages.set(1, first.fill(1, MODE_AT, MODE_AT + 2));

  const parts: BlobPart[] = [];
  let done = 0;
  let blanks = 0;
  const copyUpTo = (end: number) => {
    if (end <= done) return;
    const own = database.slice(done * pageSize, end * pageSize);
    // SQLite does not write a page that it frees in the transaction that added it.
    const lacking = (end - done) * pageSize - own.size;
    blanks += lacking;
    if (blanks > database.size + 100 * log.size) throw foreign();
    parts.push(own, new Uint8Array(lacking));
  };
  for (const [number, page] of [...pages].sort(([a], [b]) => a - b)) {
    if (number > pageCount) break;
    copyUpTo(number - 1);
    parts.push(page);
    done = number;
  }
  copyUpTo(pageCount);
  return parts;
}

async function committedPages(log: Blob) {
  if (log.size < HEADER_SIZE || !(await isWriteAheadLog(log))) throw damaged();
  const header = viewOf(await firstBytesOf(log));
  const isLittleEndian = header.getUint32(0) === MAGIC;
  const pageSize = header.getUint32(8);
  let sum = checksumOf(header, 0, 24, [0, 0], isLittleEndian);
  if (!isStatedAt(header, 24, sum) || pageSize < 512 || pageSize > 65_536) throw damaged();

  const frameSize = FRAME_HEADER_SIZE + pageSize;
  const pages = new Map<number, Bytes>();
  const pending = new Map<number, Bytes>();
  let pageCount = 0;
  let isValid = true;
  for await (const chunk of chunksOf(log.slice(HEADER_SIZE), FRAMES_PER_READ * frameSize)) {
    for (let at = 0; at < chunk.length; at += frameSize) {
      const bytes = chunk.subarray(at, at + frameSize);
      const frame = viewOf(bytes);
      // Frames with other salts are left over from before the last checkpoint.
      const isCurrent = bytes.length < 16 || frame.getBigUint64(8) === header.getBigUint64(16);
      if (bytes.length < frameSize) {
        if (isValid && isCurrent) throw damaged();
        break;
      }
      if (isValid && isCurrent) {
        sum = checksumOf(frame, 0, 8, sum, isLittleEndian);
        sum = checksumOf(frame, FRAME_HEADER_SIZE, frameSize, sum, isLittleEndian);
      }
      isValid &&= isCurrent && isStatedAt(frame, 16, sum);
      const pagesAfterCommit = frame.getUint32(4);
      // A transaction that was rolled back leaves invalid frames too, but never a commit among them.
      if (!isValid && isCurrent && pagesAfterCommit > 0) throw damaged();
      if (!isValid) continue;
      pending.set(frame.getUint32(0), bytes.slice(FRAME_HEADER_SIZE));
      if (pagesAfterCommit === 0) continue;
      for (const [number, page] of pending) pages.set(number, page);
      pending.clear();
      pageCount = pagesAfterCommit;
    }
  }
  return { pages, pageCount, pageSize };
}

function checksumOf(
  view: DataView,
  start: number,
  end: number,
  [a, b]: Checksum,
  isLittleEndian: boolean,
): Checksum {
  for (let at = start; at < end; at += 8) {
    a = (a + view.getUint32(at, isLittleEndian) + b) >>> 0;
    b = (b + view.getUint32(at + 4, isLittleEndian) + a) >>> 0;
  }
  return [a, b];
}

const isStatedAt = (view: DataView, at: number, [a, b]: Checksum) =>
  view.getUint32(at) === a && view.getUint32(at + 4) === b;
