import { LarderError } from '../../core/errors.ts';
import { hasRates } from '../../core/journal/larder-wide.ts';
import { type Quotes, ratesFrom } from '../../core/rates/quotes.ts';
import type { Rates } from '../../core/rates/rates.ts';
import type { Files } from '../platform/files.ts';
import type { Journal } from './journal.ts';
import type { RawLog } from './raw-log.ts';

const STAMP = 'rates-stamp';

interface LoadedRates {
  rates: Rates;
  /** By SHA-256. Null for a damaged file. */
  files: Map<string, Quotes | null>;
}

/** The exchange rates that the stored rate files and the typed rates add up to. */
export class CurrentRates {
  #last: { revision: string; stamp: string; loading: Promise<LoadedRates> } | undefined;

  private constructor(
    private readonly files: Files,
    private readonly journal: Journal,
    private readonly rawLog: RawLog,
    /** Changes when a stored file is found damaged or is repaired, which the journal does not record. */
    private stamp: string,
  ) {}

  static async open(files: Files, journal: Journal, rawLog: RawLog): Promise<CurrentRates> {
    return new CurrentRates(files, journal, rawLog, (await (await files.read(STAMP))?.text()) ?? '');
  }

  /** Changes whenever the rates may have changed, and is stable across restarts. */
  get revision(): string {
    const { state } = this.journal;
    if (!hasRates(state)) return '';
    const files = [...state.rateFiles.keys()].map((sha256) => sha256.slice(0, 12));
    const typed = [...state.typedRates].map(([id, { perEuro }]) => `${id} ${perEuro}`);
    return [this.stamp, ...files, ...typed].join();
  }

  /** Jobs call this, so it must never wait for the job queue. */
  load(): Promise<LoadedRates> {
    const [revision, stamp, last] = [this.revision, this.stamp, this.#last];
    if (last?.revision === revision) return last.loading;
    const loading = this.#read(last?.stamp === stamp ? last.loading : undefined);
    this.#last = { revision, stamp, loading };
    loading.catch(() => {
      this.#last = undefined;
    });
    return loading;
  }

  /** Call with the hashes of raw files that were damaged or repaired. Changes the revision if any is a rate file. */
  async noteChanged(hashes: Iterable<string>): Promise<void> {
    if (![...hashes].some((sha256) => this.journal.state.rateFiles.has(sha256))) return;
    this.stamp = crypto.randomUUID();
    await this.files.write(STAMP, new Blob([this.stamp]));
  }

  async #read(earlier: Promise<LoadedRates> | undefined): Promise<LoadedRates> {
    const { rateFiles, typedRates } = this.journal.state;
    const known = (await earlier)?.files;
    const files: LoadedRates['files'] = new Map();
    for (const sha256 of rateFiles.keys())
      files.set(sha256, known?.get(sha256) ?? (await this.#quotesIn(sha256)));
    const sound = [...files.values()].filter((quotes) => quotes !== null);
    return { rates: ratesFrom(sound, typedRates.values()), files };
  }

  async #quotesIn(sha256: string): Promise<Quotes | null> {
    const [file, { readQuotes }] = await Promise.all([
      this.rawLog.findSound(sha256),
      import('../../core/rates/read.ts'),
    ]);
    try {
      return file ? await readQuotes(file.content) : null;
    } catch (error) {
      if (error instanceof LarderError) return null;
      throw error;
    }
  }
}
