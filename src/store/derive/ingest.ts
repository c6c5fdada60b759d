import { LarderError } from '../../core/errors.ts';
import { hasLines } from '../../core/formats/blocks.ts';
import { contentOf } from '../../core/formats/content.ts';
import { CUT_OFF } from '../../core/formats/entry.ts';
import { CensusTaker } from '../../core/health/census.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Import } from '../../core/journal/entries.ts';
import { contextsOf, partAt, sizeOf } from '../../core/journal/parts.ts';
import type { LookupTable } from '../../core/lookups/table.ts';
import { placeOf } from '../../core/recipe/file-place.ts';
import { REASONS } from '../../core/recipe/flaws.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Flaw, Reading, Rejection } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import { saveCensus } from '../tables/census.ts';
import { type FileReading, readingOf, saveReading } from '../tables/files.ts';
import { addProblem, addUnreadableFile } from '../tables/problems.ts';
import {
  addStatedAmounts,
  CurrenciesChanged,
  prevailingCurrencies,
  type SourceCurrencies,
  sourcesWithBareAmounts,
} from '../tables/source-currencies.ts';
import type { Tables, Write } from '../tables/tables.ts';
import { judgeBrokenDays } from './broken-prices.ts';
import { CurrencyCounter } from './currency-counter.ts';
import { DraftBuffer, placementOf, type Slot } from './draft-buffer.ts';
import { ingestAttempts } from './ingest-attempts.ts';
import { ItemWriter } from './item-writer.ts';
import { type BlockReaders, readInParallel, type Taker } from './read-in-parallel.ts';
import { UnreadableImports } from './unreadable-imports.ts';

const DEFAULT_BUFFER_SIZE = 128 << 20;
const FEWEST_BLOCKS = 4;
const ITEMS_PER_YIELD = 256;

export interface IngestOptions {
  /** The currency to assume for each source, in place of that in the tables. */
  currencies?: SourceCurrencies;
  /** How much is read before it is written, in rough bytes. */
  bufferSize?: number;
  blockReaders?: BlockReaders;
}

/** The one path from raw files to tables. It runs within `Tables.write`. */
export class Ingest {
  readonly #buffer: DraftBuffer;
  readonly #bufferSize: number;
  readonly #blockReaders: BlockReaders | undefined;
  readonly #openWriter: () => Promise<ItemWriter>;
  readonly #writer: Promise<ItemWriter>;
  readonly #readings = new Map<number, FileReading>();
  /** By the id of the recipe that uses them. */
  readonly #lookups = new Map<string, LookupTable[]>();
  readonly #readers;
  readonly #currencies;
  readonly #siteRules;

