import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { LarderError } from '../errors.ts';
import { type Bytes, chunksOfStream } from './bytes.ts';
import { checkExpansion, checkZip } from './limits.ts';

/** A zip's files by their paths. */
export type Zip = ReadonlyMap<string, FileEntry>;

export async function openZip(file: Blob): Promise<Zip> {
  // Some writers' two headers for a file disagree in harmless flags. The checksum is what counts.
  const reader = new ZipReader(new BlobReader(file), {
    useWebWorkers: false,
    checkCrc32: true,
    checkLocalDirectory: false,
  });
  const entries = await reader.getEntries().catch((cause) => {
    throw damaged(cause);
  });
  const files = entries.filter((entry) => !entry.directory);
  // The stated sizes can be trusted: unzipping fails as soon as a file outgrows its own.
  const unzippedSize = files.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkZip(files.length, unzippedSize);
  checkExpansion(file.size, unzippedSize);
  if (files.some((entry) => entry.encrypted)) throw new LarderError('It has a password. Unzip it first.');
  return new Map(files.map((entry) => [entry.filename.replaceAll('\\', '/'), entry]));
}

/** Whether the zip is really a document of an office suite. */
export const isOfficeFile = (zip: Zip) =>
  zip.has('[Content_Types].xml') || zip.has('mimetype') || isWorkbook(zip);

export const isWorkbook = (zip: Zip) => zip.has('xl/workbook.xml');

export async function* unzip(entry: FileEntry): AsyncGenerator<Bytes> {
  let fail: (cause: unknown) => void = () => {};
  const { readable, writable } = new TransformStream<Bytes, Bytes>({
    start(controller) {
      fail = (cause) => controller.error(cause);
    },
  });
  entry.getData(writable).catch(fail);
  try {
    yield* chunksOfStream(readable);
  } catch (cause) {
    throw damaged(cause);
  }
}

function damaged(cause: unknown): LarderError {
  return new LarderError('Its zip data is damaged or cut off. Copy or download the file again.', { cause });
}
