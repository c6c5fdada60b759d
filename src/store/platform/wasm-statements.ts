import type { Sqlite3Static, Database as WasmDatabase } from '@sqlite.org/sqlite-wasm';
import type { Database, SqlValue } from './databases.ts';

const CACHED_STATEMENTS = 64;
const SHORT_TEXT = 200;
const MAX_BYTES_PER_CODE_UNIT = 3;
const [SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, SQLITE_BLOB] = [1, 2, 3, 4];
const [SQLITE_ROW, SQLITE_DONE] = [100, 101];
const SQLITE_TRANSIENT = -1;

interface CApi {
  sqlite3_bind_blob(
    statement: number,
    index: number,
    bytes: number,
    size: number,
    destructor: number,
  ): number;
  sqlite3_column_blob(statement: number, column: number): number;
  sqlite3_bind_double(statement: number, index: number, value: number): number;
  sqlite3_bind_int(statement: number, index: number, value: number): number;
  sqlite3_bind_int64(statement: number, index: number, value: bigint): number;
  sqlite3_bind_null(statement: number, index: number): number;
  sqlite3_bind_text(statement: number, index: number, text: number, size: number, destructor: number): number;
  sqlite3_column_bytes(statement: number, column: number): number;
  sqlite3_column_double(statement: number, column: number): number;
  sqlite3_column_int64(statement: number, column: number): bigint;
  sqlite3_column_text(statement: number, column: number): number;
  sqlite3_column_type(statement: number, column: number): number;
  sqlite3_reset(statement: number): number;
  sqlite3_step(statement: number): number;
}

interface Statement {
  pointer: number;
  columns: string[];
  /** A row of nulls. An object that gains many properties one by one becomes a slow dictionary. */
  blank: object;
  finalize(): void;
}

/** Binds and reads through SQLite's C functions: the library's wrappers cost ten times what SQLite itself does. */
export function adapt({ capi, wasm }: Sqlite3Static, database: WasmDatabase): Database {
  const c: CApi = wasm.exports;
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
  const cached = new Map<string, Statement>();
  let buffer = { pointer: 0, size: 0 };

  function prepare(sql: string): Statement {
    const statement = database.prepare(sql);
    const columns = statement.columnCount > 0 ? statement.getColumnNames() : [];
    return {
      pointer: Number(statement.pointer),
      columns,
      blank: Object.fromEntries(columns.map((name) => [name, null])),
      finalize: () => statement.finalize(),
    };
  }

  function bound(sql: string, params: SqlValue[]): Statement {
    let statement = cached.get(sql);
    if (!statement) {
      if (cached.size >= CACHED_STATEMENTS) {
        for (const stale of cached.values()) stale.finalize();
        cached.clear();
      }
      statement = prepare(sql);
      cached.set(sql, statement);
    }
    for (let index = 0; index < params.length; index++) {
      const code = bind(statement.pointer, index + 1, params[index] ?? null);
      if (code !== 0) database.checkRc(code);
    }
    return statement;
  }

  function bind(statement: number, index: number, value: SqlValue): number {
    if (value === null) return c.sqlite3_bind_null(statement, index);
    if (typeof value === 'bigint') return c.sqlite3_bind_int64(statement, index, value);
    if (typeof value === 'number') {
      if (value === (value | 0)) return c.sqlite3_bind_int(statement, index, value);
      if (Number.isSafeInteger(value)) return c.sqlite3_bind_int64(statement, index, BigInt(value));
      return c.sqlite3_bind_double(statement, index, value);
    }
    const room = value.length * (typeof value === 'string' ? MAX_BYTES_PER_CODE_UNIT : 1) + 1;
    if (room > buffer.size) {
      wasm.dealloc(buffer.pointer);
      buffer = { pointer: wasm.alloc(room), size: room };
    }
    if (typeof value !== 'string') {
      wasm.heap8u().set(value, buffer.pointer);
      return c.sqlite3_bind_blob(statement, index, buffer.pointer, value.length, SQLITE_TRANSIENT);
    }
    return c.sqlite3_bind_text(statement, index, buffer.pointer, writeText(value), SQLITE_TRANSIENT);
  }

  /** Returns the number of bytes. In a browser, a call to the encoder costs more than copying a short text does. */
  function writeText(text: string): number {
    const [heap, { pointer, size }] = [wasm.heap8u(), buffer];
    let at = 0;
    if (text.length <= SHORT_TEXT)
      for (; at < text.length && text.charCodeAt(at) < 0x80; at++) heap[pointer + at] = text.charCodeAt(at);
    return at === text.length ? at : encoder.encodeInto(text, heap.subarray(pointer, pointer + size)).written;
  }

  /** The same holds for the decoder. */
  function readText(bytes: Uint8Array): string {
    let at = 0;
    if (bytes.length <= SHORT_TEXT) while ((bytes[at] ?? 0x80) < 0x80) at++;
    return at === bytes.length ? Reflect.apply(String.fromCharCode, null, bytes) : decoder.decode(bytes);
  }

  /** Leaves the statement ready for its next use after its last row, or an error. */
  function step({ pointer }: Statement): boolean {
    const code = c.sqlite3_step(pointer);
    if (code === SQLITE_ROW) return true;
    c.sqlite3_reset(pointer);
    if (code !== SQLITE_DONE) database.checkRc(code);
    return false;
  }

  function rowOf<Row>({ pointer, columns, blank }: Statement): Row {
    const row: Record<string, unknown> = { ...blank };
    columns.forEach((name, column) => {
      row[name] = cellOf(pointer, column);
    });
    return row as Row;
  }

  /** An integer past 2^53 is returned as a string of digits. */
  function cellOf(statement: number, column: number): SqlValue {
    const type = c.sqlite3_column_type(statement, column);
    if (type === SQLITE_TEXT) {
      const start = c.sqlite3_column_text(statement, column) >>> 0;
      return readText(wasm.heap8u().subarray(start, start + c.sqlite3_column_bytes(statement, column)));
    }
    if (type === SQLITE_BLOB) {
      const start = c.sqlite3_column_blob(statement, column) >>> 0;
      return wasm.heap8u().slice(start, start + c.sqlite3_column_bytes(statement, column));
    }
    if (type !== SQLITE_INTEGER && type !== SQLITE_FLOAT) return null;
    const number = c.sqlite3_column_double(statement, column);
    return type === SQLITE_FLOAT || Number.isSafeInteger(number)
      ? number
      : String(c.sqlite3_column_int64(statement, column));
  }

  return {
    exec: (sql) => void database.exec(sql),
    run(sql, ...params) {
      const statement = bound(sql, params);
      while (step(statement));
    },
    all<Row>(sql: string, ...params: SqlValue[]) {
      const statement = bound(sql, params);
      const rows: Row[] = [];
      while (step(statement)) rows.push(rowOf(statement));
      return rows;
    },
    value(sql, ...params) {
      const statement = bound(sql, params);
      const value = step(statement) ? cellOf(statement.pointer, 0) : null;
      c.sqlite3_reset(statement.pointer);
      return value;
    },
    *iterate<Row>(sql: string) {
      const statement = prepare(sql);
      try {
        while (step(statement)) yield rowOf<Row>(statement);
      } finally {
        statement.finalize();
      }
    },
    inTransaction: () => capi.sqlite3_get_autocommit(database) === 0,
    close() {
      wasm.dealloc(buffer.pointer);
      buffer = { pointer: 0, size: 0 };
      cached.clear();
      database.close();
    },
  };
}
