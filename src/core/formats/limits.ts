/** Far above real files. They turn a file that would exhaust memory or time into a quick, clear refusal. */
import { LarderError } from '../errors.ts';

const MB = 2 ** 20;
const GB = 2 ** 30;

/** In characters, for a line, a row or a record. */
export const MAX_RECORD_LENGTH = 32 * MB;
export const MAX_NESTING = 200;
/** As many as a spreadsheet can have. */
export const MAX_COLUMNS = 16_384;

const MAX_ZIP_FILES = 100_000;
const MAX_ZIP_SIZE = 16 * GB;
const MAX_PART_SIZE = GB;
// Scraped text shrinks 5 to 50 times, and one record repeated for ever about 300 times.
const MAX_EXPANSION = 500;
const HARMLESS_SIZE = 64 * MB;

export const recordTooLong = () =>
  new LarderError(`It has a line or record of over ${MAX_RECORD_LENGTH / MB} MB.`);

export const nestedTooDeeply = () => new LarderError(`It is nested over ${MAX_NESTING} levels deep.`);

export function checkColumns(count: number): void {
  if (count > MAX_COLUMNS) throw new LarderError(`It has over ${MAX_COLUMNS} columns.`);
}

export function checkExpansion(zippedSize: number, unzippedSize: number): void {
  if (unzippedSize > HARMLESS_SIZE && unzippedSize > zippedSize * MAX_EXPANSION) {
    throw new LarderError(`It unzips to over ${MAX_EXPANSION} times its size, which real data does not.`);
  }
}

export function checkZip(files: number, unzippedSize: number): void {
  if (files > MAX_ZIP_FILES) throw new LarderError(`It holds over ${MAX_ZIP_FILES} files. Split it up.`);
  if (unzippedSize > MAX_ZIP_SIZE) {
    throw new LarderError(`It unzips to over ${MAX_ZIP_SIZE / GB} GB. Unzip it and drop the folder.`);
  }
}

/** For the parts of a file that must be in memory whole. */
export function checkPartSize(part: string, unzippedSize: number): void {
  if (unzippedSize > MAX_PART_SIZE) {
    throw new LarderError(`It has ${part} of over ${MAX_PART_SIZE / GB} GB. Save it as CSV or JSONL.`);
  }
}
