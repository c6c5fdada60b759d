import type { Reading } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { fetchedRecordReader } from './rule-check.ts';

export interface Mended {
  records: RawRecord[];
  /** Each record as it was read, if it was there, and as it is read now. */
  readings: [before: Reading | undefined, after: Reading][];
}

/** Puts the records that new rules give in place of a page's old ones, without ever losing a value. */
export class RecordMender {
  readonly #readBefore: ReturnType<typeof readerOf>;
  readonly #readAfter: ReturnType<typeof readerOf>;

  constructor(
    private readonly before: Recipe,
    private readonly after: Recipe,
  ) {
    this.#readBefore = readerOf(before);
    this.#readAfter = readerOf(after);
  }

  /** What the new records lack comes from the old. Undefined if that cannot be done. */
  mend(old: readonly RawRecord[], fresh: readonly RawRecord[]): Mended | undefined {
    const oldReadings = old.map(this.#readBefore);
    const freshKeys = fresh.map((record) => this.#readAfter(record)?.key);
    const byKey = new Map<string | undefined, number[]>();
    for (const [index, reading] of oldReadings.entries())
      if (reading && !byKey.get(reading.key)?.push(index)) byKey.set(reading.key, [index]);
    const hasKey = new Set(freshKeys);
    const unpaired = new Set([...byKey.values()].flat());

    const mended: Mended = { records: [], readings: [] };
    for (const [place, record] of fresh.entries()) {
      // A mended rule may give another key. Then a record is known by its place on the page.
      const isRekeyed = old.length === fresh.length && !hasKey.has(oldReadings[place]?.key);
      const index = byKey.get(freshKeys[place])?.shift() ?? (isRekeyed ? place : -1);
      const found = Object.entries(record).filter(([, value]) => value !== null);
      const filled = { ...record, ...old[index], ...Object.fromEntries(found) };
      const [before, after] = [oldReadings[index], this.#readAfter(filled)];
      if (before && (!after || this.#loses(before, this.#readAfter(record), after))) return undefined;
      unpaired.delete(index);
      mended.records.push(filled);
      if (after) mended.readings.push([before, after]);
    }
    return unpaired.size === 0 ? mended : undefined;
  }

  /** An old value that is carried over must also read as it did, under the new recipe's spelling. */
  #loses(before: Reading, fresh: Reading | undefined, filled: Reading): boolean {
    const names = Object.keys(this.after.fields);
    return Object.keys(this.before.fields).some((name, index) => {
      const [old, column] = [before.values[index] ?? null, names.indexOf(name)];
      return old !== null && (fresh?.values[column] ?? null) === null && filled.values[column] !== old;
    });
  }
}

function readerOf(recipe: Recipe): (record: RawRecord) => Reading | undefined {
  const read = fetchedRecordReader(recipe);
  return (record) => {
    const result = read(record);
    return result && 'key' in result ? result : undefined;
  };
}
