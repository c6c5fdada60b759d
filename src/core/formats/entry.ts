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

/** An entry as a format's reader finds it, with its whole text where the format has text. */
export type Found = (RecordEntry & { text?: string }) | BadEntry;

export const CUT_OFF = 'The file is cut off';
