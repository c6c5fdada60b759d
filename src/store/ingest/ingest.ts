import { LarderError } from '../../core/errors.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Import } from '../../core/journal/entries.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Flaw } from '../../core/recipe/reading.ts';
import type { Hash } from '../hashing.ts';
import type { Job } from '../jobs.ts';
import { addProblem } from '../tables/problems.ts';
import type { Tables } from '../tables/tables.ts';
import { Batch, placementOf } from './batch.ts';
import { ItemWriter } from './item-writer.ts';

export const UNREADABLE_FILE = 'The file cannot be read';

const DEFAULT_BATCH_WEIGHT = 128 << 20;
const ITEMS_PER_BREATH = 256;

export interface IngestParts {
  /** Streams an import's records from the raw log, with progress as a fraction of the file. */
  entriesOf(arrival: Import, onProgress: (fraction: number) => void): AsyncIterable<Entry[]>;
  hash: Hash;
  /** How much is gathered before it is written, in rough bytes. It never affects the tables. */
  batchWeight?: number;
}

/** The one path from raw files to tables. It runs within `Tables.write`. */
export class Ingest {
  readonly #tables: Tables;
  readonly #parts: IngestParts;
  readonly #job: Job;
  readonly #batch: Batch;
  readonly #writer: ItemWriter;
  readonly #tallies: Tally[] = [];
  readonly #readers;

  constructor(tables: Tables, parts: IngestParts, job: Job) {
    this.#tables = tables;
    this.#parts = parts;
    this.#job = job;
    this.#batch = new Batch(tables.rulesFor(''));
    this.#writer = new ItemWriter(tables, parts.hash);
    this.#readers = new Map(
      Object.entries(tables.layout.recipes).map(([id, recipe]) => [
        id,
        { readerFor: recordReader(recipe), placement: placementOf(recipe, tables.layout.columns) },
      ]),
    );
  }

  /** A file that cannot be read fails the whole if it is among `essential`, and is otherwise a problem. */
  async run(imports: readonly Import[], essential?: ReadonlySet<string>): Promise<void> {
    const totalSize = imports.reduce((sum, { size }) => sum + size, 0);
    let sizeDone = 0;
    for (const arrival of imports) {
      const file = this.#tables.addImport(arrival);
      this.#tallies[file] = sumTallies([]);
      const step = imports.length > 1 ? `Reading ${imports.length} files` : `Reading ${arrival.name}`;
      try {
        await this.#read(file, (fraction) =>
          this.#job.progress(step, sizeDone + fraction * arrival.size, totalSize),
        );
      } catch (error) {
        if (!(error instanceof LarderError)) throw error;
        if (essential?.has(arrival.id))
          throw new LarderError(`${arrival.name} was not imported. ${error.message}`);
        addProblem(
          this.#tables.database,
          { file, line: 0 },
          { field: null, reason: UNREADABLE_FILE, text: error.message },
        );
      }
      sizeDone += arrival.size;
    }
    await this.#flush();
    this.#writer.finish();
    this.#tallies.forEach((tally, file) => {
      this.#tables.database.run('UPDATE files SET tally = ? WHERE number = ?', JSON.stringify(tally), file);
    });
    await this.#job.breathe();
  }

  async #read(file: number, onProgress: (fraction: number) => void): Promise<void> {
    const arrival = this.#tables.importAt(file);
    const reader = this.#readers.get(arrival.recipeId);
    if (!reader) throw new LarderError('Its recipe is missing.');
    const read = reader.readerFor(arrival);
    const tally = this.#tallyOf(file);
    const note = (line: number, flaw: Flaw) => addProblem(this.#tables.database, { file, line }, flaw);
    const reject = (line: number, flaw: Flaw) => {
      tally.read++;
      tally.rejected++;
      note(line, flaw);
    };

    for await (const entries of this.#parts.entriesOf(arrival, onProgress)) {
      for (const entry of entries) {
        if (!('record' in entry)) {
          reject(entry.line, { field: null, reason: entry.reason, text: entry.text });
          continue;
        }
        for (const reading of read(entry.record)) {
          if ('rejected' in reading) {
            reject(entry.line, reading.rejected);
            continue;
          }
          tally.read++;
          for (const flaw of reading.flaws) note(entry.line, flaw);
          this.#batch.add(reading, file, entry.line, reader.placement);
        }
      }
      if (this.#batch.weight >= (this.#parts.batchWeight ?? DEFAULT_BATCH_WEIGHT)) await this.#flush();
      await this.#job.breathe();
    }
  }

  async #flush(): Promise<void> {
    for (const [index, draft] of this.#batch.take().entries()) {
      this.#writer.write(draft, ({ file }, outcome) => this.#tallyOf(file)[outcome]++);
      if (index % ITEMS_PER_BREATH === 0) await this.#job.breathe();
    }
  }

  #tallyOf(file: number): Tally {
    const tally = this.#tallies[file];
    if (!tally) throw new Error(`File ${file} is not being read.`);
    return tally;
  }
}
