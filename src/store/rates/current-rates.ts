import { LarderError } from '../../core/errors.ts';
import { hasRates } from '../../core/journal/larder-wide.ts';
import { type Quotes, ratesFrom } from '../../core/rates/quotes.ts';
import type { Rates } from '../../core/rates/rates.ts';
import type { Keeper } from '../keeper.ts';

interface Reading {
  rates: Rates;
  /** By SHA-256. Null for a damaged file. */
  files: Map<string, Quotes | null>;
}

const readings = new WeakMap<Keeper, { revision: string; stamp: string; reading: Promise<Reading> }>();

/** Changes whenever the rates may, and is the same on a later visit. */
export function ratesRevision({ journal: { state }, rateCopies }: Keeper): string {
  if (!hasRates(state)) return '';
  const files = [...state.rateFiles.keys()].map((sha256) => sha256.slice(0, 12));
  const typed = [...state.typedRates].map(([id, { perEuro }]) => `${id} ${perEuro}`);
  return [rateCopies.stamp, ...files, ...typed].join();
}

/** Jobs call this, so it must never wait for the job queue. */
export const currentRates = async (keeper: Keeper): Promise<Rates> => (await currentReading(keeper)).rates;

export function currentReading(keeper: Keeper): Promise<Reading> {
  const [revision, { stamp }, last] = [ratesRevision(keeper), keeper.rateCopies, readings.get(keeper)];
  if (last?.revision === revision) return last.reading;
  const reading = read(keeper, last?.stamp === stamp ? last.reading : undefined);
  readings.set(keeper, { revision, stamp, reading });
  reading.catch(() => readings.delete(keeper));
  return reading;
}

async function read(keeper: Keeper, earlier: Promise<Reading> | undefined): Promise<Reading> {
  const { rateFiles, typedRates } = keeper.journal.state;
  const known = (await earlier)?.files;
  const files: Reading['files'] = new Map();
  for (const sha256 of rateFiles.keys())
    files.set(sha256, known?.get(sha256) ?? (await quotesIn(keeper, sha256)));
  const sound = [...files.values()].filter((quotes) => quotes !== null);
  return { rates: ratesFrom(sound, typedRates.values()), files };
}

async function quotesIn({ rawLog }: Keeper, sha256: string): Promise<Quotes | null> {
  const [file, { readQuotes }] = await Promise.all([
    rawLog.findSound(sha256),
    import('../../core/rates/read.ts'),
  ]);
  try {
    return file ? await readQuotes(file.content) : null;
  } catch (error) {
    if (error instanceof LarderError) return null;
    throw error;
  }
}
