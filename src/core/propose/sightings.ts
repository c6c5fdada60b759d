import type { Sample } from '../recipe/proposal.ts';
import { recordReader } from '../recipe/reader.ts';
import type { Reading } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { Value } from '../values.ts';
import { medianOf } from './stats.ts';

const MINUTE = 60_000;

/** A column with each value replaced by a small number, and 0 for null. */
export interface Codes {
  of: Int32Array;
  /** One more than the highest code. */
  count: number;
}

/** What a recipe reads in the samples, in order of source and time, and divided into snapshots. */
export class Sightings {
  readonly rows: Reading[] = [];
  /** For each row, the first row of its snapshot. */
  readonly snapshotStart: Int32Array;
  /** For each row, the first row of its source. */
  readonly sourceStart: Int32Array;
  readonly #names: string[];
  readonly #codes = new Map<string, Codes>();

  constructor(recipe: Recipe, samples: readonly Sample[]) {
    const sources = readingsBySource(recipe, samples);
    const size = sources.reduce((sum, readings) => sum + readings.length, 0);
    this.#names = Object.keys(recipe.fields);
    this.snapshotStart = new Int32Array(size);
    this.sourceStart = new Int32Array(size);
    for (const readings of sources) this.#append(readings.sort((a, b) => a.time - b.time));
  }

  valueOf(row: number, field: string): Value {
    return this.rows[row]?.values[this.#names.indexOf(field)] ?? null;
  }

  /** Equal for the rows that agree in all of these fields, and 0 where all of them are empty. */
  codesOf(fields: readonly string[]): Codes {
    const id = JSON.stringify(fields);
    const codes = this.#codes.get(id) ?? this.#encode(fields);
    this.#codes.set(id, codes);
    return codes;
  }

  #encode(fields: readonly string[]): Codes {
    if (fields.length <= 1) {
      const index = this.#names.indexOf(fields[0] ?? '');
      return encode(this.rows.map(({ values }) => values[index] ?? null));
    }
    const [head, last] = [this.codesOf(fields.slice(0, -1)), this.codesOf(fields.slice(-1))];
    return encode(this.rows.map((_, row) => (head.of[row] ?? 0) * last.count + (last.of[row] ?? 0) || null));
  }

  #append(readings: readonly Reading[]): void {
    const pause = longestPauseOf(readings);
    const first = this.rows.length;
    let start = first;
    for (const reading of readings) {
      const row = this.rows.length;
      if (reading.time - (this.rows.at(-1)?.time ?? 0) > pause) start = row;
      this.snapshotStart[row] = start;
      this.sourceStart[row] = first;
      this.rows.push(reading);
    }
  }
}

function readingsBySource(recipe: Recipe, samples: readonly Sample[]): Reading[][] {
  // While the order of day and month is still an open question, either one tells the snapshots apart.
  const readerOf = recordReader({ ...recipe, dateOrder: recipe.dateOrder ?? 'dmy' });
  const sources = new Map<string, Reading[]>();
  for (const { file, records } of samples) {
    const read = readerOf(file);
    for (const record of records) {
      for (const reading of read(record)) {
        if ('rejected' in reading) continue;
        if (!sources.get(reading.source)?.push(reading)) sources.set(reading.source, [reading]);
      }
    }
  }
  return [...sources.values()];
}

/** The longest gap between two records of one snapshot, which is none where all of them share its time. */
function longestPauseOf(readings: readonly Reading[]): number {
  const gaps = readings.map(({ time }, row) => time - (readings[row - 1]?.time ?? time)).filter(Boolean);
  const usual = medianOf(gaps) ?? 0;
  const timesAreShared = readings.length >= 2 * (gaps.length + 1);
  if (usual >= (timesAreShared ? 1 : 5) * MINUTE) return 0;
  return Math.max(10 * usual, MINUTE / 2);
}

function encode(values: readonly Value[]): Codes {
  const codes = new Map<Value, number>([[null, 0]]);
  const of = new Int32Array(values.length);
  values.forEach((value, row) => {
    const known = codes.get(value);
    of[row] = known ?? codes.size;
    if (known === undefined) codes.set(value, codes.size);
  });
  return { of, count: codes.size };
}
