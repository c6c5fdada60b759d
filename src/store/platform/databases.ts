export type SqlValue = string | number | bigint | Uint8Array | null;

export interface Database {
  /** Runs statements that take no parameters. */
  exec(sql: string): void;
  run(sql: string, ...params: SqlValue[]): void;
  /** Rows as objects keyed by column name. The caller vouches for their type. */
  all<Row>(sql: string, ...params: SqlValue[]): Row[];
  /** The first cell of the first row, or null. */
  value(sql: string, ...params: SqlValue[]): SqlValue;
  iterate<Row>(sql: string): Iterable<Row>;
  inTransaction(): boolean;
  close(): void;
}

/** A place that holds named SQLite databases. */
export interface Databases {
  list(): string[];
  open(name: string): Promise<Database>;
  /** Opens a copy of a database file, which is deleted when it is closed. */
  openCopy(file: Blob): Promise<Database>;
  /** The database must be closed. */
  remove(name: string): void;
}

/** Everything that `work` writes is stored, or none of it. Only one may run at a time. */
export async function transaction<Result>(database: Database, work: () => Promise<Result>): Promise<Result> {
  database.exec('BEGIN');
  try {
    const result = await work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    // SQLite has already rolled back after some errors, such as a full disk.
    if (database.inTransaction()) database.exec('ROLLBACK');
    throw error;
  }
}

/** A transaction for synchronous work, which cannot overlap with other work. */
export function atomically<Result>(database: Database, work: () => Result): Result {
  database.run('BEGIN');
  try {
    const result = work();
    database.run('COMMIT');
    return result;
  } catch (error) {
    if (database.inTransaction()) database.run('ROLLBACK');
    throw error;
  }
}

/** In bytes. */
export function sizeOfDatabase(database: Database): number {
  return Number(database.value('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size'));
}
