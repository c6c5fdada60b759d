import { LarderError } from '../../../core/errors.ts';
import { unpack } from '../../../core/formats/archive.ts';
import type { Refusal } from '../../../core/judge/question.ts';
import { spanOf } from '../../../core/rates/quotes.ts';
import { readQuotes } from '../../../core/rates/read.ts';
import type { AddedRates } from '../../../core/rates/views.ts';
import type { CurrentRates } from '../../log/current-rates.ts';
import type { Journal } from '../../log/journal.ts';
import type { RawLog } from '../../log/raw-log.ts';
import type { Job } from '../../platform/jobs.ts';

interface Deps {
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  announceChange(): void;
}

/** Stores the files that can be read as rates, and lists the others. Must be called within a job. */
export async function addRates(deps: Deps, files: readonly File[], job: Job) {
  const rates: AddedRates[] = [];
  const refused: Refusal[] = [];
  const refuse = (name: string) => (error: unknown) => {
    if (!(error instanceof LarderError)) throw error;
    refused.push({ name, reason: error.message });
  };
  for (const [index, given] of files.entries()) {
    job.progress('Reading the rates', index, files.length);
    for (const file of (await unpack(given).catch(refuse(given.name))) ?? []) {
      const quotes = await readQuotes(file).catch(refuse(file.name));
      if (!quotes) continue;
      const isNew = await keep(deps, file);
      rates.push({ name: file.name, ...spanOf(quotes), currencies: quotes.size, isNew });
    }
  }
  return { rates, refused };
}

/** False if the file was there already. A damaged copy is mended, and keeps its place among the files. */
async function keep(deps: Deps, file: File): Promise<boolean> {
  const { journal, rawLog } = deps;
  const { name, size } = file;
  const sha256 = await rawLog.digest(file);
  const isListed = journal.state.rateFiles.has(sha256);
  if (isListed && (await rawLog.findSound(sha256))) return false;
  try {
    await rawLog.store(file, [{ sha256, size }], () => {});
    if (isListed) await deps.rates.noteChanged([sha256]);
    else await journal.record([{ type: 'add-rates', file: { name, sha256, size } }]);
  } finally {
    await deps.rawLog.release([sha256]);
  }
  deps.announceChange();
  return true;
}
