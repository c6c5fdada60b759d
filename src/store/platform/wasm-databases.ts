import initSqlite, { type Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import pLimit from 'p-limit';
import { chunksOf } from '../../core/formats/bytes.ts';
import type { Database, Databases } from './databases.ts';
import { adapt } from './wasm-statements.ts';

let loading: Promise<Sqlite3Static> | undefined;

export function loadSqlite(): Promise<Sqlite3Static> {
  loading ??= initSqlite();
  return loading;
}

/** The caller must hold the lock that makes it the only user of `directory`. */
export async function opfsDatabases(directory: string): Promise<Databases> {
  const sqlite = await loadSqlite();
  // Without `preserveOnInitFailure`, a failed start deletes every database.
  const options = {
    directory,
    initialCapacity: 2,
    preserveOnInitFailure: true,
    forceReinitIfPreviouslyFailed: true,
  };
  const pool = await sqlite.installOpfsSAHPoolVfs(options);
  // The pool reserves no slot while it copies, so nothing else may take one meanwhile.
  const slots = pLimit(1);
  const list = () => pool.getFileNames().flatMap((path) => /^\/(.+)\.db$/.exec(path)?.[1] ?? []);
  // Every database, the next one included, needs a slot for itself and one for its journal.
  const makeRoom = () => pool.reserveMinimumCapacity(2 * (list().length + 1));
  const open = (name: string) => adapt(sqlite, new pool.OpfsSAHPoolDb(`/${name}.db`));
  const remove = (name: string) => {
    pool.unlink(`/${name}.db`);
    pool.unlink(`/${name}.db-journal`);
  };
  return {
    list,
    remove,
    open: (name) => slots(() => makeRoom().then(() => open(name))),
    openCopy: (file) =>
      slots(async () => {
        const name = `copy-${crypto.randomUUID()}`;
        const chunks = chunksOf(file, 1 << 20);
        await makeRoom();
        await pool.importDb(`/${name}.db`, async () => (await chunks.next()).value);
        const copy = open(name);
        return {
          ...copy,
          close() {
            copy.close();
            remove(name);
          },
        };
      }),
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
    async openCopy(file) {
      const { capi, wasm, oo1 } = sqlite;
      // A database in memory cannot be in WAL mode, which these two bytes of the header would ask for.
      const bytes = new Uint8Array(await file.arrayBuffer()).fill(1, 18, 20);
      const copy = new oo1.DB(':memory:');
      const pointer = wasm.allocFromTypedArray(bytes);
      copy.checkRc(
        capi.sqlite3_deserialize(
          copy,
          'main',
          pointer,
          bytes.length,
          bytes.length,
          capi.SQLITE_DESERIALIZE_FREEONCLOSE,
        ),
      );
      return adapt(sqlite, copy);
    },
    remove(name) {
      databases.get(name)?.close();
      databases.delete(name);
    },
  };
}
