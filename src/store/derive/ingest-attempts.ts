import { pageOf } from '../../core/fetching/attempt.ts';
import { fetchedRecordReader } from '../../core/fetching/rule-check.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { logEntriesIn } from '../log/fetch-logs.ts';
import type { Database } from '../platform/databases.ts';
import { addAttempt } from '../tables/attempts.ts';
import { addListed, addPass } from '../tables/listing-passes.ts';

/** Writes all that a fetch log says beyond its records: the attempts, what was listed where, and the passes. */
export async function ingestAttempts(
  database: Database,
  { file, fetcher, recipe }: { file: number; fetcher: string; recipe: Recipe | undefined },
  log: Blob,
): Promise<void> {
  const read = recipe && fetchedRecordReader(recipe);
  for await (const entry of logEntriesIn(log)) {
    if ('pass' in entry) {
      addPass(database, file, fetcher, entry.pass);
      continue;
    }
    const { attempt, records } = entry;
    addAttempt(database, file, fetcher, attempt);
    const start = pageOf(attempt.via?.start ?? attempt.url);
    for (const [index, record] of attempt.links ? records.entries() : []) {
      const reading = read?.(record);
      const position = (index + 1) / records.length;
      if (reading && 'key' in reading) addListed(database, { ...reading, fetcher, start, position });
    }
  }
}
