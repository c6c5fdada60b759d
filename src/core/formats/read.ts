import { LarderError } from '../errors.ts';
import { contentOf } from './content.ts';
import type { Entry } from './entry.ts';
import { readJsonLines } from './jsonl.ts';
import { linesOf } from './lines.ts';

/**
 * Streams a file's records, as it was dropped or as the raw log keeps it.
 * Throws a LarderError, to be shown after the file's name, if the file is not data.
 */
export async function* readEntries(
  file: Blob,
  options: { onProgress?: (bytesRead: number) => void } = {},
): AsyncGenerator<Entry[]> {
  let records = 0;
  let others = 0;
  for await (const entries of readJsonLines(linesOf(contentOf(file, options.onProgress)))) {
    if (records === 0) {
      records = entries.filter((entry) => 'record' in entry).length;
      others += entries.length - records;
      if (records === 0 && others > 1000) break;
    }
    yield entries;
  }
  if (records === 0) throw new LarderError(others ? 'It holds no JSON records.' : 'It is empty.');
}

/** The text of the record at `line`, as the file has it. */
export async function readSourceText(file: Blob, line: number): Promise<string> {
  let before = 0;
  for await (const lines of linesOf(contentOf(file))) {
    const text = lines[line - before - 1];
    if (text !== undefined) return text;
    before += lines.length;
  }
  throw new LarderError(`It has no line ${line}.`);
}
