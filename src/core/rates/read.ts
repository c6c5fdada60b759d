import { LarderError } from '../errors.ts';
import type { Entry } from '../formats/entry.ts';
import { guessFormat } from '../formats/guess-format.ts';
import { readEntries } from '../formats/read.ts';
import { readEcbTable } from './ecb.ts';
import { readReply } from './frankfurter.ts';
import type { Quotes } from './quotes.ts';

/** The ECB's whole history has a row for each working day since 1999. */
const MAX_ROWS = 50_000;

/** Reads an ECB table or a reply of the rates service, as it came or as the raw log keeps it. */
export async function readQuotes(file: Blob): Promise<Quotes> {
  const entries: Entry[] = [];
  for await (const chunk of readEntries(file, await guessFormat(file))) {
    entries.push(...chunk);
    if (entries.length > MAX_ROWS)
      throw new LarderError('It has too many rows to be a table of daily rates.');
  }
  const [first] = entries;
  const isReply = entries.length === 1 && first && 'record' in first && 'rates' in first.record;
  const quotes = isReply ? readReply(first.record) : readEcbTable(entries);
  if (quotes.size === 0) throw new LarderError('It holds no rates.');
  return quotes;
}
