import { PUSHED_AT } from '../../core/storages/storage.ts';
import type { Catalogue } from './catalogue.ts';

const PUSHES_REMEMBERED = 10_000;
const RECORDS_PER_READ = 500;

/** A line of JSON, as it was given. */
export interface PushedRecord {
  line: string;
  pushedAt: number;
}

/** Append-only lists of records. */
export class Datasets {
  constructor(private readonly catalogue: Catalogue) {}

  /** A push that is repeated with the same ticket adds nothing. */
  push(id: string, records: readonly PushedRecord[], ticket?: string): void {
    const { database } = this.catalogue;
    if (ticket && database.all('SELECT 1 FROM pushes WHERE ticket = ?', ticket).length > 0) return;
    this.catalogue.change(id, 'dataset', (dataset) => {
      for (const { line, pushedAt } of records)
        database.run(
          'INSERT INTO records VALUES (?, ?, ?, ?)',
          dataset.number,
          dataset.count++,
          pushedAt,
          line,
        );
      if (!ticket) return;
      database.run('INSERT INTO pushes VALUES (?)', ticket);
      database.run('DELETE FROM pushes WHERE rowid <= last_insert_rowid() - ?', PUSHES_REMEMBERED);
    });
  }

  read(
    id: string,
    offset: number,
    limit: number,
    fromTheEnd = false,
  ): { records: PushedRecord[]; total: number } {
    const { number, count } = this.catalogue.get(id, 'dataset');
    const start = fromTheEnd ? count - offset - limit : offset;
    const records = this.catalogue.database.all<PushedRecord>(
      'SELECT line, pushedAt FROM records WHERE storage = ? AND position >= ? AND position < ? ORDER BY position',
      ...[number, start, start + limit],
    );
    return { records: fromTheEnd ? records.reverse() : records, total: count };
  }

  /** The current records, a chunk at a time. */
  *chunks(id: string): Generator<PushedRecord[]> {
    const { count } = this.catalogue.get(id, 'dataset');
    for (let offset = 0; offset < count; offset += RECORDS_PER_READ)
      yield this.read(id, offset, Math.min(RECORDS_PER_READ, count - offset)).records;
  }
}

/** Adds the push time to the line as text, so that no number loses a digit. A record that already has one keeps it. */
export function withItsTime({ line, pushedAt }: PushedRecord): string {
  const time = `"${PUSHED_AT}":"${new Date(pushedAt).toISOString()}"`;
  if (line.includes(`"${PUSHED_AT}":`)) return line;
  return line === '{}' ? `{${time}}` : `${line.slice(0, -1)},${time}}`;
}
