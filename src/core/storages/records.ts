import { csvLine } from '../formats/csv-writer.ts';
import type { RawRecord } from '../values.ts';
import { exactText } from './exact-json.ts';

/** Every field that any of the records has, in order of first appearance. */
export function fieldsOf(records: Iterable<RawRecord>): string[] {
  const fields = new Set<string>();
  for (const record of records) for (const field of Object.keys(record)) fields.add(field);
  return [...fields];
}

export function cellText(record: RawRecord, field: string): string | null {
  const value = Object.hasOwn(record, field) ? record[field] : null;
  if (value === null || value === undefined) return null;
  return exactText(value);
}

/** `records` is gone through twice, since the header must name every field. */
export function* csvOf(records: () => Iterable<RawRecord>): Generator<string> {
  const fields = fieldsOf(records());
  if (fields.length === 0) return;
  yield csvLine(fields);
  for (const record of records()) yield csvLine(fields.map((field) => cellText(record, field)));
}
