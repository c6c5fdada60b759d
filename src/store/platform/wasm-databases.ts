import initSqlite, {
  type PreparedStatement,
  type Sqlite3Static,
  type Database as WasmDatabase,
} from '@sqlite.org/sqlite-wasm';
import type { Database, Databases, SqlValue } from './databases.ts';

const CACHED_STATEMENTS = 64;

let loading: Promise<Sqlite3Static> | undefined;

function loadSqlite(): Promise<Sqlite3Static> {
  loading ??= initSqlite();
  return loading;
}

/** The caller must hold the lock that makes it the only user of `directory`. */
export async function opfsDatabases(directory: string): Promise<Databases> {
  const sqlite = await loadSqlite();
  // Without `preserveOnInitFailure`, a failed start deletes every database.
  const options = { directory, preserveOnInitFailure: true, forceReinitIfPreviouslyFailed: true };
  const pool = await sqlite.installOpfsSAHPoolVfs(options);
  const list = () => pool.getFileNames().flatMap((path) => /^\/(.+)\.db$/.exec(path)?.[1] ?? []);
  return {
    list,
    async open(name) {
      // Every database, this one included, needs a slot for itself and one for its journal.
      await pool.reserveMinimumCapacity(2 * (list().length + 1));
      return adapt(sqlite, new pool.OpfsSAHPoolDb(`/${name}.db`));
    },
    remove(name) {
      pool.unlink(`/${name}.db`);
      pool.unlink(`/${name}.db-journal`);
    },
  };
}

export async function memoryDatabases(): Promise<Databases> {
  const sqlite = await loadSqlite();
  const databases = new Map<string, Database>();
  return {
    list: () => [...databases.keys()],
    async open(name) {
      const database = databases.get(name) ?? adapt(sqlite, new sqlite.oo1.DB(':memory:'));
      databases.set(name, database);
      return { ...database, close() {} };
    },
    remove(name) {
      databases.get(name)?.close();
      databases.delete(name);
    },
  };
}

function adapt({ capi }: Sqlite3Static, database: WasmDatabase): Database {
  const statements = new Map<string, PreparedStatement>();

  function withStatement<Result>(
    sql: string,
    params: SqlValue[],
    use: (statement: PreparedStatement) => Result,
  ) {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= CACHED_STATEMENTS) {
        for (const stale of statements.values()) stale.finalize();
        statements.clear();
      }
      statement = database.prepare(sql);
      statements.set(sql, statement);
    }
    try {
      return use(params.length > 0 ? statement.bind(params) : statement);
    } finally {
      statement.reset();
    }
  }

  return {
    exec: (sql) => void database.exec(sql),
    run: (sql, ...params) => void withStatement(sql, params, (statement) => statement.step()),
    all: <Row>(sql: string, ...params: SqlValue[]) =>
      withStatement(sql, params, (statement) => {
        const rows: Row[] = [];
        while (statement.step()) rows.push(statement.get({}) as Row);
        return rows;
      }),
    inTransaction: () => capi.sqlite3_get_autocommit(database) === 0,
    close: () => database.close(),
  };
}
