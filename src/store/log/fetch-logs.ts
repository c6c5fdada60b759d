/** Reads a fetcher's log, in which each attempt follows the records that it gave. */
import { attemptIn, isAttemptLine, type Logged } from '../../core/fetching/log-lines.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { UTF8_JSONL } from '../../core/formats/format.ts';
import { readEntries } from '../../core/formats/read.ts';
import type { RawRecord } from '../../core/values.ts';

export async function* loggedIn(file: Blob): AsyncGenerator<Logged> {
  const records: RawRecord[] = [];
  for await (const entries of readEntries(file, { format: UTF8_JSONL })) {
    for (const entry of entries) {
      if (!('record' in entry)) continue;
      const attempt = attemptIn(entry.record);
      if (attempt) yield { attempt, records: records.splice(0) };
      else records.push(entry.record);
    }
  }
}

export async function* withoutAttempts(log: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  for await (const entries of log)
    yield entries.filter((entry) => !('record' in entry && isAttemptLine(entry.record)));
}