  constructor(
    private readonly tables: Tables,
    write: Write,
    private readonly files: StoredFiles,
    private readonly job: Job,
    {
      currencies = prevailingCurrencies(tables.database),
      bufferSize = DEFAULT_BUFFER_SIZE,
      blockReaders,
    }: IngestOptions,
  ) {
    this.#bufferSize = bufferSize;
    this.#blockReaders = blockReaders;
    this.#buffer = new DraftBuffer(tables.rulesFor(''));
    this.#openWriter = () => ItemWriter.open(tables, write, files);
    this.#writer = this.#openWriter();
    this.#currencies = new CurrencyCounter(currencies);
    this.#siteRules = new Map(
      tables.layout.extraction?.rules.flatMap(([site, rule]) => (rule ? [[site, rule]] : [])),
    );
    this.#readers = new Map(
      Object.entries(tables.layout.recipes).map(([id, recipe]) => [
        id,
        { recipe, readerFor: recordReader(recipe), placement: placementOf(recipe, tables.layout.columns) },
      ]),
    );
  }

  /** Reads what is new in each import. An unreadable import is recorded as a problem, unless it is `essential`. */
  async run(imports: readonly Import[], essential?: ReadonlySet<string>): Promise<void> {
    const { database } = this.tables;
    await this.#writer;
    for (const recipeId of new Set(imports.map((imported) => imported.recipeId)))
      this.#lookups.set(recipeId, await this.files.loadLookups(this.tables.layout.lookups?.[recipeId] ?? []));
    const totalSize = imports.reduce((sum, imported) => sum + sizeOf(imported), 0);
    const step = `Reading ${imports.length > 1 ? `${imports.length} files` : imports[0]?.name}`;
    const readToTheEnd: [file: number, reading: FileReading][] = [];
    const sources = new Set<string>();
    const unreadable = new Map<string, string>();
    let sizeDone = 0;
    for (const imported of imports) {
      const size = sizeOf(imported);
      const reading = readingOf(this.tables, imported.id) ?? {
        tallies: [],
        lastWholeLine: 0,
        isCutOff: false,
      };
      const file = this.tables.putImport(imported);
      this.#readings.set(file, reading);
      const censuses: CensusTaker[] = [];
      try {
        await this.#read(file, reading, censuses, (fraction) =>
          this.job.progress(step, sizeDone + fraction * size, totalSize),
        );
        readToTheEnd.push([file, reading]);
      } catch (error) {
        if (!(error instanceof LarderError)) throw error;
        if (essential?.has(imported.id)) unreadable.set(imported.id, error.message);
        else addUnreadableFile(database, file, error.message, await this.files.isSound(imported));
      }
      censuses.forEach((census, part) => {
        const counted = census.finish();
        for (const { source } of counted) sources.add(source);
        saveCensus(database, file, part, counted);
      });
      sizeDone += size;
    }
    // Thrown only now, so that one more attempt is enough however many files are damaged.
    if (unreadable.size > 0) throw new UnreadableImports(unreadable);
    this.#saveCurrencies();
    await this.#flush();
    for (const [file, reading] of readToTheEnd) saveReading(database, file, reading);
    await judgeBrokenDays(this.tables, this.#openWriter, sources, this.job);
    await this.job.yieldToEventLoop();
  }

  async #read(
    file: number,
    reading: FileReading,
    censuses: CensusTaker[],
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const imported = this.tables.importAt(file);
    const reader = this.#readers.get(imported.recipeId);
    if (imported.fetcherId) {
      const about = { file, fetcher: imported.fetcherId, recipe: reader?.recipe };
      await ingestAttempts(this.tables.database, about, await this.files.open(imported));
      // The log of a test has attempts, and no recipe.
      if (!reader) return;
    }
    if (!reader) throw new LarderError('Its recipe is missing.');
    const contexts = contextsOf(imported).map((context) => ({
      ...context,
      currencyFor: this.#currencies.currencyFor,
      lookups: this.#lookups.get(imported.recipeId),
    }));
    const readers = contexts.map(reader.readerFor);
    const [fields, followed] = [Object.keys(reader.recipe.fields), followedIn(this.tables.layout.columns)];
    for (const context of contexts)
      censuses.push(new CensusTaker(placeOf(context, reader.recipe), fields, followed?.name));
    const note = (line: number, flaw: Flaw) => addProblem(this.tables.database, { file, line }, flaw);
    const take = (result: Reading | Rejection, line: number, slot?: Slot) => {
      const part = partAt(imported, line);
      const tally = tallyAt(reading, part);
      tally.read++;
      if ('rejected' in result) {
        tally.rejected++;
        note(line, result.rejected);
        // Records of another kind, such as reviews among products, do not count against the scrape's health.
        const isFault =
          !reading.isCutOff &&
          imported.format?.kind !== 'html' &&
          result.rejected.reason !== REASONS.otherKind;
        if (isFault) censuses[part]?.reject(result.place, line);
      } else {
        for (const flaw of result.flaws) note(line, flaw);
        censuses[part]?.accept(result, line);
        this.#buffer.add(result, file, line, reader.placement, slot);
      }
    };

    if (
      reading.lastWholeLine === 0 &&
      (await this.#readInParallel(imported, reader.recipe, reading, take, onProgress))
    )
      return;
    const readBefore = reading.lastWholeLine;
    for await (const entries of this.files.entriesOf(
      { ...imported, siteRules: this.#siteRules },
      onProgress,
    )) {
      for (const entry of entries) {
        const { line } = entry;
        if (line <= readBefore) continue;
        reading.isCutOff = 'reason' in entry && entry.reason === CUT_OFF;
        const results =
          'record' in entry
            ? readers[partAt(imported, line)]?.(entry.record)
            : [{ rejected: { field: null, ...entry }, place: {} }];
        for (const result of results ?? []) take(result, line);
        if (!reading.isCutOff) reading.lastWholeLine = line;
      }
      await this.#flushIfFull();
    }
  }

  /** Tells whether it has read the whole file. */
  async #readInParallel(
    file: Import,
    recipe: Recipe,
    reading: FileReading,
    take: Taker['reading'],
    onProgress: (fraction: number) => void,
  ): Promise<boolean> {
    const [readers, { format }] = [this.#blockReaders, file];
    if (!readers || sizeOf(file) < FEWEST_BLOCKS * readers.blockSize) return false;
    if (!hasLines(format) || file.shape || file.fetcherId) return false;
    const blob = await this.files.open(file);
    const content = contentOf(blob, (bytesRead) => onProgress(bytesRead / blob.size));
    const lookups = JSON.stringify(this.#lookups.get(file.recipeId));
    const task = {
      id: crypto.randomUUID(),
      file,
      format,
      recipe,
      lookups,
      currencies: this.#currencies.assumed,
    };
    return readInParallel(readers, task, content, {
      reading: take,
      endOfBlock: ({ amounts, lastLine }) => {
        this.#currencies.add(amounts);
        Object.assign(reading, { lastWholeLine: lastLine, isCutOff: false });
        return this.#flushIfFull();
      },
    });
  }

  /** Throws if amounts that state no currency, new or old, turn out to have been given the wrong one. */
  #saveCurrencies(): void {
    const [{ database }, { assumed }] = [this.tables, this.#currencies];
    for (const { source, code, amounts } of this.#currencies.take())
      addStatedAmounts(database, source, code, amounts);
    const found = prevailingCurrencies(database);
    if (sourcesWithBareAmounts(database).some((source) => found.get(source) !== assumed.get(source)))
      throw new CurrenciesChanged(found);
  }

  async #flushIfFull(): Promise<void> {
    if (this.#buffer.size >= this.#bufferSize) await this.#flush();
    await this.job.yieldToEventLoop();
  }

  async #flush(): Promise<void> {
    const writer = await this.#writer;
    let written = 0;
    for (const draft of this.#buffer.take()) {
      writer.add(draft, ({ file, line }, outcome) => {
        const reading = this.#readings.get(file);
        if (reading) tallyAt(reading, partAt(this.tables.importAt(file), line))[outcome]++;
      });
      if (written++ % ITEMS_PER_YIELD === 0) await this.job.yieldToEventLoop();
    }
    writer.flush();
  }
}

function tallyAt({ tallies }: FileReading, part: number): Tally {
  tallies[part] ??= sumTallies([]);
  return tallies[part];
}
