import { bytesAt } from '../../../core/formats/bytes.ts';
import { isPlainText } from '../../../core/formats/content.ts';
import { isNamedAsPage } from '../../../core/formats/html/names.ts';
import { MAX_RECORD_LENGTH } from '../../../core/formats/limits.ts';

const LINE_FEED = 0x0a;
const SEARCH_STEP = 1 << 16;
/** A scraper's buffered output can stop in the middle of a row for minutes. */
const QUIET_MS = 10 * 60_000;

/** A file that is being written, without a last line that may be half done: `24` could yet become `24.99`. */
export async function wholeLinesOf(file: File, now: number): Promise<File> {
  if (isNamedAsPage(file.name) || !(await isPlainText(file))) return file;
  const end = await afterLastLineFeed(file);
  const lastLine = (await file.slice(end, end + MAX_RECORD_LENGTH).text()).trim();
  const isWhole =
    /[\]}]$|^$/.test(lastLine) || (!lastLine.startsWith('{') && now - file.lastModified > QUIET_MS);
  // In UTF-16 a line feed is two bytes, so the file cannot be cut at one.
  if (isWhole || lastLine.includes('\0')) return file;
  return new File([file.slice(0, end)], file.name, { lastModified: file.lastModified });
}

async function afterLastLineFeed(file: Blob): Promise<number> {
  for (let end = file.size; end > 0 && file.size - end < MAX_RECORD_LENGTH; end -= SEARCH_STEP) {
    const start = Math.max(0, end - SEARCH_STEP);
    const at = (await bytesAt(file, start, end - start)).lastIndexOf(LINE_FEED);
    if (at !== -1) return start + at + 1;
  }
  return file.size > MAX_RECORD_LENGTH ? file.size : 0;
}
