/** Reads a fetcher's log, in which each attempt follows the records that it gave. */
import { attemptIn, isRecordLine, type LogEntry, passIn } from '../../core/fetching/log-lines.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { UTF8_JSONL } from '../../core/formats/format.ts';
import { readEntries } from '../../core/formats/read.ts';
import type { RawRecord } from '../../core/values.ts';

export async function* logEntriesIn(file: Blob): AsyncGenerator<LogEntry> {
  const records: RawRecord[] = [];
  for await (const entries of readEntries(file, { format: UTF8_JSONL })) {
    for (const { record } of entries.filter((entry) => 'record' in entry)) {
      if (isRecordLine(record)) {
        records.push(record);
        continue;
      }
      const [attempt, pass] = [attemptIn(record), passIn(record)];
      if (attempt) yield { attempt, records: records.splice(0) };
      if (pass) yield { pass };
    }
  }
}

export async function* onlyRecords(log: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  for await (const entries of log)
    yield entries.filter((entry) => !('record' in entry) || isRecordLine(entry.record));
}
