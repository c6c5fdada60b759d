import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { LarderError, messageOf } from '../../../core/errors.ts';
import type { Databases } from '../databases.ts';
import { loadSqlite, memoryDatabases } from '../wasm-databases.ts';
import { adapt } from '../wasm-statements.ts';

const VFS = 'node-fs';

/** By directory, a check that may throw to forbid a write. The one VFS serves all directories. */
const guards = new Map<string, () => void>();

/** The browser's own SQLite on files, so that the command needs no native module. The caller holds the folder's lock. */
export async function fileDatabases(directory: string, beforeWrite: () => void): Promise<Databases> {
  guards.set(resolve(directory), beforeWrite);
  const sqlite = await loadSqlite();
  if (!sqlite.capi.sqlite3_vfs_find(VFS)) installVfs(sqlite);
  const pathOf = (name: string) => join(directory, `${name}.db`);
  return {
    openCopy: (await memoryDatabases()).openCopy,
    list: () => fs.readdirSync(directory).flatMap((file) => /^(.+)\.db$/.exec(file)?.[1] ?? []),
    open: async (name) => adapt(sqlite, new sqlite.oo1.DB({ filename: pathOf(name), flags: 'c', vfs: VFS })),
    remove(name) {
      beforeWrite();
      for (const ending of ['', '-journal', '-wal']) fs.rmSync(pathOf(name) + ending, { force: true });
    },
  };
}

function installVfs({ capi, wasm, vfs }: Sqlite3Static): void {
  const opened = new Map<number, { descriptor: number; guard?: () => void }>();
  const fd = (file: number) => opened.get(file)?.descriptor ?? -1;
  function fdToWrite(file: number): number {
    opened.get(file)?.guard?.();
    return fd(file);
  }
  const text = (pointer: number) => wasm.cstrToJs(pointer) ?? '';
  const bytesAt = (pointer: number, size: number) =>
    wasm.heap8u().subarray(pointer >>> 0, (pointer >>> 0) + size);
  /** A new function each time: the library caches a function with the signature of its first use. */
  const doNothing = () => () => capi.SQLITE_OK;

  /** An exception must not unwind through SQLite, which would then leave its work half done. */
  function attempt(work: () => unknown) {
    try {
      work();
      return capi.SQLITE_OK;
    } catch (error) {
      if (!(error instanceof LarderError)) console.warn(messageOf(error));
      return capi.SQLITE_IOERR;
    }
  }

  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  vfs.installVfs({
    io: {
      struct: io,
      methods: {
        xRead(file, buffer, size, offset) {
          let read = 0;
          const code = attempt(() => {
            read = fs.readSync(fd(file), bytesAt(buffer, size), 0, size, Number(offset));
          });
          bytesAt(buffer, size).fill(0, read);
          return code || (read < size ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK);
        },
        xWrite: (file, buffer, size, offset) =>
          attempt(() => {
            for (let at = 0; at < size; )
              at += fs.writeSync(fdToWrite(file), bytesAt(buffer, size), at, size - at, Number(offset) + at);
          }),
        xTruncate: (file, size) => attempt(() => fs.ftruncateSync(fdToWrite(file), Number(size))),
        xSync: (file) => attempt(() => fs.fsyncSync(fd(file))),
        xFileSize: (file, size) => attempt(() => wasm.poke64(size, BigInt(fs.fstatSync(fd(file)).size))),
        xClose: (file) => attempt(() => fs.closeSync(fd(file))),
        xLock: doNothing(),
        xUnlock: doNothing(),
        // No other process has the file, so any rollback journal was left by a crash and must be rolled back.
        xCheckReservedLock: (_, isReserved) => attempt(() => wasm.poke32(isReserved, 0)),
        xFileControl: () => capi.SQLITE_NOTFOUND,
        xSectorSize: doNothing(),
        xDeviceCharacteristics: doNothing(),
      },
    },
    vfs: {
      name: VFS,
      struct: Object.assign(new capi.sqlite3_vfs(), { $iVersion: 1, $szOsFile: 16, $mxPathname: 4096 }),
      methods: {
        xOpen: (_, name, file, flags, flagsUsed) =>
          attempt(() => {
            wasm.pokePtr(file, 0);
            const descriptor = fs.openSync(text(name), fs.constants.O_RDWR | fs.constants.O_CREAT);
            opened.set(file, { descriptor, guard: guards.get(resolve(dirname(text(name)))) });
            wasm.pokePtr(file, io.pointer);
            if (flagsUsed) wasm.poke32(flagsUsed, flags);
          }),
        xDelete: (_, name) => attempt(() => fs.rmSync(text(name), { force: true })),
        xAccess: (_, name, __, exists) =>
          attempt(() => wasm.poke32(exists, Number(fs.existsSync(text(name))))),
        xFullPathname: (_, name, size, full) => attempt(() => wasm.cstrncpy(full, name, size)),
        xRandomness: (_, size, bytes) =>
          attempt(() => crypto.getRandomValues(bytesAt(bytes, size) as Uint8Array<ArrayBuffer>)),
        xGetLastError: doNothing(),
      },
    },
  });
}
