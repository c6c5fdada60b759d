import { LarderError } from '../../core/errors.ts';
import { CUT_OFF } from '../../core/formats/entry.ts';
import { CensusTaker } from '../../core/health/census.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Import } from '../../core/journal/entries.ts';
import { contextsOf, partAt, sizeOf } from '../../core/journal/parts.ts';
import { placeOf } from '../../core/recipe/file-place.ts';
import { REASONS } from '../../core/recipe/flaws.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Flaw } from '../../core/recipe/reading.ts';
import { loggedIn } from '../log/fetch-logs.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import { saveCensus } from '../tables/census.ts';
import { addAttempt } from '../tables/fetches.ts';
import { type FileReading, readingOf, saveReading } from '../tables/files.ts';
import { addProblem, addUnreadableFile } from '../tables/problems.ts';
import { prevailingCurrencies, type SourceCurrencies } from '../tables/source-currencies.ts';
import type { Tables, Write } from '../tables/tables.ts';
import { judgeBrokenDays } from './broken-prices.ts';
import { CurrencyCounter } from './currency-counter.ts';
import { DraftBuffer, placementOf } from './draft-buffer.ts';
import { ItemWriter } from './item-writer.ts';

const DEFAULT_BUFFER_SIZE = 128 << 20;
const ITEMS_PER_YIELD = 256;

export interface IngestOptions {
  /** The currency to assume for each source, in place of that in the tables. */
  currencies?: SourceCurrencies;
  /** How much is read before it is written, in rough bytes. */
  bufferSize?: number;
}

/** The one path from raw files to tables. It runs within `Tables.write`. */
export class Ingest {
  readonly #buffer: DraftBuffer;
  readonly #bufferSize: number;
  readonly #writer: ItemWriter;
  readonly #readings = new Map<number, FileReading>();
  readonly #readers;
  readonly #currencies;

  constructor(
    private readonly tables: Tables,
    private readonly write: Write,
    private readonly files: StoredFiles,
    private readonly job: Job,
    { currencies = prevailingCurrencies(tables.database), bufferSize = DEFAULT_BUFFER_SIZE }: IngestOptions,
  ) {
    this.#bufferSize = bufferSize;
    this.#buffer = new DraftBuffer(tables.rulesFor(''));
    this.#writer = new ItemWriter(tables, write);
    this.#currencies = new CurrencyCounter(currencies);
    this.#readers = new Map(
      Object.entries(tables.layout.recipes).map(([id, recipe]) => [
        id,
        { recipe, readerFor: recordReader(recipe), placement: placementOf(recipe, tables.layout.columns) },
      ]),
    );
  }

  /** Reads what is new in each import. One that cannot be read is a problem, unless it is `essential`. */
  async run(imports: readonly Import[], essential?: ReadonlySet<string>): Promise<void> {
    const { database } = this.tables;
    const totalSize = imports.reduce((sum, arrival) => sum + sizeOf(arrival), 0);
    const step = `Reading ${imports.length > 1 ? `${imports.length} files` : imports[0]?.name}`;
    const readToTheEnd: [file: number, reading: FileReading][] = [];
    const sources = new Set<string>();
    let sizeDone = 0;
    for (const arrival of imports) {
      const size = sizeOf(arrival);
      const reading = readingOf(this.tables, arrival.id) ?? {
        tallies: [],
        lastWholeLine: 0,
        isCutOff: false,
      };
      const file = this.tables.putImport(arrival);
      this.#readings.set(file, reading);
      const censuses: CensusTaker[] = [];
      try {
        await this.#read(file, reading, censuses, (fraction) =>
          this.job.progress(step, sizeDone + fraction * size, totalSize),
        );
        readToTheEnd.push([file, reading]);
      } catch (error) {
        if (!(error instanceof LarderError)) throw error;
        if (essential?.has(arrival.id))
          throw new LarderError(`${arrival.name} was not imported. ${error.message}`);
        addUnreadableFile(database, file, error.message, await this.files.isSound(arrival));
      }
      censuses.forEach((census, part) => {
        const counted = census.finish();
        for (const { source } of counted) sources.add(source);
        saveCensus(database, file, part, counted);
      });
      sizeDone += size;
    }
    this.#currencies.save(database);
    await this.#flush();
    for (const [file, reading] of readToTheEnd) saveReading(database, file, reading);
    await judgeBrokenDays(this.tables, this.write, sources, this.job);
    await this.job.yieldToEventLoop();
  }

  async #read(
    file: number,
    reading: FileReading,
    censuses: CensusTaker[],
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const arrival = this.tables.importAt(file);
    const reader = this.#readers.get(arrival.recipeId);
    if (arrival.fetcherId) {
      for await (const { attempt } of loggedIn(await this.files.open(arrival)))
        addAttempt(this.tables.database, file, arrival.fetcherId, attempt);
      // A fetcher that was tried and never saved has attempts, and no recipe.
      if (!reader) return;
    }
    if (!reader) throw new LarderError('Its recipe is missing.');
    const contexts = contextsOf(arrival).map((context) => ({
      ...context,
      currencyFor: this.#currencies.currencyFor,
    }));
    const readers = contexts.map(reader.readerFor);
    for (const context of contexts)
      censuses.push(new CensusTaker(placeOf(context, reader.recipe), Object.keys(reader.recipe.fields)));
    const readBefore = reading.lastWholeLine;
    const note = (line: number, flaw: Flaw) => addProblem(this.tables.database, { file, line }, flaw);

    for await (const entries of this.files.entriesOf(arrival, onProgress)) {
      for (const entry of entries) {
        const { line } = entry;
        if (line <= readBefore) continue;
        const part = partAt(arrival, line);
        const tally = tallyAt(reading, part);
        reading.isCutOff = 'reason' in entry && entry.reason === CUT_OFF;
        const results =
          'record' in entry
            ? readers[part]?.(entry.record)
            : [{ rejected: { field: null, ...entry }, place: {} }];
        for (const result of results ?? []) {
          tally.read++;
          if ('rejected' in result) {
            tally.rejected++;
            note(line, result.rejected);
            // Reviews among products say nothing of how the scrape went.
            const isFault = !reading.isCutOff && result.rejected.reason !== REASONS.otherKind;
            if (isFault) censuses[part]?.reject(result.place, line);
          } else {
            for (const flaw of result.flaws) note(line, flaw);
            censuses[part]?.accept(result, line);
            this.#buffer.add(result, file, line, reader.placement);
          }
        }
        if (!reading.isCutOff) reading.lastWholeLine = line;
      }
      if (this.#buffer.size >= this.#bufferSize) await this.#flush();
      await this.job.yieldToEventLoop();
    }
  }

  async #flush(): Promise<void> {
    for (const [index, draft] of this.#buffer.take().entries()) {
      this.#writer.add(draft, ({ file, line }, outcome) => {
        const reading = this.#readings.get(file);
        if (reading) tallyAt(reading, partAt(this.tables.importAt(file), line))[outcome]++;
      });
      if (index % ITEMS_PER_YIELD === 0) await this.job.yieldToEventLoop();
    }
    this.#writer.flush();
  }
}

function tallyAt({ tallies }: FileReading, part: number): Tally {
  tallies[part] ??= sumTallies([]);
  return tallies[part];
}
