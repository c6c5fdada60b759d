/** Gathers a file's entries into rows. Errors are LarderErrors, worded to follow the file's name. */
import { LarderError } from '../errors.ts';
import type { BadEntry, Entry } from '../formats/entry.ts';
import { readText } from '../recipe/field-reader.ts';
import type { Cell } from './table.ts';

/** A table is held whole in memory, by each thread that reads scrapes. */
const MOST_BYTES = 20 << 20;
const MOST_ROWS = 200_000;
const MOST_COLUMNS = 200;
const MOST_CELLS = 2_000_000;

const tooLarge = () =>
  new LarderError(
    'It is too large for a table of your own, which has at most 20 MB, 200,000 rows, 200 columns and 2 million cells.',
  );

export function refuseLarge({ size }: Blob): void {
  if (size > MOST_BYTES) throw tooLarge();
}

/** `keys` are those of the records, in the order of a row's cells. `skipped` are the lines that hold no record. */
export async function readRows(chunks: AsyncIterable<Entry[]>, known: readonly string[] = []) {
  const places = new Map(known.map((key, index) => [key, index]));
  const rows: Cell[][] = [];
  const skipped: BadEntry[] = [];
  let length = 0;
  for await (const entries of chunks) {
    for (const entry of entries) {
      if (!('record' in entry)) {
        skipped.push(entry);
        continue;
      }
      const row: Cell[] = new Array(places.size).fill(null);
      for (const [key, raw] of Object.entries(entry.record)) {
        const place = places.get(key) ?? places.size;
        const cell = typeof raw === 'number' && Number.isFinite(raw) ? raw : readText(raw);
        places.set(key, place);
        row[place] = cell;
        length += String(cell ?? '').length;
      }
      rows.push(row);
      if (places.size > MOST_COLUMNS || rows.length * places.size > MOST_CELLS) throw tooLarge();
    }
    if (rows.length + skipped.length > MOST_ROWS || length > MOST_BYTES) throw tooLarge();
  }
  return { keys: [...places.keys()], rows, skipped };
}
