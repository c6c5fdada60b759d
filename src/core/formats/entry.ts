import type { RawRecord } from '../values.ts';

/** A record at its place in a file: the line it starts on, or its row or number where lines mean nothing. */
export interface RecordEntry {
  line: number;
  record: RawRecord;
}

/** A place that should have held a record. */
export interface BadEntry {
  line: number;
  reason: string;
  text: string;
}

export type Entry = RecordEntry | BadEntry;
